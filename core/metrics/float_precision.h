#pragma once

#include "volery/geometry/vector.h"

namespace volery {

/// `v` rounded to floats. GCC 12 at -O2 vectorises `widened(rounded(v))` and then drops both
/// conversions of x and y; it cannot drop a volatile.
inline Vec3 atFloatPrecision(const Vec3& v)
{
    return Vec3::of([&](int axis) {
        const volatile auto component = static_cast<float>(v[axis]);
        return double{component};
    });
}

} // namespace volery
