#pragma once

#include "volery/metrics/agent_tree.h"

namespace volery {

/// Each agent's exact distance to the nearest other, however far, and across wrapped edges.
class NearestNeighbours {
public:
    void find(const AgentTree& tree, const Workers& workers);

    /// By row. Infinite for an agent that has the world to itself.
    const std::vector<double>& distances() const { return distances_; }

    /// How many agents and boxes the last search looked at: its cost, on any machine.
    std::int64_t work() const { return work_; }

private:
    template <int D>
    class Search;

    std::vector<double> nearest_; ///< By place: the least squared distance so far.
    std::vector<double> reach_;   ///< By node: none of its agents has a greater `nearest_`.
    std::vector<double> distances_;
    std::int64_t work_ = 0;
};

} // namespace volery
