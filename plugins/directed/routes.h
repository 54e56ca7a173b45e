#pragma once

#include "free_points.h"
#include "graph_pool.h"
#include "volery/behaviour/view.h"

namespace volery {

/// The ways round walls and obstacles to the goal markers.
class Routes final : public Prepared {
public:
    struct Goal {
        int marker = 0;
        Vec3 position;

        /// Through no crack, and in 3D round the obstacles as they are seen from above.
        std::shared_ptr<const Route> preferred;

        /// For agents that have no preferred way to any goal. In 3D it ignores the obstacles.
        std::shared_ptr<const Route> fallback;

        bool isStandIn = false; ///< A free point in place of a marker that is not free.

        bool operator==(const Goal&) const = default;
    };

    /// The routes of one group. It has no graph if nothing can be in its way.
    struct Plan {
        std::vector<Goal> goals;

        /// Stand-ins at which an agent has not arrived, for those with no way to any of `goals`.
        std::vector<Goal> lastResorts;

        std::shared_ptr<const AmendedGraph> preferredGraph;
        bool hasBalls = false; ///< Obstacles in 3D, which can be passed above and below as well.

        bool operator==(const Plan&) const = default;
    };

    /// For the groups that `navigate`. It is `previous` itself if nothing that matters has changed.
    static std::shared_ptr<const Routes> of(const View& view, const std::vector<bool>& navigate,
                                            const std::shared_ptr<const Routes>& previous);

    const Plan& plan(int group) const { return plans_[group]; }
    bool navigates(int group) const { return navigate_[group]; }
    bool hasPlans() const { return hasPlans_; }

    /// How near to a goal an agent has arrived. The default radius could cover a small world, so
    /// it is limited.
    static float arrivalRadius(const View& view, std::size_t marker)
    {
        const double side = std::min(view.world.size.x(), view.world.size.y());
        return std::min(static_cast<float>(side / 50), view.markers[marker].radius);
    }

    /// Whether a marker lies in an exit zone.
    bool isInExit(std::size_t marker) const { return inExit_[marker]; }

private:
    Plan planFor(const View& view, int group, const GraphPool& previous);

    void addStandIns(const View& view, int marker, std::span<const FreePoint> points,
                     const std::shared_ptr<const AmendedGraph>& fallbackGraph,
                     const GraphPool& previous, Plan& plan);

    GraphPool pool_;
    std::vector<bool> navigate_;
    std::vector<Plan> plans_;
    std::vector<bool> inExit_;
    bool hasPlans_ = false;
};

} // namespace volery
