#pragma once

#include "volery/behaviour/flocking.h"
#include "volery/behaviour/kit/boid_arbiter.h"
#include "volery/behaviour/kit/boid_limits.h"

namespace volery {

/// Separation, alignment and cohesion, summed over neighbours and arbitrated with the surroundings.
template <int D>
class BoidRules {
public:
    BoidRules(const BoidParameters& model, const Senses<D>& self)
        : model_(model)
        , self_(self)
        , velocity_(self.velocity())
        , sight_(self.reach(model.neighbourRadius))
        , room_(self.reach(model.separationRadius))
        , closestSquared_(max(room_.squared * 1e-8F, Lanes(std::numeric_limits<float>::min())))
        , falloff_(self[model.separationFalloff])
        , allInverse_(self.view().parameters->isShared(model.separationFalloff)
                      && any(falloff_ == Lanes(BoidParameters::Inverse)))
    {
    }

    void meet(const Neighbour<D>& other)
    {
        const Mask seen = other.isWithin(sight_);
        seen_.add(seen);
        addWhere(seen, offsets_, other.offset);
        addWhere(seen, velocityGaps_, other.velocity() - velocity_);
        addScaledWhere(other.isWithin(room_), crowding_, other.offset,
                       repulsion(other.distanceSquared));
    }

    BoidSteering<D> steering(const Surroundings<D>& around) const
    {
        if (detail::Arbiter<D>::onlyAdds(model_, self_))
            return {detail::Arbiter<D>::sumOf(rulesWith(around))};
        return detail::Arbiter<D>::arbitrate(model_, self_, rulesWith(around));
    }

    /// Gives the inspector `share` of each rule.
    void show(const Surroundings<D>& around, const Lanes& share = Lanes(1)) const
    {
        if (self_.explanation() != nullptr)
            detail::Arbiter<D>::show(model_, self_, rulesWith(around), share);
    }

private:
    using Rules = typename detail::Arbiter<D>::Rules;

    /// (radius / d)^p / d, softened below a ten-thousandth of the radius.
    Lanes repulsion(const Lanes& distanceSquared) const
    {
        const Lanes squared = max(distanceSquared, closestSquared_);
        if (allInverse_) [[likely]] // the usual case needs no square root
            return room_.radius / squared;
        const Lanes inverse = 1.F / sqrt(squared);
        const Lanes nearness = room_.radius * inverse;
        return inverse * where(falloff_ >= Lanes(BoidParameters::Inverse), nearness, Lanes(1))
             * where(falloff_ == Lanes(BoidParameters::InverseSquare), nearness, Lanes(1));
    }

    Rules rulesWith(const Surroundings<D>& around) const
    {
        const auto rule = [&](Parameter coefficient, const LaneVector<D>& vector) {
            Rule<D> result;
            result.add(vector * self_[coefficient], self_[coefficient]);
            return result;
        };
        const Lanes share = 1.F / max(seen_.total(), Lanes(1));
        return {around.predators,
                {around.walls.vector + around.obstacles.vector,
                 around.walls.weight + around.obstacles.weight},
                rule(model_.separation, -crowding_),
                around.attractors,
                rule(model_.cohesion, offsets_ * share),
                rule(model_.alignment, velocityGaps_ * share)};
    }

    const BoidParameters& model_;
    const Senses<D>& self_;
    LaneVector<D> velocity_;
    Reach sight_;
    Reach room_;
    Lanes closestSquared_;
    Lanes falloff_;
    bool allInverse_;

    LaneCount seen_;
    LaneVector<D> offsets_ = zeroVector<D>();
    LaneVector<D> velocityGaps_ = zeroVector<D>();
    LaneVector<D> crowding_ = zeroVector<D>();
};

} // namespace volery
