#pragma once

#include "volery/sweep/experiment.h"
#include "volery/sweep/run_result.h"

namespace volery {

class Catalogue;

/// A run's result, with what it cost and what it warned of.
struct RunReport {
    RunResult result;
    std::int64_t agentSteps = 0;
    double stepSeconds = 0;
    std::vector<std::string> warnings;
};

/// Carries out the runs of one experiment. Many threads may share it.
struct RunExecutor {
    const Experiment& experiment;
    const Catalogue& catalogue;
    std::filesystem::path seriesFolder; ///< Empty if no time series are kept.
    int threadsPerRun = 1;

    /// Nothing if it was stopped. A run that fails is a result like any other; a time series that
    /// cannot be written is no fault of the run, and throws RunError.
    std::optional<RunReport> perform(std::int64_t run, const std::stop_token& stop = {},
                                     const std::function<void(std::int64_t step)>& onStep
                                     = {}) const;
};

/// One thread's time for an average run to its last step, from the first moments of a few. It takes
/// about a second, and is 0 if it was stopped.
double estimateRunSeconds(const Experiment& experiment, const Catalogue& catalogue,
                          const std::stop_token& stop = {});

/// The scenario of a finished run, which checks its own hash when it gets there.
Scenario replayOf(const Experiment& experiment, const RunResult& result);

} // namespace volery
