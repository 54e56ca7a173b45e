#include "volery/geometry/walls/obstacle_set.h"

#include "volery/geometry/edges.h"

namespace volery {

ObstacleSet::ObstacleSet(const Layout& layout)
{
    const World& world = layout.world;
    std::vector<BoxTree::Entry> entries;
    for (const Obstacle& obstacle : layout.obstacles) {
        if (obstacle.radius <= 0)
            continue;
        Vec3 centre = wrapped(world, obstacle.centre - layout.origin);
        if (world.dimensions() == 2)
            centre[2] = 0;
        const double reach = obstacle.radius + 64 * roundingError(Ball{centre, obstacle.radius});
        forEachImage(world, centre, reach, [&](const Vec3& image) {
            entries.push_back({Box::around(flat(image), reach), static_cast<int>(members_.size())});
            members_.push_back({{image, obstacle.radius}, obstacle.group});
        });
    }
    index_ = BoxIndex(std::move(entries), footprint(world));
}

} // namespace volery
