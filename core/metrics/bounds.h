#pragma once

#include "volery/geometry/vector.h"

#include <algorithm>

namespace volery {

/// The first `D` components of `v`, so that a flat world pays for no third.
template <int D>
constexpr Vector<double, D> leading(const Vec3& v)
{
    return Vector<double, D>::of([&](int axis) { return v[axis]; });
}

template <int D>
constexpr double squaredLength(const Vector<double, D>& v)
{
    return dot(v, v);
}

/// An upright box round some points. Its distances are rounded just as those between the points
/// are, so they are true bounds with no margin.
template <int D>
struct Bounds {
    using Point = Vector<double, D>;

    Point low;
    Point high;

    Point size() const { return high - low; }
    Point middle() const { return (low + high) / 2; }
    Bounds operator+(const Point& shift) const { return {low + shift, high + shift}; }

    Bounds joined(const Bounds& other) const
    {
        return {Point::of([&](int axis) { return std::min(low[axis], other.low[axis]); }),
                Point::of([&](int axis) { return std::max(high[axis], other.high[axis]); })};
    }

    /// No point here is closer to one of `other`.
    double squaredGap(const Bounds& other) const
    {
        return squaredLength(Point::of([&](int axis) {
            const double start = std::max(low[axis], other.low[axis]);
            return start - std::min(start, std::min(high[axis], other.high[axis]));
        }));
    }

    double squaredGap(const Point& point) const
    {
        return squaredLength(Point::of([&](int axis) {
            return point[axis] - std::min(std::max(point[axis], low[axis]), high[axis]);
        }));
    }
};

} // namespace volery
