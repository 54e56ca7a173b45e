#pragma once

#include "volery/sweep/folder.h"
#include "volery/sweep/worker_pool.h"

namespace volery {

struct SweepProgress {
    std::int64_t runs = 0;
    RunCounts counts;        ///< Includes runs from before it was resumed.
    std::int64_t wanted = 0; ///< The runs that this start set out to make.
    std::int64_t made = 0;   ///< Of those, so far.
    std::int64_t agentSteps = 0;
    double stepSeconds = 0;
    double seconds = 0;
    std::vector<std::string> warnings; ///< Since the last report, and none twice.

    std::optional<double> secondsLeft() const;
};

/// Hands out the runs that a folder lacks, and records their results. Each combination gets one
/// replicate before any gets two, in a scattered order, so that what is done is a fair sample.
class SweepScheduler : public RunQueue {
public:
    SweepScheduler(SweepFolder& folder, bool retriesFailed);

    std::optional<std::int64_t> take() override;
    void submit(RunReport runReport) override;
    void abandon(const std::string& reason) override;

    void stop() { stop_.request_stop(); }
    std::stop_token stopToken() const { return stop_.get_token(); }

    SweepProgress report();

    /// Why it was abandoned; otherwise empty.
    std::string failure() const;

private:
    SweepFolder& folder_;
    bool retriesFailed_;
    std::int64_t scatter_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::stop_source stop_;

    mutable std::mutex mutex_;
    std::int64_t turn_ = 0;
    SweepProgress progress_;
    WarningKinds failures_;
    std::string failure_;
};

} // namespace volery
