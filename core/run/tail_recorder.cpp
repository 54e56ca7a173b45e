#include "volery/run/tail_recorder.h"

#include <algorithm>
#include <bit>

namespace volery {
namespace {

constexpr int mostPositions = 60'000;
constexpr int fewestPerAgent = 4;

std::int64_t stepsBetweenRecords(int agents, std::int64_t steps)
{
    const int perAgent = std::max(mostPositions / std::max(agents, 1), fewestPerAgent);
    return (steps + perAgent - 1) / perAgent;
}

PastPositions positionsOf(const State& state)
{
    const Agents& agents = state.agents;
    // A power of two, so that those who keep their tails in a growing flock had them before.
    const AgentId oneIn = std::bit_ceil(AgentId((agents.count - 1) / TailRecorder::mostAgents + 1));
    PastPositions past{state.step, state.scenario->world, state.origin};
    for (int row = 0; row < agents.count; ++row) {
        if ((agents.id[row] & (oneIn - 1)) == 0) {
            past.ids.push_back(agents.id[row]);
            past.positions.push_back(agents.position[row]);
        }
    }
    return past;
}

} // namespace

void TailRecorder::record(const State& state, std::int64_t steps)
{
    if (steps == 0 || (!tailHistory_.empty() && tailHistory_.back()->step > state.step))
        tailHistory_.clear();
    if (steps == 0)
        return;
    if (tailHistory_.empty()
        || state.step - tailHistory_.back()->step >= stepsBetweenRecords(state.agents.count, steps))
        tailHistory_.push_back(std::make_shared<const PastPositions>(positionsOf(state)));
    while (tailHistory_.size() > 1 && tailHistory_[1]->step <= state.step - steps)
        tailHistory_.erase(tailHistory_.begin());
}

} // namespace volery
