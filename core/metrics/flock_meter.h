#pragma once

#include "volery/metrics/averages.h"
#include "volery/metrics/clusters.h"
#include "volery/metrics/meter.h"
#include "volery/metrics/metric.h"
#include "volery/metrics/nearest_neighbours.h"

namespace volery {

/// Measures all agents, or one group as if it were alone. What several metrics need is worked out
/// when the first asks for it, and kept until the next sample.
class FlockMeter {
public:
    /// `group` is an index. `state` and `workers` are used until the next call.
    void beginSample(const State& state, std::optional<int> group, const Workers& workers);

    Reading read(Metric metric);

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
        bool ranking = false;
        std::optional<Centroid> centre;
        std::optional<std::optional<Vec3>> meanHeading;
    };

    const Agents& agents();
    void gatherMembers();
    const Centroid& centre();
    const std::optional<Vec3>& heading();
    const AgentTree& tree();
    const std::vector<int>& clusterSizes();
    const std::vector<Standing>& ranking(const Vec3& forwards);
    Reading cohesion();
    Reading milling();
    Reading centreOn(int axis);
    Reading headingAngle();
    Reading nearestNeighbour();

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
