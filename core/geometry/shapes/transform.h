#pragma once

#include "volery/geometry/box.h"
#include "volery/geometry/shapes/shape.h"

namespace volery {

// Shapes keep their kind where they can: a stretched circle becomes an ellipse, and a sheared
// rectangle a polygon. Thicknesses and openings keep their size. Results are rounded to 12 digits,
// so that 0.1 moved by 0.2 reads 0.3.

Shape moved(const Shape& shape, const Vec2& offset);
Shape turned(const Shape& shape, const Vec2& pivot, double degrees);

/// By `factors` along axes that are turned by `degrees`. A negative factor mirrors.
Shape stretched(const Shape& shape, const Vec2& pivot, const Vec2& factors, double degrees = 0);

/// Includes the thickness of lines.
Box bounds(const Shape& shape);

/// Leaves out the thickness of lines, which `stretched` does not scale.
Box skeletonBounds(const Shape& shape);

/// The angle of `way`, from -180 to 180.
double degreesOf(const Vec2& way);

/// `value` without the digits beyond the twelfth of `scale`.
double tidied(double value, double scale);

} // namespace volery
