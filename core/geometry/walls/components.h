#pragma once

#include "volery/geometry/shapes/shape_set.h"

namespace volery {

/// A number for each piece, which is the same for pieces that are joined by touching, overlapping
/// or lying inside one another, directly or not. The last number is that of reflecting edges.
/// `ofBase` is the result for the base of `walls`, if it has one.
std::vector<int> components(const ShapeSet& walls, const World& world,
                            std::span<const int> ofBase = {});

} // namespace volery
