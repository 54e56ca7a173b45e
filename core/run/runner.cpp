#include "volery/run/runner.h"

#include "volery/base/spelling.h"
#include "volery/run/link_distance.h"

namespace volery {

Runner::Runner(Scenario scenario, const Catalogue& catalogue,
               const std::vector<std::string>& metrics, int threads, MetricsOf owners)
    : FrameSource(std::move(scenario))
    , simulation_(setUp(), catalogue, threads)
{
    measure(namesIn(findMetrics(metrics, setUp(), catalogue.schemas(), owners)));
    simulation_.fixLinkDistance(defaultLinkDistance(simulation_));
}

Runner::Runner(Checkpoint checkpoint, const Catalogue& catalogue,
               const std::vector<std::string>& metrics, int threads)
    : FrameSource(std::move(checkpoint.run))
    , simulation_(std::move(checkpoint.state), catalogue, threads)
{
    measure(namesIn(findMetrics(metrics, setUp(), catalogue.schemas())));
    if (!state().startLinkDistance) // A checkpoint of format 1 does not hold it.
        simulation_.fixLinkDistance(defaultLinkDistance(setUp(), catalogue));
}

bool Runner::seek(std::int64_t step, const std::stop_token& stop)
{
    while (state().step < step && !stop.stop_requested())
        advance(stop);
    return state().step == step;
}

void Runner::apply(std::span<const Edit> edits)
{
    // One edit is all or none by itself.
    const Snapshot before = edits.size() > 1 ? snapshot() : nullptr;
    try {
        for (const Edit& edit : edits)
            simulation_.apply(edit);
    } catch (...) {
        if (before)
            simulation_.restore(*before);
        throw;
    }
}

void Runner::adopt(State&& earlier)
{
    earlier.startLinkDistance = state().startLinkDistance;
    simulation_.restore(std::move(earlier));
}

} // namespace volery
