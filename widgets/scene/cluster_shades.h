#pragma once

#include "volery/engine/state.h"
#include "volery/metrics/clusters.h"

#include <QHash>

namespace volery {

/// Gives each cluster one of a few shades, which it keeps from one state to the next. When clusters
/// merge, the larger's shade wins; when one splits, its larger part keeps it.
class ClusterShades {
public:
    static constexpr int alone = -1;

    /// By row: a number below `shades`, or `alone`. `tree` is that of the state's agents.
    std::vector<int> assign(const State& state, const AgentTree& tree, int shades,
                            const Workers& workers);

private:
    std::vector<int> predecessors(const Agents& agents) const;
    void inheritShades(const std::vector<int>& predecessors, int shades);

    Clusters clusters_;
    QHash<AgentId, int> lastCluster_; ///< Of each agent that was in a cluster.
    std::vector<int> shades_;         ///< By cluster.
};

} // namespace volery
