#include "volery/sweep/summary.h"

namespace volery {

std::vector<MetricSchema> quantitiesOf(const Experiment& experiment)
{
    std::vector<MetricSchema> quantities = experiment.metrics();
    quantities.push_back({"stop_time", "time", "When the stop condition came true."});
    return quantities;
}

std::optional<double> quantityIn(const RunResult& result, std::size_t quantity)
{
    return quantity < result.readings.size() ? result.readings[quantity] : result.stopTime;
}

Summary::Summary(const Experiment& experiment)
    : statistics(experiment.sweep().measure.begin(), experiment.sweep().measure.end())
    , finalWorld(experiment)
{
    statistics.emplace_back();
}

void Summary::add(const RunResult& result)
{
    stopTimes.add(result);
    if (result.status == RunResult::Status::Failed) {
        ++failed;
        return;
    }
    ++count;
    timedOut += int(result.status == RunResult::Status::Timeout);
    for (std::size_t quantity = 0; quantity < statistics.size(); ++quantity) {
        if (RunningStatistics& values = statistics[quantity]; values.dependsOnWorld())
            values.add(quantityIn(result, quantity), finalWorld.of(result));
        else
            values.add(quantityIn(result, quantity));
    }
}

Estimate Summary::estimate(std::size_t quantity) const
{
    const Estimate estimate = statistics[quantity].estimate();
    return isStopTime(quantity) && stopTimes.censored() > 0 ? Estimate{estimate.count} : estimate;
}

} // namespace volery
