#include "volery/sweep/time_average.h"

#include "volery/metrics/metric.h"

#include <cmath>
#include <utility>

namespace volery {

TimeAverage::TimeAverage(const std::vector<std::string>& metrics, std::int64_t from)
    : metrics_(metrics)
    , from_(from)
    , statistics_(metrics.begin(), metrics.end())
    , flows_(flowsAmong(metrics))
    , exited_(flows_.names().size())
{
}

// Step by step, since an event may take an exit away, and its total with it.
void TimeAverage::observe(const State& state)
{
    if (state.step < from_ || exited_.empty())
        return;
    startTime_ = startTime_.value_or(state.time);
    const double span = state.time - std::exchange(lastTime_, state.time);
    const std::vector<Reading> flows = flows_.measure(state, Workers(1));
    for (std::size_t index = 0; index < flows.size(); ++index) {
        if (flows[index])
            exited_[index] = exited_[index].value_or(0) + std::round(*flows[index] * span);
    }
}

void TimeAverage::record(FrameSource& source)
{
    if (source.state().step < from_)
        return;
    for (std::size_t index = 0; index < statistics_.size(); ++index)
        statistics_[index].add(source.sample().readings[index], source.state().scenario->world);
}

std::vector<Reading> TimeAverage::means() const
{
    std::vector<Reading> means(metrics_.size());
    for (std::size_t index = 0, flow = 0; index < means.size(); ++index) {
        if (!isFlow(metrics_[index]))
            means[index] = statistics_[index].mean();
        else if (const std::optional<double> exited = exited_[flow++])
            means[index] = *exited / (lastTime_ - startTime_.value_or(0));
    }
    return means;
}

} // namespace volery
