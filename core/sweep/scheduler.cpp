#include "volery/sweep/scheduler.h"

#include <fmt/core.h>

#include <numbers>
#include <numeric>
#include <utility>

namespace volery {
namespace {

/// Steps of this length visit every combination once, and leave no large gap on the way.
std::int64_t scatterFor(std::int64_t combinations)
{
    auto step = std::int64_t(double(combinations) / std::numbers::phi);
    while (std::gcd(step, combinations) != 1)
        ++step;
    return step;
}

} // namespace

std::optional<double> SweepProgress::secondsLeft() const
{
    return made > 0 ? std::optional(seconds * double(wanted - made) / double(made)) : std::nullopt;
}

SweepScheduler::SweepScheduler(SweepFolder& folder, bool retriesFailed)
    : folder_(folder)
    , retriesFailed_(retriesFailed)
    , scatter_(scatterFor(folder.experiment().combinations()))
{
    const RunCounts& counts = folder.journal().counts();
    progress_.runs = folder.experiment().runs();
    progress_.wanted = progress_.runs - counts.finished + (retriesFailed ? counts.failed : 0);
    progress_.warnings = folder.warnings();
}

std::optional<std::int64_t> SweepScheduler::take()
{
    const Experiment& experiment = folder_.experiment();
    const std::int64_t combinations = experiment.combinations();
    const std::lock_guard lock(mutex_);
    while (turn_ < progress_.runs && !stop_.stop_requested()) {
        const auto [replicate, place] = std::div(turn_++, combinations);
        const std::int64_t run
            = place * scatter_ % combinations * experiment.sweep().replicates + replicate;
        const auto status = folder_.journal().statusOf(run);
        if (!status || (retriesFailed_ && status == RunResult::Status::Failed))
            return run;
    }
    return std::nullopt;
}

void SweepScheduler::submit(RunReport runReport)
{
    const std::lock_guard lock(mutex_);
    const std::int64_t run = runReport.result.run;
    std::vector<std::string> update = folder_.add(runReport.result, runReport.warnings);
    ++progress_.made;
    progress_.agentSteps += runReport.agentSteps;
    progress_.stepSeconds += runReport.stepSeconds;
    if (runReport.result.status == RunResult::Status::Failed
        && failures_.add(runReport.result.error))
        update.push_back(fmt::format("run {}: failed: {}", run, runReport.result.error));
    std::ranges::move(update, std::back_inserter(progress_.warnings));
}

void SweepScheduler::abandon(const std::string& reason)
{
    if (const std::lock_guard lock(mutex_); failure_.empty())
        failure_ = reason;
    stop();
}

SweepProgress SweepScheduler::report()
{
    const std::lock_guard lock(mutex_);
    progress_.counts = folder_.journal().counts();
    progress_.seconds
        = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    SweepProgress report = progress_;
    progress_.warnings.clear();
    return report;
}

std::string SweepScheduler::failure() const
{
    const std::lock_guard lock(mutex_);
    return failure_;
}

} // namespace volery
