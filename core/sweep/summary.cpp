#include "volery/sweep/summary.h"

#include "volery/base/progress.h"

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
    , experiment_(&experiment)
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
            values.add(quantityIn(result, quantity), finalWorldOf(result));
        else
            values.add(quantityIn(result, quantity));
    }
}

const World& Summary::finalWorldOf(const RunResult& result)
{
    if (!startWorld_) {
        const auto unreported = ProgressObserver::muted();
        startWorld_ = experiment_->scenarioOf(result.run).world;
    }
    return result.changedWorld ? *result.changedWorld : *startWorld_;
}

Estimate Summary::estimate(std::size_t quantity) const
{
    const Estimate estimate = statistics[quantity].estimate();
    return isStopTime(quantity) && stopTimes.censored() > 0 ? Estimate{estimate.count} : estimate;
}

} // namespace volery
