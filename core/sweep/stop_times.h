#pragma once

#include "volery/sweep/run_result.h"

#include <map>

namespace volery {

/// When the replicates of one combination met the stop condition. The time of a run that timed out,
/// or failed on its way, is censored: it is known only to be longer than the run.
class StopTimes {
public:
    /// A run may come again after it has failed.
    void add(const RunResult& result);

    /// With those that are censored.
    std::int64_t count() const { return stopped_ + censored(); }
    std::int64_t censored() const { return timedOut_ + std::ssize(failedAtStep_); }

    /// Nothing if it depends on a censored time, as when half of the runs timed out.
    std::optional<double> median() const;

private:
    struct Stops {
        double time = 0;
        std::int64_t runs = 0;
    };

    std::map<std::int64_t, Stops> byStep_;
    std::map<std::int64_t, std::int64_t> failedAtStep_; ///< By run.
    std::int64_t stopped_ = 0;
    std::int64_t timedOut_ = 0;
};

} // namespace volery
