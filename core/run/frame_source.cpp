#include "volery/run/frame_source.h"

#include "volery/base/error.h"
#include "volery/run/runner.h"

#include <chrono>

namespace volery {

FrameSource::FrameSource(Scenario setUp)
    : setUp_(std::move(setUp))
{
}

bool FrameSource::advance(const std::stop_token& stop)
{
    const int agents = state().agents.count;
    const auto start = std::chrono::steady_clock::now();
    if (isAtEnd() || !makeStep(stop))
        return false;
    stepSeconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    agentSteps_ += agents;
    return true;
}

void FrameSource::restore(State earlier)
{
    adopt(std::move(earlier));
    sample_.reset();
    markSample();
}

void FrameSource::apply(std::span<const Edit> /*edits*/)
{
    throw InputError("This run plays recorded frames, which cannot be edited.");
}

void FrameSource::measure(std::vector<std::string> metrics)
{
    meter_ = Meter(std::move(metrics));
    sample_.reset();
}

const Sample& FrameSource::sample()
{
    const State& now = state();
    if (!sample_ || sample_->step != now.step)
        sample_ = Sample{now.step, now.time, meter_.measure(now, workers()), now.scenario->world};
    return *sample_;
}

std::unique_ptr<FrameSource> openFrameSource(Scenario scenario, const Catalogue& catalogue,
                                             const std::vector<std::string>& metrics, int threads,
                                             MetricsOf owners)
{
    return std::make_unique<Runner>(std::move(scenario), catalogue, metrics, threads, owners);
}

std::unique_ptr<FrameSource> openFrameSource(Checkpoint checkpoint, const Catalogue& catalogue,
                                             const std::vector<std::string>& metrics, int threads)
{
    return std::make_unique<Runner>(std::move(checkpoint), catalogue, metrics, threads);
}

} // namespace volery
