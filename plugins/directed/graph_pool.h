#pragma once

#include "volery/geometry/navigation/amended_graph.h"
#include "volery/geometry/navigation/route.h"

namespace volery {

/// The graphs and routes of one set-up. Each is made once, or taken from the pool of the set-up
/// before, and is the same either way.
class GraphPool {
public:
    /// Gaps narrower than this share of the world's shorter side are cracks.
    static constexpr double crackShare = 1e-3;

    enum class Cracks { Open, Sealed };

    /// For `walls` and `obstacles`, which are indices into its layout, as discs.
    std::shared_ptr<const AmendedGraph> graph(const std::shared_ptr<const Terrain>& walls,
                                              std::span<const int> obstacles, Cracks cracks,
                                              const GraphPool& previous);

    std::shared_ptr<const Route> route(const std::shared_ptr<const AmendedGraph>& graph,
                                       const Vec2& goal, const GraphPool& previous);

private:
    struct GraphEntry {
        std::shared_ptr<const Terrain>
            terrain; ///< Its walls include the discs, but no crack is sealed.
        Cracks cracks = Cracks::Open;
        std::shared_ptr<const AmendedGraph> graph;
    };

    struct RouteEntry {
        std::shared_ptr<const AmendedGraph> graph;
        Vec2 goal;
        std::shared_ptr<const Route> route;
    };

    template <typename Test>
    const GraphEntry* find(const GraphPool& previous, const Test& test) const;

    std::shared_ptr<const AmendedGraph> build(const std::shared_ptr<const Terrain>& terrain,
                                              const GraphPool& previous) const;

    std::vector<GraphEntry> graphs_;
    std::vector<RouteEntry> routes_;
};

} // namespace volery
