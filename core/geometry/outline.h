#pragma once

#include "volery/geometry/shape.h"

#include <string>

namespace volery {

/// The closed rings round a rectangle, ellipse, circle or polygon (the outer one first, then its
/// holes), with curves followed to within `tolerance`. Lines and doorways have none.
std::vector<std::vector<Vec2>> rings(const Shape& shape, double tolerance);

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
