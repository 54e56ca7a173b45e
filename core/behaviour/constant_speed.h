#pragma once

#include "volery/behaviour/flocking.h"

namespace volery {

// For models that steer a heading and leave the speed alone. Angles are in degrees.

/// What walls and markers add to a unit desired direction. The inspector is shown its parts.
template <int D>
LaneVector<D> pushFrom(const Batch<D>& self, const Surroundings<D>& around)
{
    self.show("predators", around.predators.vector);
    self.show("walls", around.walls.vector + around.obstacles.vector);
    self.show("attractors", around.attractors.vector);
    return around.sum();
}

/// The unit vector along `wish`, or the agent's own heading where that is zero.
template <int D>
LaneVector<D> headingFor(const Batch<D>& self, const LaneVector<D>& wish)
{
    return where(isNonZero(wish), unit(wish), self.heading());
}

/// As `headingFor`, for the sum of the arrows. The inspector is shown the difference.
template <int D>
LaneVector<D> normalised(const Batch<D>& self, const LaneVector<D>& wish)
{
    const LaneVector<D> desired = headingFor(self, wish);
    self.showLimit("normalising", desired - wish);
    return desired;
}

/// A random unit vector, uniform over those within `halfAngle` (at most 180) of the unit `axis`.
template <int D>
LaneVector<D> withinCone(const Batch<D>& self, const LaneVector<D>& axis, const Lanes& halfAngle)
{
    const Lanes share = self.uniform("cone")[0];
    if constexpr (D == 2) {
        const LaneVector<2> turn = direction(halfAngle * (2.F * share - 1.F));
        return axis * turn.x() + perpendicular(axis) * turn.y();
    } else {
        // A cap's area goes as the squared sine of half its angle, which stays precise when small.
        const Lanes rim = direction(halfAngle * 0.5F).y();
        const Lanes area = share * rim * rim;
        return axis * (1.F - 2.F * area)
             + randomSide(self, axis, "cone side") * (2.F * sqrt(area * (1.F - area)));
    }
}

/// Travel along `heading`. An agent whose speed is zero is at rest, and keeps its old heading.
/// It tells the inspector that the arrows are directions, and not accelerations.
template <int D>
Motion<D> atSpeed(const Batch<D>& self, const LaneVector<D>& heading, const Lanes& speed)
{
    if (self.explanation() != nullptr)
        self.explanation()->speed = unpacked(speed)[0];
    return {heading * speed, where(speed > Lanes(0), heading, self.heading())};
}

} // namespace volery
