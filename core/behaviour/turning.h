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

/// `heading` turned by a Gaussian angle with standard deviation `deviation`, to a random side.
template <int D>
LaneVector<D> withNoise(const Batch<D>& self, const LaneVector<D>& heading, const Lanes& deviation)
{
    const Mask noisy = deviation > Lanes(0);
    if (!any(noisy))
        return heading;
    const LaneVector<2> turn = direction(deviation * self.gaussian("noise"));
    const auto side = [&] {
        if constexpr (D == 2)
            return perpendicular(heading); // the angle's own sign picks the side
        else
            return randomSide(self, heading, "noise axis");
    };
    return where(noisy, heading * turn.x() + side() * turn.y(), heading);
}

/// The agents' headings, turned towards `desired` by at most `limit`.
template <int D>
LaneVector<D> turnedTowards(const Batch<D>& self, const LaneVector<D>& desired, const Lanes& limit)
{
    const Mask limited = limit < Lanes(180);
    if (!any(limited))
        return desired;
    const LaneVector<D> heading = self.heading();
    const LaneVector<2> turn = direction(min(limit, Lanes(180)));

    // By cross products, which stay precise at the tiny angles where a cosine does not.
    const Polar<D> side = [&] {
        if constexpr (D == 2)
            return polar(perpendicular(heading) * cross(heading, desired));
        else
            return polar(cross(cross(heading, desired), heading));
    }();
    const Lanes ahead = dot(heading, desired);
    const Mask opposite = (side.length < Lanes(1e-6F)) & (ahead < Lanes(0));
    const Mask beyond = limited & ((side.length * turn.x() > ahead * turn.y()) | opposite);

    // Straight back is as near one way as the other, and neither may be favoured.
    const LaneVector<D> way
        = any(opposite) ? where(opposite, randomSide(self, heading, "about turn"), side.direction)
                        : side.direction;
    return where(beyond, unit(heading * turn.x() + way * turn.y()), desired);
}

} // namespace volery
