#pragma once

#include "volery/geometry/vector.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace volery {

/// The largest size of any component.
template <int D>
double magnitude(const Vector<double, D>& v)
{
    const double planar = std::max(std::abs(v[0]), std::abs(v[1]));
    if constexpr (D == 2)
        return planar;
    else
        return std::max(planar, std::abs(v[2]));
}

/// An interval along a straight path. A parameter called `way` is a displacement, and a `share` is
/// the t of the point `from + t * way`: 0 at its start and 1 at its end.
struct Stretch {
    double begin = 0;
    double end = 1;
};

/// An upright rectangle, borders included. The default one is empty.
struct Box {
    static constexpr double endless = std::numeric_limits<double>::infinity();

    Vec2 low{endless, endless};
    Vec2 high{-endless, -endless};

    static Box everywhere() { return {{-endless, -endless}, {endless, endless}}; }
    static Box around(const Vec2& point, double reach) { return Box{point, point}.padded(reach); }
    static Box between(const Vec2& a, const Vec2& b) { return Box{a, a}.united({b, b}); }

    Vec2 size() const { return high - low; }
    Vec2 middle() const { return (low + high) / 2; }
    bool isEmpty() const { return !overlaps(*this); }
    bool contains(const Vec2& point) const { return overlaps({point, point}); }
    bool encloses(const Box& other) const { return contains(other.low) && contains(other.high); }

    bool overlaps(const Box& other) const
    {
        return low.x() <= other.high.x() && other.low.x() <= high.x() && low.y() <= other.high.y()
            && other.low.y() <= high.y();
    }

    Box shifted(const Vec2& shift) const { return {low + shift, high + shift}; }

    Box padded(double margin) const
    {
        return {low - Vec2{margin, margin}, high + Vec2{margin, margin}};
    }

    Box united(const Box& other) const
    {
        return {Vec2::of([&](int axis) { return std::min(low[axis], other.low[axis]); }),
                Vec2::of([&](int axis) { return std::max(high[axis], other.high[axis]); })};
    }

    Box intersected(const Box& other) const
    {
        return {Vec2::of([&](int axis) { return std::max(low[axis], other.low[axis]); }),
                Vec2::of([&](int axis) { return std::min(high[axis], other.high[axis]); })};
    }

    /// The part of `stretch` over which `from + share * way` is in the box.
    std::optional<Stretch> clip(const Vec2& from, const Vec2& way, Stretch stretch = {}) const
    {
        for (int axis = 0; axis < 2; ++axis) {
            if (way[axis] != 0) {
                const double first = (low[axis] - from[axis]) / way[axis];
                const double second = (high[axis] - from[axis]) / way[axis];
                stretch.begin = std::max(stretch.begin, std::min(first, second));
                stretch.end = std::min(stretch.end, std::max(first, second));
            } else if (from[axis] < low[axis] || from[axis] > high[axis]) {
                return {};
            }
        }
        return stretch.begin <= stretch.end ? std::optional(stretch) : std::nullopt;
    }
};

inline double magnitude(const Box& box)
{
    return std::max(magnitude(box.low), magnitude(box.high));
}

} // namespace volery
