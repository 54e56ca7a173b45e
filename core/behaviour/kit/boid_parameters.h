#pragma once

#include "volery/behaviour/behaviour.h"

namespace volery {

/// The parameters of Reynolds's boids.
class BoidParameters : public Behaviour {
public:
    explicit BoidParameters(BehaviourSchema schema)
        : Behaviour(std::move(schema))
    {
        rule("separation", separation);
        rule("alignment", alignment);
        rule("cohesion", cohesion);
    }

    // In the order of the parameters' choices.
    enum Falloff { None, Inverse, InverseSquare };
    enum Arbitration { Sum, Priority, Average };

    Parameter separation = number({
        .key = "separation",
        .initial = 0.05,
        .allowed = {0, 1e6},
        .slider = {0, 0.5},
        .unit = "length/time²",
        .help = "How hard an agent steers away from each neighbour at the separation radius.",
        .section = "Rules",
        .colour = "#e69f00",
    });
    Parameter alignment = number({
        .key = "alignment",
        .initial = 0.05,
        .allowed = {0, 1e6},
        .slider = {0, 0.5},
        .unit = "1/time",
        .help = "How quickly an agent matches the mean velocity of the neighbours that it sees.",
        .colour = "#009e73",
    });
    Parameter cohesion = number({
        .key = "cohesion",
        .initial = 0.005,
        .allowed = {0, 1e6},
        .slider = {0, 0.05},
        .unit = "1/time²",
        .help = "How hard an agent steers towards the centre of the neighbours that it sees.",
        .colour = "#f0e442",
    });
    Parameter arbitration = choice({
        .key = "arbitration",
        .initial = Sum,
        .choices = {"sum", "priority", "average"},
        .help = "How the rules combine: added up; served in order of urgency until the maximum "
                "force is spent; or averaged by their weights.",
    });

    Radius neighbourRadius = radiusInView({
        .key = "neighbour_radius",
        .initial = 80,
        .allowed = {0, 1e9},
        .slider = {0, 300},
        .unit = "length",
        .help = "How far an agent sees others, for alignment and cohesion.",
        .section = "Perception",
    });
    Parameter viewAngle = fieldOfView({
        .key = "field_of_view",
        .initial = 300,
        .allowed = {0, 360},
        .unit = "°",
        .help = "The whole angle of vision round the heading. At 360 there is no blind spot.",
    });
    Radius separationRadius = radiusAllRound({
        .key = "separation_radius",
        .initial = 30,
        .allowed = {0, 1e9},
        .slider = {0, 120},
        .unit = "length",
        .help = "Others nearer than this, on any side, are steered away from.",
        .colour = "#e69f00",
    });
    Parameter separationFalloff = choice({
        .key = "separation_falloff",
        .initial = Inverse,
        .choices = {"none", "inverse", "inverse-square"},
        .help = "How separation grows as a neighbour comes closer.",
    });

    Parameter minSpeed = number({
        .key = "min_speed",
        .initial = 1.5,
        .allowed = {0, 1e6},
        .slider = {0, 10},
        .unit = "length/time",
        .help = "An agent never steers to a lower speed.",
        .section = "Motion",
        .notAbove = "max_speed",
    });
    Parameter maxSpeed = startSpeed({
        .key = "max_speed",
        .initial = 3,
        .allowed = {0, 1e6},
        .slider = {0, 10},
        .unit = "length/time",
        .help = "An agent never steers to a higher speed, and starts at this one.",
    });
    Parameter maxForce = number({
        .key = "max_force",
        .initial = 0,
        .allowed = {0, 1e6},
        .slider = {0, 2},
        .unit = "length/time²",
        .help = "The largest acceleration that all rules together may give. 0 means no limit.",
    });
    Parameter maxTurnRate = number({
        .key = "max_turn_rate",
        .initial = 0,
        .allowed = {0, 1e6},
        .slider = {0, 45},
        .unit = "°/time",
        .help = "How quickly steering can turn an agent. Noise comes on top. 0 means no limit.",
    });
    Parameter noise = number({
        .key = "noise",
        .initial = 0,
        .allowed = {0, 3600},
        .slider = {0, 60},
        .unit = "°/√time",
        .help = "The standard deviation of the random turning over one unit of time.",
    });
};

} // namespace volery
