#pragma once

#include "volery/behaviour/constant_speed.h"

namespace volery {

/// What the models of Couzin and colleagues have in common: agents at constant speed turn at a
/// limited rate towards a noisy desired direction, and keeping clear overrides their social rules.
class Zonal : public Behaviour {
public:
    struct Defaults {
        double speed = 0;
        double maxTurnRate = 0;
        double noise = 0;
        double repulsionRadius = 0;
    };

    Zonal(BehaviourSchema schema, const Defaults& defaults)
        : Behaviour(std::move(schema))
        , speed(startSpeed({.key = "speed",
                            .initial = defaults.speed,
                            .allowed = {0, 1e6},
                            .slider = {0, 10},
                            .unit = "length/time",
                            .help = "Every agent moves at this speed.",
                            .section = "Motion"}))
        , maxTurnRate(number({.key = "max_turn_rate",
                              .initial = defaults.maxTurnRate,
                              .allowed = {0, 1e6},
                              .slider = {0, 120},
                              .unit = "°/time",
                              .help = "How quickly an agent can turn. At 0 it cannot."}))
        , noise(number({.key = "noise",
                        .initial = defaults.noise,
                        .allowed = {0, 3600},
                        .slider = {0, 45},
                        .unit = "°",
                        .help = "The standard deviation of the error in the desired direction, "
                                "at each step."}))
        , repulsionRadius(radiusAllRound(
              {.key = "repulsion_radius",
               .initial = defaults.repulsionRadius,
               .allowed = {0, 1e9},
               .slider = {0, 40},
               .unit = "length",
               .help = "An agent turns from others nearer than this, and heeds no others then.",
               .section = "Zones",
               .colour = "#e69f00"}))
    {
        treatRadiiAsZones();
        rule("repulsion", repulsionRadius);
    }

    Parameter speed;
    Parameter maxTurnRate;
    Parameter noise;
    Radius repulsionRadius;
};

/// The part of a `Zonal` model's kernel that is the same in all of them.
template <int D>
class ZonalRules {
public:
    ZonalRules(const Zonal& model, const Senses<D>& self)
        : model_(model)
        , self_(self)
        , room_(self.reach(model.repulsionRadius))
    {
    }

    /// Takes in one neighbour, and returns the unit vector towards it for the model's own rules.
    LaneVector<D> meet(const Neighbour<D>& other)
    {
        // As `other.direction()`, with one division for all axes.
        const Lanes squared = max(other.distanceSquared, Lanes(std::numeric_limits<float>::min()));
        const LaneVector<D> towards = other.offset * (1.F / sqrt(squared));
        addWhere(other.distanceSquared < room_.squared, crowding_, towards);
        closestSquared_ = min(closestSquared_, other.distanceSquared);
        return towards;
    }

    /// `social` for agents that have room; zero for those that are repelled.
    LaneVector<D> unlessRepelled(const LaneVector<D>& social) const
    {
        return where(closestSquared_ >= room_.squared, social);
    }

    /// Adds repulsion, walls and markers to `wish`, then noise, and turns as far as it may.
    Motion<D> steer(const LaneVector<D>& wish, const Surroundings<D>& around) const
    {
        const LaneVector<D> repulsion = -unit(crowding_);
        self_.show("repulsion", repulsion);
        const LaneVector<D> desired = normalised(self_, wish + repulsion + pushFrom(self_, around));
        const LaneVector<D> noisy = withNoise(self_, desired, self_[model_.noise]);
        const LaneVector<D> heading
            = turnedTowards(self_, noisy, self_[model_.maxTurnRate] * self_.dt());
        self_.showLimit("noise", noisy - desired);
        self_.showLimit("turn limit", heading - noisy);
        return atSpeed(self_, heading, self_[model_.speed]);
    }

private:
    const Zonal& model_;
    const Senses<D>& self_;
    Reach room_;
    LaneVector<D> crowding_ = zeroVector<D>();
    Lanes closestSquared_ = Lanes(std::numeric_limits<float>::infinity());
};

} // namespace volery
