#pragma once

#include "volery/geometry/world.h"

namespace volery {

/// A world's periods, prepared for loops over all agents. On an axis that does not wrap the period
/// is zero, so one arithmetic serves every kind of edge.
class Wrapping {
public:
    Wrapping() = default;

    explicit Wrapping(const World& world)
        : period_(world.edges == Edges::Wrap ? widened(world.span()) : Vec3{})
        , frequency_(Vec3::of([&](int axis) { return wraps(axis) ? 1 / period_[axis] : 0; }))
    {
    }

    bool wraps(int axis) const { return period_[axis] > 0; }
    double period(int axis) const { return period_[axis]; }

    /// The copy of `x`, a whole number of periods away, that is closest to `target`.
    double nearest(int axis, double x, double target) const
    {
        // Adding this rounds to a whole number; the baseline processor has no instruction for it.
        constexpr double noFractions = 0x1.8p52;
        const double periods = ((x - target) * frequency_[axis] + noFractions) - noFractions;
        return x - period_[axis] * periods;
    }

    template <int D>
    Vector<double, D> nearest(const Vector<double, D>& point, const Vec3& target) const
    {
        return Vector<double, D>::of(
            [&](int axis) { return nearest(axis, point[axis], target[axis]); });
    }

    /// The copy of `x` that lies in the world.
    double inside(int axis, double x) const
    {
        if (!wraps(axis) || (x >= 0 && x < period_[axis]))
            return x;
        const double folded = x - period_[axis] * std::floor(x / period_[axis]);
        return folded > 0 && folded < period_[axis] ? folded : 0;
    }

private:
    Vec3 period_;
    Vec3 frequency_;
};

} // namespace volery
