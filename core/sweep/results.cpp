#include "volery/sweep/results.h"

#include <cmath>

namespace volery {

SweepResults::SweepResults(const std::filesystem::path& folder, const Schemas& schemas)
    : folder_(folder, schemas)
{
}

bool SweepResults::catchUp()
{
    constexpr std::int64_t slice = 400'000;
    const auto take = [this](const RunResult& result) {
        Summary& summary
            = summaries_.try_emplace(experiment().combinationOf(result.run), experiment())
                  .first->second;
        summary.failed -= std::int64_t(failed_.erase(result.run)); // it has been tried again
        summary.add(result);
        if (result.status == RunResult::Status::Failed)
            failed_.insert(result.run);
    };
    return folder_.catchUp(take, slice);
}

const Summary* SweepResults::summaryOf(std::int64_t combination) const
{
    const auto found = summaries_.find(combination);
    return found == summaries_.end() ? nullptr : &found->second;
}

std::optional<std::int64_t> SweepResults::typicalRun(std::int64_t combination,
                                                     std::size_t quantity) const
{
    constexpr std::int64_t mostCandidates = 2000;
    const Summary* summary = summaryOf(combination);
    if (summary == nullptr)
        return std::nullopt;
    const std::int64_t replicates = experiment().sweep().replicates;
    const bool isStopTime = summary->isStopTime(quantity);
    const std::optional<double> median = summary->stopTimes.median();
    std::optional<std::int64_t> best;
    double least = HUGE_VAL;
    for (std::int64_t replicate = 0; replicate < std::min(replicates, mostCandidates);
         ++replicate) {
        const auto result = folder_.journal().find(combination * replicates + replicate);
        if (!result)
            continue;
        const std::optional<double> value = quantityIn(*result, quantity);
        if (isStopTime && !median && result->status == RunResult::Status::Timeout)
            return result->run;
        const double distance = !isStopTime ? summary->statistics[quantity].distanceFromMean(value)
                              : value && median ? std::abs(*value - *median)
                                                : HUGE_VAL;
        if (!best || distance < least) {
            best = result->run;
            least = distance;
        }
    }
    return best;
}

std::optional<RunResult> SweepResults::aFailure() const
{
    return failed_.empty() ? std::nullopt : folder_.journal().find(*failed_.begin());
}

} // namespace volery
