#pragma once

#include "volery/behaviour/kit/boid_parameters.h"
#include "volery/behaviour/turning.h"

namespace volery {

// A boid's steering is held to its turning limit, then turned by noise, then held to its speeds.
// The limit does not hold the noise: that goes as the root of `dt`, so in short steps a limit that
// goes as `dt` would remove nearly all of it.

/// In degrees, for one step.
template <int D>
Lanes boidTurnLimit(const BoidParameters& model, const Batch<D>& self)
{
    const Lanes rate = self[model.maxTurnRate];
    return where(rate > Lanes(0), rate * self.dt(), Lanes(180));
}

namespace detail {

template <int D>
Lanes boidNoise(const BoidParameters& model, const Batch<D>& self)
{
    return self[model.noise] * std::sqrt(self.dt());
}

/// Gives the inspector the limits' changes of velocity, as accelerations.
template <int D>
[[gnu::noinline, gnu::cold]] void showBoidLimits(const Batch<D>& self, LaneVector<D> turnLimit,
                                                 LaneVector<D> noise, LaneVector<D> speedLimits)
{
    const Lanes perTime(1 / self.dt());
    self.showLimit("turn limit", turnLimit * perTime);
    self.showLimit("noise", noise * perTime);
    self.showLimit("speed limits", speedLimits * perTime);
}

} // namespace detail

/// The motion that the turning limit, noise and the speeds make of the velocity `wanted`.
template <int D>
Motion<D> withinLimits(const BoidParameters& model, const Batch<D>& self,
                       const LaneVector<D>& wanted)
{
    const auto [way, wantedSpeed] = polar(wanted);
    const LaneVector<D> steered = turnedTowards(self, way, boidTurnLimit(model, self));
    const LaneVector<D> heading
        = where(wantedSpeed > Lanes(0), withNoise(self, steered, detail::boidNoise(model, self)),
                self.heading());
    const Lanes speed = min(max(wantedSpeed, self[model.minSpeed]), self[model.maxSpeed]);

    if (self.explanation() != nullptr)
        detail::showBoidLimits(self, (steered - way) * wantedSpeed,
                               (heading - steered) * wantedSpeed, heading * (speed - wantedSpeed));

    // An agent that nothing steers flies on without a rounding error.
    const Mask altered = (speed != wantedSpeed) | isNonZero(heading - way);
    return {where(altered, heading * speed, wanted),
            where(speed > Lanes(0), heading, self.heading())};
}

namespace detail {

/// As `withinLimits` for `velocity + change`. It works with the changes of heading and speed
/// throughout, which stay precise where their sums with the old values would not.
template <int D>
[[gnu::noinline, VOLERY_FLATTEN]] Motion<D>
acceleratedWithRemainders(const BoidParameters& model, const Batch<D>& self, LaneVector<D> change)
{
    const LaneVector<D> velocity = self.velocity();
    const LaneVector<D> heading = self.heading();
    const LaneVector<D> wanted = velocity + change;
    const Lanes speed = polar(velocity).length;
    const Lanes wantedSpeed = polar(wanted).length;
    const Mask moving = wantedSpeed > Lanes(0);
    const Lanes divisor = where(moving, wantedSpeed, Lanes(1));

    const Lanes ahead = where(moving, dot(heading, wanted) / divisor, Lanes(1));
    const Polar<D> across = partAcross(heading, where(moving, change / divisor));
    const LaneVector<D> wantedTurn
        = Turn<D>{across.direction, ahead, across.length}.changeOf(heading);
    LaneVector<D> steered = wantedTurn;
    if (const Lanes limit = boidTurnLimit(model, self); any(limit < Lanes(180))) {
        const LimitedTurn<D> limited = limitedTurn(self, ahead, across, limit);
        steered = where(limited.binds, limited.turn.changeOf(heading), wantedTurn);
    }
    LaneVector<D> noise = zeroVector<D>();
    if (const Lanes deviation = where(moving, boidNoise(model, self)); any(deviation > Lanes(0))) {
        const LaneVector<D> way = heading + steered;
        noise = where(deviation > Lanes(0), gaussianTurn(self, way, deviation).changeOf(way));
    }
    const LaneVector<D> turn = steered + noise;

    // |w| - |v| = (w - v) . (w + v) / (|w| + |v|)
    const Lanes wantedGain
        = where(moving, dot(change, (wanted + velocity) / (divisor + speed)), -speed);
    const Lanes gain
        = min(max(wantedGain, self[model.minSpeed] - speed), self[model.maxSpeed] - speed);
    const Lanes nextSpeed = min(max(wantedSpeed, self[model.minSpeed]), self[model.maxSpeed]);

    if (self.explanation() != nullptr)
        showBoidLimits(self, (steered - wantedTurn) * wantedSpeed, noise * wantedSpeed,
                       (heading + turn) * (gain - wantedGain));

    // After a large change, such as a stop, the sum would be the less precise of the two.
    const LaneVector<D> next
        = where(abs(gain) * 16.F < speed, self.velocityPlus(heading * gain + turn * nextSpeed),
                (heading + turn) * nextSpeed);
    return {next, where(isNonZero(next), unit(next), heading)};
}

} // namespace detail

/// The motion of boids whose rules add `change` to their velocity. In short steps no small change
/// is lost to rounding.
template <int D>
Motion<D> accelerated(const BoidParameters& model, const Batch<D>& self,
                      const LaneVector<D>& change)
{
    if (self.keepsRemainders()) [[unlikely]]
        return detail::acceleratedWithRemainders(model, self, change);
    return withinLimits(model, self, self.velocity() + change);
}

} // namespace volery
