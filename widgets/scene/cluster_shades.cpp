#include "widgets/scene/cluster_shades.h"

#include <algorithm>

namespace volery {

namespace {

constexpr int none = -1;

} // namespace

std::vector<int> ClusterShades::assign(const State& state, const AgentTree& tree, int shades,
                                       const Workers& workers)
{
    const Agents& agents = state.agents;
    clusters_.find(tree, linkDistance(state), workers, LineOfSight::in(state));
    inheritShades(predecessors(agents), shades);

    std::vector<int> byRow(agents.count);
    lastCluster_.clear();
    lastCluster_.reserve(agents.count);
    for (int row = 0; row < agents.count; ++row) {
        const int cluster = clusters_.labels()[row];
        byRow[row] = shades_[cluster];
        if (byRow[row] != alone)
            lastCluster_.insert(agents.id[row], cluster);
    }
    return byRow;
}

/// By cluster: the last state's cluster that gave it the most members, or `none`.
std::vector<int> ClusterShades::predecessors(const Agents& agents) const
{
    QHash<std::pair<int, int>, int> votes;
    std::vector<int> winners(clusters_.sizes().size(), none);
    std::vector<int> winningVotes(winners.size());
    for (int row = 0; row < agents.count; ++row) {
        const int cluster = clusters_.labels()[row];
        const int last = lastCluster_.value(agents.id[row], none);
        if (last == none)
            continue;
        if (const int count = ++votes[{cluster, last}]; count > winningVotes[cluster]) {
            winningVotes[cluster] = count;
            winners[cluster] = last;
        }
    }
    return winners;
}

void ClusterShades::inheritShades(const std::vector<int>& predecessors, int shades)
{
    const std::vector<int>& sizes = clusters_.sizes();
    std::vector<int> largestFirst;
    for (int cluster = 0; cluster < std::ssize(sizes); ++cluster) {
        if (sizes[cluster] > 1)
            largestFirst.push_back(cluster);
    }
    std::ranges::sort(largestFirst, {}, [&](int each) { return std::pair(-sizes[each], each); });

    std::vector<int> unclaimed = std::exchange(shades_, std::vector(sizes.size(), alone));
    std::vector<std::int64_t> wearers(shades);
    for (const int cluster : largestFirst) {
        if (predecessors[cluster] != none)
            shades_[cluster] = std::exchange(unclaimed[predecessors[cluster]], alone);
        if (shades_[cluster] != alone)
            wearers[shades_[cluster]] += sizes[cluster];
    }
    for (const int cluster : largestFirst) {
        if (shades_[cluster] != alone)
            continue;
        const auto rarest = std::ranges::min_element(wearers);
        shades_[cluster] = int(rarest - wearers.begin());
        *rarest += sizes[cluster];
    }
}

} // namespace volery
