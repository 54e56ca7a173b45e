#include "volery/run/tracker.h"

#include <algorithm>
#include <bit>

namespace volery {
namespace {

constexpr int mostFootprints = 60'000;
constexpr int fewestPerAgent = 4;

std::int64_t stepsBetweenFootprints(int agents, std::int64_t steps)
{
    const int perAgent = std::max(mostFootprints / std::max(agents, 1), fewestPerAgent);
    return (steps + perAgent - 1) / perAgent;
}

Footprints footprintsOf(const State& state)
{
    const Agents& agents = state.agents;
    // A power of two, so that those who keep their tails in a growing flock had them before.
    const AgentId oneIn = std::bit_ceil(AgentId((agents.count - 1) / Tracker::mostAgents + 1));
    Footprints prints{state.step, state.scenario->world, state.origin};
    for (int row = 0; row < agents.count; ++row) {
        if ((agents.id[row] & (oneIn - 1)) == 0) {
            prints.ids.push_back(agents.id[row]);
            prints.positions.push_back(agents.position[row]);
        }
    }
    return prints;
}

} // namespace

void Tracker::record(const State& state, std::int64_t steps)
{
    if (steps == 0) {
        track_.clear();
        return;
    }
    if (track_.empty()
        || state.step - track_.back()->step >= stepsBetweenFootprints(state.agents.count, steps))
        track_.push_back(std::make_shared<const Footprints>(footprintsOf(state)));
    while (track_.size() > 1 && track_[1]->step <= state.step - steps)
        track_.erase(track_.begin());
}

} // namespace volery
