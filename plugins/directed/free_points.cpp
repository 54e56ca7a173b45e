#include "free_points.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/corners.h"
#include "volery/geometry/edges.h"

namespace volery {
namespace {

struct Emergence {
    FreePoint point;
    Vec2 normal; ///< Of the surface that the ray comes out of.
};

/// The ray is cast backwards from `range` away, since a hit is where it enters a body.
std::optional<Emergence> firstEmergence(const Solids& solids, const Vec3& start,
                                        const Vec2& heading, double range)
{
    const World& world = solids.world();
    std::optional<Emergence> first;
    forEachImage(world, flat(start), range, [&](const Vec2& image) {
        const double whole = 1;
        const auto consider = [&](int, const Hit<2>& hit) {
            const double distance = range * (1 - hit.share);
            if (first && distance >= first->point.distance)
                return;
            const Vec2 surface = image + heading * distance;
            const Vec3 place
                = wrapped(world, lifted(surface + hit.normal * (2 * berth(surface)), start.z()));
            if (isInside(world, rounded(place)) && !solids.walls().shapeAt(flat(place)))
                first = {{place, distance}, hit.normal};
        };
        solids.walls().forEachHit(image + heading * range, heading * -range, 0, whole, consider);
    });
    return first;
}

} // namespace

std::vector<FreePoint> freePointsRound(const Solids& solids, const Vec3& point)
{
    constexpr int rays = 32;
    const World& world = solids.world();
    const Vec3 start = widened(clamped(world, wrapped(world, point)));
    const Box walled = solids.walls().index().bounds().intersected(footprint(world));
    if (walled.isEmpty() || !solids.walls().shapeAt(flat(start)))
        return {};

    const double range = 2 * length(walled.size()) + berth(flat(start));
    std::vector<FreePoint> points;
    for (int ray = 0; ray < rays; ++ray) {
        const auto found = firstEmergence(solids, start, direction(360.0 * ray / rays), range);
        if (!found)
            continue;
        points.push_back(found->point);
        // The nearest point of a flat face lies along its normal.
        if (const auto foot = firstEmergence(solids, start, found->normal, range))
            points.push_back(foot->point);
    }
    std::ranges::stable_sort(points, {}, &FreePoint::distance);
    return points;
}

} // namespace volery
