#pragma once

#include "volery/run/recorder.h"
#include "volery/run/runner.h"
#include "volery/run/stop_condition.h"

#include <span>

namespace volery {

struct RunPlan {
    std::optional<std::int64_t> steps; ///< Default: the scenario's.
    std::int64_t every = 1;
    std::optional<StopCondition> stopWhen; ///< Tested at every step; a flow, at every sample.

    /// Samples begin here and are counted from here. Earlier steps are only observed.
    std::optional<std::int64_t> from;

    /// The first step is then a sample only if it is one of the unbroken run, and the first flow is
    /// reckoned from `lastSample`.
    bool isResumed = false;
    std::optional<SampleTotals> lastSample;

    std::int64_t lastStep(const State& state) const
    {
        return steps.value_or(state.scenario->steps);
    }
};

/// `runToEnd` throws if the run fails. `Failed` is for a caller that catches this.
enum class Ending { Completed, ConditionMet, Interrupted, Failed };

/// Runs on the calling thread. Recorders are shown the first step, each multiple of `every` and
/// the last, once each, however the run ends. A recording ends at its last frame at the latest.
/// `onStep` is called at every step.
Ending runToEnd(FrameSource& source, const RunPlan& plan, std::span<Recorder* const> recorders,
                const std::stop_token& stop = {}, const std::function<void()>& onStep = {});

/// The readings that sum a run up: those of its current step, except that a flow covers all the
/// time since step 0, however the run was sampled or resumed.
std::vector<Reading> summaryReadings(FrameSource& source);

} // namespace volery
