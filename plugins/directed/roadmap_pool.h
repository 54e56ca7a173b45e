#pragma once

#include "volery/geometry/amended_roadmap.h"
#include "volery/geometry/route.h"

namespace volery {

/// The roadmaps and routes of one set-up. Each is made once, or taken from the pool of the set-up
/// before, and is the same either way.
class RoadmapPool {
public:
    /// Gaps narrower than this share of the world's shorter side are cracks.
    static constexpr double crackShare = 1e-3;

    enum class Cracks { Open, Sealed };

    /// For `walls` and `obstacles`, which are indices into its layout, as discs.
    std::shared_ptr<const AmendedRoadmap> roadmap(const std::shared_ptr<const Terrain>& walls,
                                                  std::span<const int> obstacles, Cracks cracks,
                                                  const RoadmapPool& previous);

    std::shared_ptr<const Route> route(const std::shared_ptr<const AmendedRoadmap>& map,
                                       const Vec2& goal, const RoadmapPool& previous);

private:
    struct MapEntry {
        std::shared_ptr<const Terrain> terrain; ///< Its walls include the discs, but no seals.
        Cracks cracks = Cracks::Open;
        std::shared_ptr<const AmendedRoadmap> map;
    };

    struct RouteEntry {
        std::shared_ptr<const AmendedRoadmap> map;
        Vec2 goal;
        std::shared_ptr<const Route> route;
    };

    template <typename Test>
    const MapEntry* find(const RoadmapPool& previous, const Test& test) const;

    std::shared_ptr<const AmendedRoadmap> build(const std::shared_ptr<const Terrain>& terrain,
                                                const RoadmapPool& previous) const;

    std::vector<MapEntry> maps_;
    std::vector<RouteEntry> routes_;
};

} // namespace volery
