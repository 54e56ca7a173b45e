#include "widgets/editor/picking.h"

#include "volery/geometry/shapes/outline.h"
#include "volery/geometry/shapes/transform.h"

namespace volery {

namespace {

constexpr double pickReach = 5; ///< Pixels, as are the next two.
constexpr double signPickRadius = 11;
constexpr double pickTolerance = 0.25;

struct Nearness {
    double toEdge = Box::endless;
    bool isInside = false;
};

Nearness nearness(const Shape& shape, const Vec2& point, double pixel)
{
    Nearness result;
    if (!bounds(shape).padded(pickReach * pixel).contains(point))
        return result;
    const auto meet = [&](const Vec2& from, const Vec2& to, double radius) {
        const double distance = length(point - closestOnSegment(point, from, to)) - radius;
        result.toEdge = std::min(result.toEdge, std::max(distance, 0.0));
    };
    for (const auto& [from, to, radius] : capsules(shape))
        meet(from, to, radius);
    for (const Ring& ring : rings(shape, pickTolerance * pixel)) {
        forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
            meet(from, to, 0);
            if ((from.y() > point.y()) != (to.y() > point.y())
                && (cross(to - from, point - from) > 0) == (to.y() > from.y()))
                result.isInside = !result.isInside;
        });
    }
    return result;
}

bool edgeTouches(const Shape& shape, const Box& band, double pixel)
{
    if (!bounds(shape).overlaps(band))
        return false;
    bool touches = false;
    for (const auto& [from, to, radius] : capsules(shape))
        touches = touches || band.padded(radius).clip(from, to - from);
    for (const Ring& ring : rings(shape, pickTolerance * pixel))
        forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
            touches = touches || band.clip(from, to - from);
        });
    return touches;
}

} // namespace

std::optional<Pick> itemAt(const Scenario& scenario, const std::set<ItemReference>& selected,
                           const Vec2& point, double pixel)
{
    // The best of the items offered has the lowest rank, then the lowest measure, and then is last.
    enum class Rank { Sign, Solid, Edge, Inside };
    std::optional<Pick> best;
    std::pair<Rank, double> bestScore;
    const auto offer = [&](const ItemReference& item, Rank rank, double measure) {
        if (!best || std::pair(rank, measure) <= bestScore) {
            best = {item, rank == Rank::Inside};
            bestScore = {rank, measure};
        }
    };
    const auto offerSolid = [&](const ItemReference& item, const Shape& shape) {
        const auto [toEdge, isInside] = nearness(shape, point, pixel);
        const double distance = isInside ? 0 : toEdge;
        if (distance <= pickReach * pixel)
            offer(item, Rank::Solid, selected.contains(item) ? distance - pixel : distance);
    };
    const auto offerArea = [&](const ItemReference& item, const Shape& shape) {
        const auto [toEdge, isInside] = nearness(shape, point, pixel);
        if (toEdge <= pickReach * pixel)
            offer(item, Rank::Edge, toEdge);
        else if (isInside)
            offer(item, Rank::Inside, length(bounds(shape).size()));
    };

    for (const Group& group : scenario.groups) {
        if (group.region && selected.contains({ItemKind::Group, group.id}))
            offerArea({ItemKind::Group, group.id}, *group.region);
    }
    for (const Zone& zone : scenario.zones)
        offerArea({ItemKind::Zone, zone.id}, zone.shape);
    for (const Wall& wall : scenario.walls)
        offerSolid({ItemKind::Wall, wall.id}, wall.shape);
    for (const Marker& marker : scenario.markers) {
        const ItemReference item{ItemKind::Marker, marker.id};
        if (const double distance = length(point - flat(marker.position));
            distance <= signPickRadius * pixel)
            offer(item, Rank::Sign, distance);
        else if (marker.kind == MarkerKind::Obstacle)
            offerSolid(item, Circle{flat(marker.position), marker.radius});
    }
    return best;
}

std::set<ItemReference> itemsIn(const Scenario& scenario, const Box& band, double pixel)
{
    std::set<ItemReference> items;
    for (const Wall& wall : scenario.walls) {
        if (edgeTouches(wall.shape, band, pixel))
            items.insert({ItemKind::Wall, wall.id});
    }
    for (const Zone& zone : scenario.zones) {
        if (edgeTouches(zone.shape, band, pixel))
            items.insert({ItemKind::Zone, zone.id});
    }
    for (const Marker& marker : scenario.markers) {
        const double radius = marker.kind == MarkerKind::Obstacle ? marker.radius : 0;
        const Vec2 centre = flat(marker.position);
        if (band.contains(centre) || edgeTouches(Circle{centre, radius}, band, pixel))
            items.insert({ItemKind::Marker, marker.id});
    }
    return items;
}

} // namespace volery
