#include "volery/run/runner.h"

#include <chrono>

namespace volery {
namespace {

std::vector<std::string> properNames(const std::vector<std::string>& metrics,
                                     const Scenario& scenario, const Schemas& schemas,
                                     MetricsOf owners)
{
    std::vector<std::string> names;
    names.reserve(metrics.size());
    for (const std::string& metric : metrics)
        names.push_back(findMetric(metric, scenario, schemas, owners).name);
    return names;
}

} // namespace

Runner::Runner(Scenario scenario, const Catalogue& catalogue,
               const std::vector<std::string>& metrics, int threads, MetricsOf owners)
    : setUp_(std::move(scenario))
    , simulation_(setUp_, catalogue, threads)
    , meter_(properNames(metrics, setUp_, catalogue.schemas(), owners))
{
}

Runner::Runner(Checkpoint checkpoint, const Catalogue& catalogue,
               const std::vector<std::string>& metrics, int threads, MetricsOf owners)
    : setUp_(std::move(checkpoint.run))
    , simulation_(std::move(checkpoint.state), catalogue, threads)
    , meter_(properNames(metrics, setUp_, catalogue.schemas(), owners))
{
}

void Runner::measure(std::vector<std::string> metrics)
{
    meter_ = Meter(std::move(metrics));
    sample_.reset();
    markSample();
}

bool Runner::advance(const std::stop_token& stop)
{
    using Clock = std::chrono::steady_clock;
    const int agents = state().agents.count;
    const auto start = Clock::now();
    if (!simulation_.advance(stop))
        return false;
    stepSeconds_ += std::chrono::duration<double>(Clock::now() - start).count();
    agentSteps_ += agents;
    return true;
}

void Runner::restore(State earlier)
{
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
