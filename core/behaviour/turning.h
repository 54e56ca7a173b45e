#pragma once

#include "volery/behaviour/batch.h"

namespace volery {

// Turning unit vectors. Angles are in degrees. Lanes that do not turn keep their very bits.

/// A unit vector at right angles to `heading`: either side in 2D, any way round in 3D.
template <int D>
LaneVector<D> randomSide(const Batch<D>& self, const LaneVector<D>& heading, Purpose purpose)
{
    const Lanes draw = self.uniform(purpose)[0];
    if constexpr (D == 2) {
        return perpendicular(heading) * where(draw < Lanes(0.5F), Lanes(1), Lanes(-1));
    } else {
        const Lanes zero(0);
        const LaneVector<3> first = unit(where(abs(heading.x()) > abs(heading.z()),
                                               LaneVector<3>{-heading.y(), heading.x(), zero},
                                               LaneVector<3>{zero, -heading.z(), heading.y()}));
        const LaneVector<2> round = direction(360.F * draw);
        return first * round.x() + cross(heading, first) * round.y();
    }
}

namespace detail {

/// A turn of a heading towards `side`, a unit vector at right angles to it.
template <int D>
struct Turn {
    LaneVector<D> side;
    Lanes cosine;
    Lanes sine;

    LaneVector<D> appliedTo(const LaneVector<D>& heading) const
    {
        return heading * cosine + side * sine;
    }

    /// What the turn adds to `heading`. It is precise however small the angle, because 1 - cosine
    /// is taken from the sine.
    LaneVector<D> changeOf(const LaneVector<D>& heading) const
    {
        const Lanes back = where(cosine > Lanes(0), sine * sine / (1.F + cosine), 1.F - cosine);
        return side * sine - heading * back;
    }
};

template <int D>
Turn<D> gaussianTurn(const Batch<D>& self, const LaneVector<D>& heading, const Lanes& deviation)
{
    const LaneVector<2> turn = direction(deviation * self.gaussian("noise"));
    if constexpr (D == 2)
        return {perpendicular(heading), turn.x(), turn.y()}; // the angle's own sign picks the side
    else
        return {randomSide(self, heading, "noise axis"), turn.x(), turn.y()};
}

/// The part of `vector` at right angles to `heading`. Cross products stay precise at the tiny
/// angles where a cosine does not.
template <int D>
Polar<D> partAcross(const LaneVector<D>& heading, const LaneVector<D>& vector)
{
    if constexpr (D == 2)
        return polar(perpendicular(heading) * cross(heading, vector));
    else
        return polar(cross(cross(heading, vector), heading));
}

template <int D>
struct LimitedTurn {
    Turn<D> turn; ///< By the whole limit.
    Mask binds;   ///< Where more than that is wanted.
};

/// For a wanted unit vector with the parts `ahead` and `across` of the agents' headings.
template <int D>
LimitedTurn<D> limitedTurn(const Batch<D>& self, const Lanes& ahead, const Polar<D>& across,
                           const Lanes& limit)
{
    const LaneVector<2> turn = direction(min(limit, Lanes(180)));
    const Mask opposite = (across.length < Lanes(1e-6F)) & (ahead < Lanes(0));
    const Mask binds
        = (limit < Lanes(180)) & ((across.length * turn.x() > ahead * turn.y()) | opposite);

    // Straight back is as near one way as the other, and neither may be favoured.
    const LaneVector<D> side
        = any(opposite)
            ? where(opposite, randomSide(self, self.heading(), "about turn"), across.direction)
            : across.direction;
    return {{side, turn.x(), turn.y()}, binds};
}

} // namespace detail

/// `heading` turned by a Gaussian angle with standard deviation `deviation`, to a random side.
template <int D>
LaneVector<D> withNoise(const Batch<D>& self, const LaneVector<D>& heading, const Lanes& deviation)
{
    const Mask noisy = deviation > Lanes(0);
    if (!any(noisy))
        return heading;
    LaneVector<D> turned = detail::gaussianTurn(self, heading, deviation).appliedTo(heading);
    if (self.keepsRemainders()) [[unlikely]]
        turned = unit(turned); // the cosine of a tiny turn rounds to 1, which would lengthen it
    return where(noisy, turned, heading);
}

/// The agents' headings, turned towards `desired` by at most `limit`. Call it once in a step: in
/// short steps it notes what rounding leaves of the turn for the next.
template <int D>
LaneVector<D> turnedTowards(const Batch<D>& self, const LaneVector<D>& desired, const Lanes& limit)
{
    if (!any(limit < Lanes(180)) && !self.keepsRemainders())
        return desired;
    const LaneVector<D> heading = self.heading();
    const auto [turn, binds] = detail::limitedTurn(self, dot(heading, desired),
                                                   detail::partAcross(heading, desired), limit);
    if (!self.keepsRemainders()) [[likely]]
        return where(binds, unit(turn.appliedTo(heading)), desired);

    // One step of Newton's method keeps rounding from adding up in the length.
    const LaneVector<D> change
        = turn.changeOf(heading) + heading * (0.5F - 0.5F * dot(heading, heading));
    return where(binds, self.headingPlus(where(binds, change)), desired);
}

} // namespace volery
