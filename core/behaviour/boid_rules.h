#pragma once

#include "volery/behaviour/boid_parameters.h"
#include "volery/behaviour/flocking.h"

namespace volery {

/// What each of a boid's rules adds to its acceleration.
template <int D>
struct BoidSteering {
    /// In order of priority.
    static constexpr std::array<std::string_view, 6> names{"predators",  "walls",    "separation",
                                                           "attractors", "cohesion", "alignment"};
    static constexpr std::size_t urgentRules = 3;

    std::array<Rule<D>, names.size()> rules;

    /// The share of the maximum force that the urgent rules leave under `priority`; otherwise 1.
    Lanes spare = Lanes(1);

    /// The rules before the maximum force shortened them. Kept for the inspector alone.
    std::optional<decltype(rules)> asked;

    LaneVector<D> acceleration() const
    {
        LaneVector<D> total = zeroVector<D>();
        for (const Rule<D>& rule : rules)
            total += rule.vector;
        return total;
    }

    /// Gives the inspector `share` of each rule.
    void show(const Batch<D>& self, const Lanes& share = Lanes(1)) const
    {
        for (std::size_t rule = 0; asked && rule < rules.size(); ++rule)
            self.show(names[rule], rules[rule].vector * share, (*asked)[rule].vector * share);
    }
};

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
        addWhere(seen, seenCount_, Lanes(1));
        addWhere(seen, offsets_, other.offset);
        addWhere(seen, velocityGaps_, other.velocity() - velocity_);
        addWhere(other.isWithin(room_), crowding_, other.offset * repulsion(other.distanceSquared));
    }

    BoidSteering<D> steering(const Surroundings<D>& around) const
    {
        BoidSteering<D> result{rulesWith(around)};
        arbitrate(result);
        return result;
    }

private:
    using Rules = decltype(BoidSteering<D>::rules);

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
        const Lanes share = 1.F / max(seenCount_, Lanes(1));
        return {around.predators,
                {around.walls.vector + around.obstacles.vector,
                 around.walls.weight + around.obstacles.weight},
                rule(model_.separation, -crowding_),
                around.attractors,
                rule(model_.cohesion, offsets_ * share),
                rule(model_.alignment, velocityGaps_ * share)};
    }

    /// Shortens the rules so that their sum is the acceleration.
    void arbitrate(BoidSteering<D>& steering) const
    {
        const Lanes arbitration = self_[model_.arbitration];
        const Lanes maxForce = self_[model_.maxForce];
        const Mask limited = maxForce > Lanes(0);
        const Mask budgeted = limited & (arbitration == Lanes(BoidParameters::Priority));
        const Mask averaged = arbitration == Lanes(BoidParameters::Average);

        if (any(averaged))
            average(steering.rules, averaged);
        if (self_.explanation() != nullptr)
            steering.asked = steering.rules;
        if (any(budgeted))
            spend(steering, budgeted, maxForce);
        if (any(limited & ~budgeted))
            cap(steering, limited & ~budgeted, maxForce);
    }

    static void average(Rules& rules, const Mask& lanes)
    {
        Lanes weight(0);
        for (const Rule<D>& rule : rules)
            weight += rule.weight;
        for (Rule<D>& rule : rules)
            rule.vector = rule.vector / where(lanes & (weight > Lanes(0)), weight, Lanes(1));
    }

    static void spend(BoidSteering<D>& steering, const Mask& lanes, const Lanes& maxForce)
    {
        Lanes budget = maxForce;
        for (std::size_t place = 0; place < steering.rules.size(); ++place) {
            if (place == steering.urgentRules)
                steering.spare = where(lanes, budget / maxForce, Lanes(1));
            LaneVector<D>& vector = steering.rules[place].vector;
            const auto [way, size] = polar(vector);
            vector = where(lanes & (size > budget), way * budget, vector);
            budget = max(budget - size, Lanes(0));
        }
    }

    static void cap(BoidSteering<D>& steering, const Mask& lanes, const Lanes& limit)
    {
        const Lanes size = polar(steering.acceleration()).length;
        for (Rule<D>& rule : steering.rules)
            rule.vector = rule.vector * where(lanes & (size > limit), limit / size, Lanes(1));
    }

    const BoidParameters& model_;
    const Senses<D>& self_;
    LaneVector<D> velocity_;
    Reach sight_;
    Reach room_;
    Lanes closestSquared_;
    Lanes falloff_;
    bool allInverse_;

    Lanes seenCount_ = Lanes(0);
    LaneVector<D> offsets_ = zeroVector<D>();
    LaneVector<D> velocityGaps_ = zeroVector<D>();
    LaneVector<D> crowding_ = zeroVector<D>();
};

/// The motion nearest to the velocity `wanted` that noise, the turning limit and the speeds allow.
template <int D>
Motion<D> withinLimits(const BoidParameters& model, const Batch<D>& self,
                       const LaneVector<D>& wanted)
{
    const auto [way, wantedSpeed] = polar(wanted);
    const Lanes turnRate = self[model.maxTurnRate];
    const Lanes turnLimit = where(turnRate > Lanes(0), turnRate * self.dt(), Lanes(180));
    const LaneVector<D> noisy = withNoise(self, way, self[model.noise] * std::sqrt(self.dt()));
    const LaneVector<D> heading
        = where(wantedSpeed > Lanes(0), turnedTowards(self, noisy, turnLimit), self.heading());
    const Lanes speed = min(max(wantedSpeed, self[model.minSpeed]), self[model.maxSpeed]);

    if (self.explanation() != nullptr) {
        const Lanes perTime(1 / self.dt());
        self.showLimit("noise", (noisy - way) * (wantedSpeed * perTime));
        self.showLimit("turn limit", (heading - noisy) * (wantedSpeed * perTime));
        self.showLimit("speed limits", heading * ((speed - wantedSpeed) * perTime));
    }

    // An agent that nothing steers flies on without a rounding error.
    const Mask altered = (speed != wantedSpeed) | isNonZero(heading - way);
    return {where(altered, heading * speed, wanted),
            where(speed > Lanes(0), heading, self.heading())};
}

} // namespace volery
