#include "volery/sweep/foreman.h"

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

Foreman::Foreman(SweepFolder& folder, bool retriesFailed)
    : folder_(folder)
    , retriesFailed_(retriesFailed)
    , scatter_(scatterFor(folder.experiment().combinations()))
{
    const RunCounts& counts = folder.journal().counts();
    progress_.runs = folder.experiment().runs();
    progress_.wanted = progress_.runs - counts.finished + (retriesFailed ? counts.failed : 0);
    progress_.warnings = folder.warnings();
}

std::optional<std::int64_t> Foreman::take()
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

void Foreman::handIn(Trial trial)
{
    // A warning often holds a number, so that each run's is new.
    constexpr std::size_t mostWarnings = 10;
    const std::lock_guard lock(mutex_);
    folder_.journal().add(trial.result);
    ++progress_.made;
    progress_.agentSteps += trial.agentSteps;
    progress_.stepSeconds += trial.stepSeconds;
    if (trial.result.status == RunResult::Status::Failed)
        trial.warnings.push_back("failed: " + trial.result.error);
    for (const std::string& warning : trial.warnings) {
        if (warned_.size() < mostWarnings && warned_.insert(warning).second)
            progress_.warnings.push_back(fmt::format("run {}: {}", trial.result.run, warning));
    }
}

void Foreman::abandon(const std::string& reason)
{
    if (const std::lock_guard lock(mutex_); failure_.empty())
        failure_ = reason;
    stop();
}

SweepProgress Foreman::report()
{
    const std::lock_guard lock(mutex_);
    progress_.counts = folder_.journal().counts();
    progress_.seconds
        = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    SweepProgress report = progress_;
    progress_.warnings.clear();
    return report;
}

std::string Foreman::failure() const
{
    const std::lock_guard lock(mutex_);
    return failure_;
}

} // namespace volery
