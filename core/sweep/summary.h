#pragma once

#include "volery/sweep/experiment.h"
#include "volery/sweep/final_world.h"
#include "volery/sweep/running_statistics.h"
#include "volery/sweep/stop_times.h"

namespace volery {

/// What a sweep reports of each combination: its metrics, and last the stop time.
std::vector<MetricSchema> quantitiesOf(const Experiment& experiment);
std::optional<double> quantityIn(const RunResult& result, std::size_t quantity);

/// The replicates of one combination so far.
struct Summary {
    explicit Summary(const Experiment& experiment);
    void add(const RunResult& result);

    /// The stop time has no mean while any is censored, since that would leave the slow runs out.
    Estimate estimate(std::size_t quantity) const;

    bool isStopTime(std::size_t quantity) const { return quantity + 1 == statistics.size(); }

    std::int64_t count = 0; ///< Those that did not fail, including `timedOut`.
    std::int64_t timedOut = 0;
    std::int64_t failed = 0;
    std::vector<RunningStatistics> statistics; ///< By quantity.
    StopTimes stopTimes;
    FinalWorld finalWorld;
};

} // namespace volery
