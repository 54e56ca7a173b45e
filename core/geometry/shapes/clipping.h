#pragma once

#include "volery/geometry/shapes/figure.h"

namespace volery {

/// Cuts `figure` off at the sides of `box`, and returns the faces that this lays bare. Bodies that
/// are wholly outside go, but the rest stay whole, to be heeded only within the box.
std::vector<Capsule> clip(Figure& figure, const Box& box);

/// The copies of a face on the other edges of a wrapped world, where agents meet it from beyond.
std::vector<Capsule> copiesAcross(const Capsule& face, const Box& world);

} // namespace volery
