#pragma once

#include "volery/metrics/averages.h"
#include "volery/metrics/clusters.h"
#include "volery/metrics/meter.h"
#include "volery/metrics/nearest_neighbours.h"

#include <limits>

namespace volery {

/// What several metrics need to know of all agents, or of one group as if it were alone. Each thing
/// is worked out when the first asks for it, and kept until the next sample.
class FlockMeter {
public:
    /// Headings are floats, so a mean as short as this is their rounding and points nowhere.
    static constexpr double noHeading = std::numeric_limits<float>::epsilon();

    /// `group` is an index. `state` and `workers` are used until the next call.
    void beginSample(const State& state, std::optional<int> group, const Workers& workers);

    const Agents& agents();
    bool isEmpty() { return agents().count == 0; }
    const Wrapping& wrapping() const { return wrapping_; }
    const Centroid& centre(); ///< There must be an agent.
    const std::optional<Vec3>& heading();
    const std::vector<int>& clusterSizes();
    const std::vector<double>& neighbourDistances(); ///< By row. There must be two agents.

    /// A group's mean rank among these agents along their mean heading, from 0 to 1.
    Reading frontness(int group);

private:
    /// An agent's distance along the mean heading.
    struct Standing {
        double lead = 0;
        int group = 0;
    };

    /// What is known of the current sample.
    struct Known {
        bool members = false;
        bool tree = false;
        bool clusters = false;
        bool neighbours = false;
        bool ranking = false;
        std::optional<Centroid> centre;
        std::optional<std::optional<Vec3>> meanHeading;
    };

    void gatherMembers();
    const AgentTree& tree();
    const std::vector<Standing>& ranking(const Vec3& forwards);

    const State* state_ = nullptr;
    const Workers* workers_ = nullptr;
    std::optional<int> group_;
    Wrapping wrapping_;
    Known known_;

    Agents members_; ///< A group's positions, velocities and headings.
    AgentTree tree_;
    Clusters clusters_;
    NearestNeighbours neighbours_;
    std::vector<Standing> ranking_;
};

} // namespace volery
