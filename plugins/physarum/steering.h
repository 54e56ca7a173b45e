#pragma once

#include "parameters.h"
#include "volery/behaviour/sensors.h"
#include "volery/geometry/angle.h"

namespace volery {

/// Senses the trail to the left, in front and to the right, and turns.
class TrailSteering {
public:
    static constexpr int sensorCount = 3;

    TrailSteering(const PhysarumParameters& model, const Batch<2>& self)
        : model_(model)
        , loneColony_(self.view().parameters->groups == 1 ? &self.view().field(model.trail)
                                                          : nullptr)
        , reach_(self[model.sensorDistance])
        , sensorAngle_(self[model.sensorAngle])
        , look_(direction(sensorAngle_))
        , turn_(direction(self[model.turnAngle]))
        , jitter_(self[model.jitter])
        , speed_(self[model.speed])
        , gradual_(self[model.turning] == Lanes(PhysarumParameters::Gradual))
        , turnsFreely_(any(gradual_ | (jitter_ > Lanes(0))))
    {
    }

    std::array<LaneVector<2>, sensorCount> aim(const Batch<2>& self) const
    {
        const LaneVector<2> ahead = self.heading() * reach_;
        const LaneVector<2> aside = perpendicular(ahead) * look_.y();
        return {ahead * look_.x() + aside, ahead, ahead * look_.x() - aside};
    }

    Lanes read(const Batch<2>& self, const Spot& spot) const
    {
        return loneColony_ != nullptr ? spot.valueIn(*loneColony_) : amongRivals(self, spot);
    }

    Motion<2> decide(const Batch<2>& self, const std::array<Lanes, sensorCount>& readings) const
    {
        const LaneVector<2> heading = self.heading();
        const auto& [left, front, right] = readings;

        const Mask straight = (front >= left) & (front >= right);
        const Mask undecided = (left == right) | (~gradual_ & (front < left) & (front < right));

        // One number gives both a coin and a fraction, from its first bit and from the rest.
        const bool needsDraw = turnsFreely_ || any(undecided & ~straight);
        const auto [draw, shake]
            = needsDraw ? self.uniform("turn") : std::array{Lanes(0), Lanes(0)};
        const Mask heads = draw < Lanes(0.5F);
        const Mask toLeft = (undecided & heads) | (~undecided & (left > right));
        const Lanes side = where(~straight, where(toLeft, Lanes(1), Lanes(-1)));

        const LaneVector<2> fixed{where(straight, Lanes(1), turn_.x()), side * turn_.y()};
        LaneVector<2> next = rotated(heading, fixed);
        if (turnsFreely_) {
            const Lanes fraction = 2.F * draw - where(~heads, Lanes(1));
            const Lanes angle
                = where(gradual_, side * fraction * sensorAngle_) + jitter_ * (2.F * shake - 1.F);
            next = where(gradual_ | (jitter_ > Lanes(0)),
                         rotated(where(gradual_, heading, next), direction(angle)), next);
        }
        // One step of Newton's method keeps rounding from adding up in the length.
        next = next * (1.5F - 0.5F * dot(next, next));

        const LaneVector<2> velocity = next * speed_;
        if (self.explanation() != nullptr)
            self.show("turn", (velocity - self.velocity()) / Lanes(self.dt()));
        return {velocity, next};
    }

private:
    Lanes amongRivals(const Batch<2>& self, const Spot& spot) const
    {
        const View& view = self.view();
        const auto colonies = IndexLanes::load_unaligned(view.group + self.first());
        Lanes own(0);
        Lanes others(0);
        for (int colony = 0; colony < view.parameters->groups; ++colony) {
            const Lanes value = spot.valueIn(view.field(model_.trail, colony));
            const auto belongs = std::bit_cast<Mask>(colonies == IndexLanes(colony));
            addWhere(belongs, own, value);
            addWhere(~belongs, others, value);
        }
        return own + self[model_.rivalWeight] * others;
    }

    const PhysarumParameters& model_;
    const Field* loneColony_;
    Lanes reach_;
    Lanes sensorAngle_;
    LaneVector<2> look_;
    LaneVector<2> turn_;
    Lanes jitter_;
    Lanes speed_;
    Mask gradual_;
    bool turnsFreely_;
};

} // namespace volery
