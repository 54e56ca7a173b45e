#include "volery/engine/state.h"

#include "volery/engine/compiled_scenario.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace volery {
namespace {

class Digest {
public:
    void add(std::integral auto value) { bits_ = mixed(bits_, static_cast<std::uint64_t>(value)); }
    void add(double value) { add(std::bit_cast<std::uint64_t>(value)); }
    std::uint64_t bits() const { return bits_; }

private:
    std::uint64_t bits_ = 0;
};

/// Zeros are left out, because a state with no remainders is the same as one with zeros.
void addRemainders(Digest& digest, const Agents& agents, int row)
{
    int place = 0;
    Agents::forEachRemainderColumn(
        [&](const std::vector<float>& column) {
            if (column[row] != 0) {
                digest.add(place);
                digest.add(column[row]);
            }
            ++place;
        },
        agents);
}

} // namespace

double linkDistance(const State& state)
{
    if (state.scenario->linkDistance)
        return *state.scenario->linkDistance;
    return state.startLinkDistance ? *state.startLinkDistance : state.compiled->perceptionRange;
}

std::optional<double> behaviourMetric(const State& state, const std::string& name,
                                      std::optional<int> group)
{
    const Behaviour& behaviour = *state.compiled->behaviour;
    const std::vector<MetricSchema>& metrics = behaviour.declaration().schema.metrics;
    const auto found = std::ranges::find(metrics, name, &MetricSchema::name);
    if (found == metrics.end())
        return std::nullopt;
    const std::optional<double> value = behaviour.measure(
        viewOf(state, "measure"), {static_cast<int>(found - metrics.begin())}, group);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string hashOf(const State& state)
{
    // Each agent's digest includes its id, so their sum tells as much as a walk in id order would.
    std::uint64_t agents = 0;
    for (int row = 0; row < state.agents.count; ++row) {
        Digest agent;
        Agents::forEachValueColumn([&](const auto& column) { agent.add(column[row]); },
                                   state.agents);
        addRemainders(agent, state.agents, row);
        agents += agent.bits();
    }

    Digest whole;
    whole.add(agents);
    for (const std::int64_t total :
         {state.step, state.nextId, state.births, state.deaths, state.droppedBirths})
        whole.add(total);
    for (const double number : {state.time, state.origin[0], state.origin[1], state.origin[2]})
        whole.add(number);
    for (const auto& [zone, totals] : state.zones) {
        whole.add(totals.exited);
        whole.add(totals.owed);
    }
    for (const Field& field : state.fields) {
        for (const float value : field.values)
            whole.add(value);
    }
    return fmt::format("{:016x}", whole.bits());
}

} // namespace volery
