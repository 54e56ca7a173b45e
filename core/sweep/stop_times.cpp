#include "volery/sweep/stop_times.h"

#include <algorithm>
#include <numeric>

namespace volery {

void StopTimes::add(const RunResult& result)
{
    failedAtStep_.erase(result.run);
    if (result.stopTime) {
        Stops& stops = byStep_[result.steps];
        stops.time = *result.stopTime;
        ++stops.runs;
        ++stopped_;
    } else if (result.status == RunResult::Status::Timeout) {
        ++timedOut_;
    } else if (result.status == RunResult::Status::Failed && result.steps > 0) {
        // Only the slow runs reach a late fault. One that never started says nothing of its time.
        failedAtStep_[result.run] = result.steps;
    }
}

std::optional<double> StopTimes::median() const
{
    std::optional<double> lower;
    std::int64_t passed = 0;
    for (const auto& [step, stops] : byStep_) {
        passed += stops.runs;
        if (!lower && passed > (count() - 1) / 2)
            lower = stops.time;
        if (passed <= count() / 2)
            continue;
        const auto mayBeSooner
            = [middle = step](const auto& failure) { return failure.second < middle; };
        if (std::ranges::any_of(failedAtStep_, mayBeSooner))
            break;
        return std::midpoint(*lower, stops.time);
    }
    return std::nullopt;
}

} // namespace volery
