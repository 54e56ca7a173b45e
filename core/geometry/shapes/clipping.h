#pragma once

#include "volery/geometry/shapes/figure.h"

namespace volery {

/// Cuts `figure` off at the sides of `box`, and returns the new faces along the cuts. Bodies that
/// are wholly outside are removed. The rest stay whole, so the caller must ignore their parts
/// outside the box.
std::vector<Capsule> clip(Figure& figure, const Box& box);

/// The copies of a face on the other edges of a wrapped world, where agents meet it from beyond.
std::vector<Capsule> copiesAcross(const Capsule& face, const Box& world);

} // namespace volery
