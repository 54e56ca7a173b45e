#pragma once

#include "volery/geometry/box.h"
#include "volery/metrics/bounds.h"

namespace volery {

class Terrain;
struct State;

/// Which agents the walls hide from each other: pair by pair, just as a behaviour finds it, or for
/// whole boxes of them at once. Walls are upright, so boxes are seen from above.
class LineOfSight {
public:
    /// Nothing unless there are walls, and they block sight. `state` must outlive it.
    static std::optional<LineOfSight> in(const State& state);

    /// Whether the shortest way between two agents meets no wall.
    bool joins(const Vec3f& from, const Vec3f& to) const;

    /// A quick test that may err towards false: does nobody in `eyes` see the copy, moved by
    /// `shift`, of anybody in `targets`? Only the nearest copy can be seen.
    bool hidesAll(const Box& eyes, const Box& targets, const Vec2& shift) const;

    /// A quick test that may err towards false: does the eye see everybody in `targets`?
    bool showsAll(const Vec2& eye, const Box& targets) const;

    /// Whether all shortest ways from the eye into `targets` cross the same wrapped edges, if any.
    /// Gives the shift that they then have in common.
    std::optional<Vec2> commonShift(const Vec2& eye, const Box& targets) const;

private:
    explicit LineOfSight(const Terrain& terrain);

    const Terrain* terrain_;
    Vec2 period_; ///< Zero unless the edges wrap.
};

template <int D>
Box fromAbove(const Bounds<D>& bounds)
{
    return {{bounds.low[0], bounds.low[1]}, {bounds.high[0], bounds.high[1]}};
}

} // namespace volery
