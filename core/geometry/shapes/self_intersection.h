#pragma once

#include "volery/geometry/shapes/outline.h"

namespace volery {

/// A place where an outer ring and its holes fail to bound an area: sides cross or lie along each
/// other, or a hole is outside the area. Rings may touch at points. Takes O(n log n) time.
std::optional<Vec2> findSelfIntersection(std::vector<Ring> rings);

} // namespace volery
