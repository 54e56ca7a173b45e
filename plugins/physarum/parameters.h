#pragma once

#include "volery/behaviour/behaviour.h"

namespace volery {

/// All that the slime mould declares.
class PhysarumParameters : public Behaviour {
public:
    PhysarumParameters()
        : Behaviour({
            .name = "physarum",
            .title = "Physarum",
            .description
            = "Jones's slime mould: follow the trail and add to it, and a network forms.",
            .place = 4,
            .dimensions = {2},
            .markers = {MarkerKind::Food, MarkerKind::Obstacle},
        })
    {
        ignoreOthers();
    }

    enum Turning { Fixed, Gradual }; ///< In the order of the choices.

    Parameter sensorDistance = linkDistance({
        .key = "sensor_distance",
        .initial = 20,
        .allowed = {0, 1e6},
        .slider = {0, 120},
        .unit = "length",
        .help = "How far ahead the three sensors are. The mesh widens with it.",
        .section = "Sensing",
    });
    Parameter sensorAngle = number({
        .key = "sensor_angle",
        .initial = 10,
        .allowed = {0, 180},
        .slider = {0, 90},
        .unit = "°",
        .help = "How far to each side the outer sensors point.",
    });
    Parameter rivalWeight = number({
        .key = "rival_weight",
        .initial = -1,
        .allowed = {-1e3, 1e3},
        .slider = {-2, 2},
        .help = "What other colonies' trails count for, beside an agent's own. Below 0 they repel.",
    });

    Parameter speed = startSpeed({
        .key = "speed",
        .initial = 8,
        .allowed = {0, 1e6},
        .slider = {0, 20},
        .unit = "length/time",
        .help = "Beyond a cell in a step, it leaves a dotted trail.",
        .section = "Motion",
    });
    Parameter turning = choice({
        .key = "turning",
        .initial = Fixed,
        .choices = {"fixed", "gradual"},
        .help = "Whether an agent turns by the turn angle, or a random part of the way to its "
                "highest sensor.",
    });
    Parameter turnAngle = number({
        .key = "turn_angle",
        .initial = 50,
        .allowed = {0, 180},
        .slider = {0, 90},
        .unit = "°/step",
        .help = "The size of a fixed turn.",
    });
    Parameter jitter = number({
        .key = "jitter",
        .initial = 0,
        .allowed = {0, 180},
        .slider = {0, 45},
        .unit = "°/step",
        .help = "The largest random turn that is added, to either side.",
    });

    Parameter cellSize = number({
        .key = "cell_size",
        .initial = 3,
        .allowed = {1e-6, 1e9},
        .slider = {1, 20},
        .unit = "length",
        .help = "The side of the trail's cells. Changing it wipes the trail.",
        .section = "Trail",
        .perGroup = false,
    });
    FieldKey trail = field({.name = "trail", .cellSize = cellSize, .perGroup = true});
    Parameter deposit = number({
        .key = "deposit",
        .initial = 5,
        .allowed = {0, 1e6},
        .slider = {0, 20},
        .unit = "trail/step",
        .help = "What an agent adds to the cell that it has moved to.",
    });
    Parameter diffusion = number({
        .key = "diffusion",
        .initial = 0.05,
        .allowed = {0, 1},
        .unit = "1/step",
        .help = "How far each cell goes towards the mean of itself and its eight neighbours.",
        .perGroup = false,
    });
    Parameter decay = number({
        .key = "decay",
        .initial = 0.01,
        .allowed = {0, 1},
        .slider = {0, 0.3},
        .unit = "1/step",
        .help
        = "The share of the trail that fades. With no decay or diffusion it is permanent ink.",
        .perGroup = false,
    });
    Parameter exclusive = exclusiveCells(
        trail,
        {
            .key = "exclusive",
            .help = "One agent in each cell, as in the paper. One that finds its way taken stays, "
                    "deposits nothing and takes a random heading.",
        });
    Parameter coverageThreshold = number({
        .key = "coverage_threshold",
        .initial = 1,
        .allowed = {0, 1e9},
        .slider = {0, 20},
        .unit = "trail",
        .help = "Cells with more trail than this count as covered.",
        .perGroup = false,
    });

    Parameter growth = fillsCapacity(flag({
        .key = "growth",
        .help = "Agents live briefly, and give birth where there is little trail.",
        .section = "Growth",
    }));
    Parameter growthLifetime = number({
        .key = "growth_lifetime",
        .initial = 20,
        .allowed = {1e-9, 1e6},
        .slider = {1, 100},
        .unit = "time",
        .help = "How long a founder lives, and a child that is born on bare ground.",
    });
    Parameter saturation = number({
        .key = "saturation",
        .initial = 30,
        .allowed = {1e-6, 1e9},
        .slider = {1, 1000},
        .unit = "trail",
        .help
        = "A child's life shortens with the trail where it is born, to nothing at this level.",
    });
    ColumnKey founderAge
        = column({.name = "founder_age",
                  .help = "How long an agent that growth did not bear has lived under it."});

    Parameter pictureFile = picture({
        .key = "picture",
        .help = "Stretched over the world. Its darkness is the starting trail.",
        .section = "Picture",
    });
    Parameter pictureFeeds = flag({
        .key = "picture_feeds",
        .help = "The picture is lasting food instead, added at every step.",
        .perGroup = false,
    });
    Parameter pictureStrength = number({
        .key = "picture_strength",
        .initial = 1,
        .allowed = {0, 1e6},
        .slider = {0, 50},
        .unit = "trail",
        .help = "The trail that black stands for.",
        .perGroup = false,
    });

    MetricKey trailMass = metric(
        {.name = "trail_mass", .unit = "trail", .help = "The sum of the trail over all cells."});
    MetricKey coverage
        = metric({.name = "coverage",
                  .help = "The share of free cells with more trail than coverage_threshold."});
};

} // namespace volery
