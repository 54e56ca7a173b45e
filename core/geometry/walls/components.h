#pragma once

#include "volery/geometry/shapes/shape_set.h"

namespace volery {

/// A number for each piece, which is the same for pieces that are joined by touching, overlapping
/// or lying inside one another, directly or not. The last number is that of reflecting edges.
std::vector<int> components(const ShapeSet& walls, const World& world);

} // namespace volery
