#pragma once

#include "volery/geometry/vector.h"

namespace volery {

/// The unit vector at `degrees` anticlockwise from +x. It is exact at right angles and, unlike the
/// C library's sine and cosine, has the same bits on every machine.
Vec2 direction(double degrees);

/// `v` turned anticlockwise by the angle of the unit vector `turn`.
template <typename T>
constexpr Vector<T, 2> rotated(const Vector<T, 2>& v, const Vector<T, 2>& turn)
{
    return v * turn.x() + perpendicular(v) * turn.y();
}

} // namespace volery
