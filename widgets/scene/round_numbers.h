#pragma once

#include <cmath>

namespace volery {

/// The largest of 1, 2 or 5 times a power of ten that is not above `limit`, which is positive.
inline double roundStep(double limit)
{
    const double power = std::pow(10.0, std::floor(std::log10(limit)));
    const double leading = limit / power;
    return power * (leading >= 5 ? 5 : leading >= 2 ? 2 : 1);
}

/// The multiples of `step` on either side of `value`. A value that misses one by no more than a
/// float's rounding counts as on it.
inline double roundedDown(double value, double step)
{
    return std::floor(value / step + 1e-4) * step;
}

inline double roundedUp(double value, double step)
{
    return std::ceil(value / step - 1e-4) * step;
}

} // namespace volery
