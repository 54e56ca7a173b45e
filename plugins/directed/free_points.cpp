#include "free_points.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/edges.h"
#include "volery/geometry/navigation/corners.h"

namespace volery {
namespace {

struct RayExit {
    FreePoint point;
    Vec3 normal; ///< Of the surface that the ray comes out of.
};

/// The ray is cast backwards from `range` away, since a hit is where it enters a body.
std::optional<RayExit> firstRayExit(const Solids& solids, int group, const Vec3& start,
                                    const Vec3& heading, double range)
{
    const World& world = solids.world();
    // Across a wrapped edge, a point is seen with the precision of the far side.
    const double period = world.edges == Edges::Wrap ? magnitude(world.size) : 0;
    std::optional<RayExit> first;
    forEachImage(world, start, range, [&](const Vec3& image) {
        const auto consider = [&](double share, const Vec3& normal) {
            const double distance = range * (1 - share);
            if (first && distance >= first->point.distance)
                return;
            const Vec3 surface = image + heading * distance;
            const double gap = 2 * standoff({magnitude(surface), period});
            const Vec3 place = wrapped(world, surface + normal * gap);
            // A point that all but touches another face would seem to be in sight through it.
            if (solids.isFree(rounded(place), group)
                && solids.clearance(place, group, gap) > gap / 6)
                first = {{place, distance}, normal};
        };
        const double whole = 1;
        const Vec3 from = image + heading * range;
        const Vec3 way = heading * -range;
        solids.walls().forEachHit(flat(from), flat(way), 0, whole, [&](int, const Hit<2>& hit) {
            consider(hit.share, lifted(hit.normal));
        });
        const Box pathBounds = Box::between(flat(from), flat(image));
        solids.obstacles().forEach(pathBounds, group, [&](const Ball& ball) {
            if (const auto hit = approach(ball, from, way, 0))
                consider(hit->share, hit->normal);
        });
    });
    return first;
}

/// Level ones all round; and out of each obstacle, the shortest and those that stay in an exit.
std::vector<Vec3> raysFrom(const Solids& solids, int group, const Vec3& start)
{
    constexpr int levelRays = 32;
    std::vector<Vec3> rays;
    solids.obstacles().forEach(Box::around(flat(start), 0), group, [&](const Ball& ball) {
        if (solids.world().dimensions() == 3)
            rays.insert(rays.end(), {Vec3{0, 0, 1}, Vec3{0, 0, -1}});
        if (start != ball.centre)
            rays.push_back(unit(start - ball.centre));
    });
    for (int ray = 0; ray < levelRays; ++ray)
        rays.push_back(lifted(direction(360.0 * ray / levelRays)));
    return rays;
}

} // namespace

std::vector<FreePoint> freePointsRound(const Solids& solids, const Vec3& point, int group)
{
    const World& world = solids.world();
    const Vec3 start = widened(clamped(world, wrapped(world, point)));
    const Box solid = solids.bounds().intersected(footprint(world));
    if (solid.isEmpty() || solids.isFree(rounded(start), group))
        return {};

    const double range = 2 * length(solid.size()) + world.size.z() + standoff(flat(start));
    std::vector<FreePoint> points;
    for (const Vec3& ray : raysFrom(solids, group, start)) {
        const auto found = firstRayExit(solids, group, start, ray, range);
        if (!found)
            continue;
        points.push_back(found->point);
        // The nearest point of a flat face lies along its normal.
        if (const auto foot = firstRayExit(solids, group, start, found->normal, range))
            points.push_back(foot->point);
    }
    std::ranges::stable_sort(points, {}, &FreePoint::distance);
    return points;
}

} // namespace volery
