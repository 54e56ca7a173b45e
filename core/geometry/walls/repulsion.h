#pragma once

#include "volery/geometry/shapes/shape_set.h"
#include "volery/geometry/walls/wall_tree.h"

namespace volery {

/// The push of walls and reflecting edges on agents that steer away from them.
class Repulsion {
public:
    /// `walls` must outlive it. `base` is that of their base, if they have one.
    Repulsion(const ShapeSet& walls, const World& world, const Repulsion* base);

    /// See `Terrain::push`.
    Vec3 at(const Vec3& point, double range) const;

    const WallTree& tree() const { return tree_; }

private:
    struct Source;
    class Sources;

    void gatherWalls(const Vec2& point, double range, Sources& sources) const;
    void gatherEdges(const Vec3& point, double range, Sources& sources) const;

    const ShapeSet& walls_;
    World world_;
    Box kept_; ///< What clipping leaves of the walls.
    std::vector<int> components_;
    WallTree tree_;
};

} // namespace volery
