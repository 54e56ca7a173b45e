#include "volery/metrics/agent_values.h"

#include "volery/engine/state.h"
#include "volery/metrics/metric.h"
#include "volery/metrics/nearest_neighbours.h"

namespace volery {
namespace {

/// The positions and velocities of one group, which is measured as if it were alone.
Agents membersOf(const State& state, std::string_view name)
{
    const Agents& all = state.agents;
    const std::vector<Group>& groups = state.scenario->groups;
    const auto group = std::ranges::find(groups, name, &Group::name) - groups.begin();
    Agents members{.dimensions = all.dimensions};
    members.resize(
        static_cast<int>(std::count(all.group.begin(), all.group.begin() + all.count, group)));
    for (int row = 0, member = 0; row < all.count; ++row) {
        if (all.group[row] != group)
            continue;
        members.position.set(member, all.position[row]);
        members.velocity.set(member++, all.velocity[row]);
    }
    return members;
}

} // namespace

std::vector<double> agentValues(const State& state, std::string_view metric, const Workers& workers)
{
    const MetricName name(metric);
    const Agents members = name.owner ? membersOf(state, *name.owner) : Agents{};
    const Agents& agents = name.owner ? members : state.agents;

    std::vector<double> values;
    if (commonMetric(name.metric) == Metric::Speed) {
        values.reserve(agents.count);
        for (int row = 0; row < agents.count; ++row)
            values.push_back(length(widened(agents.velocity[row])));
    } else if (agents.count >= 2) {
        AgentTree tree;
        tree.build(agents, state.scenario->world);
        NearestNeighbours neighbours;
        neighbours.find(tree, workers);
        values = neighbours.distances();
    }
    std::ranges::sort(values);
    return values;
}

} // namespace volery
