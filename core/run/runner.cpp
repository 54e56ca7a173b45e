#include "volery/run/runner.h"

#include "volery/base/spelling.h"
#include "volery/run/link_distance.h"

#include <chrono>

namespace volery {

Runner::Runner(Scenario scenario, const Catalogue& catalogue,
               const std::vector<std::string>& metrics, int threads, MetricsOf owners)
    : setUp_(std::move(scenario))
    , simulation_(setUp_, catalogue, threads)
    , meter_(namesIn(findMetrics(metrics, setUp_, catalogue.schemas(), owners)))
{
    simulation_.fixLinkDistance(defaultLinkDistance(simulation_));
}

Runner::Runner(Checkpoint checkpoint, const Catalogue& catalogue,
               const std::vector<std::string>& metrics, int threads, MetricsOf owners)
    : setUp_(std::move(checkpoint.run))
    , simulation_(std::move(checkpoint.state), catalogue, threads)
    , meter_(namesIn(findMetrics(metrics, setUp_, catalogue.schemas(), owners)))
{
    if (!state().startLinkDistance) // A checkpoint of format 1 does not hold it.
        simulation_.fixLinkDistance(defaultLinkDistance(setUp_, catalogue));
}

void Runner::measure(std::vector<std::string> metrics)
{
    meter_ = Meter(std::move(metrics));
    sample_.reset();
    markSample();
}

bool Runner::advance(const std::stop_token& stop)
{
    const int agents = state().agents.count;
    const auto start = std::chrono::steady_clock::now();
    if (!simulation_.advance(stop))
        return false;
    stepSeconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    agentSteps_ += agents;
    return true;
}

void Runner::restore(State earlier)
{
    earlier.startLinkDistance = state().startLinkDistance;
    simulation_.restore(std::move(earlier));
    sample_.reset();
    markSample();
}

const Sample& Runner::sample()
{
    const State& now = state();
    if (!sample_ || sample_->step != now.step)
        sample_ = Sample{now.step, now.time, meter_.measure(now, simulation_.workers())};
    return *sample_;
}

} // namespace volery
