#pragma once

#include "volery/run/occupancy.h"
#include "volery/run/tail_recorder.h"

namespace volery {

/// What a picture shows of earlier steps: the tails and the heat map. The live run and each film
/// keep one, so they follow the same rules.
struct MotionHistory {
    TailRecorder tails;
    OccupancyMeter heatMap;
    std::optional<std::int64_t> lastStep;

    /// Call it at each step, once or more. After a jump, both begin afresh. The heat map counts the
    /// step that led here, so it has nothing yet at the first.
    void observe(const State& state, std::int64_t tailSteps, bool hasHeatMap)
    {
        const std::int64_t steps = state.step - lastStep.value_or(state.step);
        if (steps != 0 && steps != 1)
            *this = {};
        lastStep = state.step;
        tails.record(state, tailSteps);
        if (!hasHeatMap)
            heatMap.clear();
        else if (steps == 1)
            heatMap.record(state);
    }
};

} // namespace volery
