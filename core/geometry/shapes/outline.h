#pragma once

#include "volery/geometry/shapes/shape.h"

#include <string>

namespace volery {

/// A closed chain of points; the last is joined to the first.
using Ring = std::vector<Vec2>;

/// Calls `visit(from, to)` for each side of `ring`.
template <typename Visit>
void forEachSide(const Ring& ring, const Visit& visit)
{
    for (std::size_t i = 0; i < ring.size(); ++i)
        visit(ring[i], ring[i + 1 < ring.size() ? i + 1 : 0]);
}

bool isClockwise(const Ring& ring);

/// An outer ring and its holes, each reversed if need be to have the inside on its left.
std::vector<Ring> oriented(std::vector<Ring> rings);

/// The closed rings round a rectangle, ellipse, circle or polygon (the outer one first, then its
/// holes), with curves followed to within `tolerance`. Lines and doorways have none.
std::vector<Ring> rings(const Shape& shape, double tolerance);

/// Everything within `radius` of a segment.
struct Capsule {
    Vec2 from;
    Vec2 to;
    double radius = 0;
};

/// The strokes of a line or doorway. Other shapes have none.
std::vector<Capsule> capsules(const Shape& shape);

/// Why `shape` cannot be used (a polygon that crosses itself, a doorway wider than its wall), or
/// nothing if it can.
std::optional<std::string> fault(const Shape& shape);

} // namespace volery
