#pragma once

#include "volery/metrics/agent_tree.h"
#include "volery/metrics/line_of_sight.h"

namespace volery {

/// The connected sets of agents, two being linked when strictly closer than the link distance, and
/// in `sight` of each other if that is given.
class Clusters {
public:
    void find(const AgentTree& tree, double linkDistance, const Workers& workers,
              const std::optional<LineOfSight>& sight = {});

    /// By row: the agent's cluster. Clusters count from 0 in the order of their first rows.
    const std::vector<int>& labels() const { return labels_; }

    /// By cluster: how many agents it has.
    const std::vector<int>& sizes() const { return sizes_; }

    /// How many agents and boxes the last search looked at: its cost, on any machine.
    std::int64_t work() const { return work_; }

private:
    template <int D, bool HasWalls>
    class Search;

    void label(const AgentTree& tree);

    std::vector<int> leaders_; ///< By place: an earlier one in its cluster, or else itself.
    std::vector<std::uint8_t> connected_; ///< By node: known to lie in a single cluster.
    std::vector<std::uint8_t> nearWall_;  ///< By node: one may pass through its box.
    std::vector<int> labelOfLeader_;
    std::vector<int> labels_;
    std::vector<int> sizes_;
    std::int64_t work_ = 0;
};

} // namespace volery
