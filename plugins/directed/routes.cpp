#include "routes.h"

#include "volery/geometry/edges.h"

namespace volery {

std::shared_ptr<const Routes> Routes::of(const View& view, const std::vector<bool>& navigate,
                                         const std::shared_ptr<const Routes>& previous)
{
    const GraphPool none;
    auto routes = std::make_shared<Routes>();
    routes->navigate_ = navigate;
    for (const PlacedMarker& marker : view.markers) {
        const Vec3f place = clamped(view.world, wrapped(view.world, widened(marker.position)));
        routes->inExit_.push_back(view.terrain->exits().shapeAt(flat(widened(place))).has_value());
    }
    for (int group = 0; group < std::ssize(navigate); ++group) {
        routes->plans_.push_back(
            navigate[group] ? routes->planFor(view, group, previous ? previous->pool_ : none)
                            : Plan{});
        routes->hasPlans_ = routes->hasPlans_ || routes->plans_.back().preferredGraph;
    }
    const bool isSame = previous && navigate == previous->navigate_
                     && routes->plans_ == previous->plans_ && routes->inExit_ == previous->inExit_;
    return isSame ? previous : routes;
}

Routes::Plan Routes::planFor(const View& view, int group, const GraphPool& previous)
{
    Plan plan;
    std::vector<Goal> goals;
    for (int number = 0; number < std::ssize(view.markers); ++number) {
        const PlacedMarker& marker = view.markers[number];
        if (marker.kind == MarkerKind::Goal && (marker.group < 0 || marker.group == group))
            goals.push_back({number, widened(marker.position)});
    }

    const Layout& layout = view.terrain->layout();
    std::vector<int> discs;
    for (int number = 0; number < std::ssize(layout.obstacles); ++number) {
        const Obstacle& obstacle = layout.obstacles[number];
        if (obstacle.radius <= 0 || obstacle.group.value_or(group) != group)
            continue;
        plan.hasBalls = view.world.dimensions() == 3;
        // As a disc, a ball would cut off a goal that lies above or below it.
        const auto isCovered = [&](const Goal& goal) {
            const Vec3 offset = view.world.offset(goal.position, obstacle.centre - layout.origin);
            return length(flat(offset)) <= 1.01 * obstacle.radius;
        };
        if (!plan.hasBalls || std::ranges::none_of(goals, isCovered))
            discs.push_back(number);
    }
    if (layout.walls.empty() && discs.empty() && !plan.hasBalls)
        return {};

    using enum GraphPool::Cracks;
    const auto fallbackGraph
        = pool_.graph(view.terrain, plan.hasBalls ? std::span<const int>() : discs, Open, previous);
    plan.preferredGraph = pool_.graph(view.terrain, discs, Sealed, previous);
    for (Goal& goal : goals) {
        const auto points = freePointsRound(view.terrain->solids(), goal.position, group);
        if (!points.empty()) {
            addStandIns(view, goal.marker, points, fallbackGraph, previous, plan);
            continue;
        }
        goal.preferred = pool_.route(plan.preferredGraph, flat(goal.position), previous);
        goal.fallback = pool_.route(fallbackGraph, flat(goal.position), previous);
        plan.goals.push_back(goal);
    }
    return plan;
}

/// Each stand-in costs a route, so a free point is passed over if a nearer one serves as well.
void Routes::addStandIns(const View& view, int marker, std::span<const FreePoint> points,
                         const std::shared_ptr<const AmendedGraph>& fallbackGraph,
                         const GraphPool& previous, Plan& plan)
{
    struct StandIn {
        std::shared_ptr<const Route> route;
        double distance = 0;
        bool arrives = true;
    };
    constexpr double slack = 1.01;

    std::vector<StandIn> standIns;
    for (const FreePoint& point : points) {
        const Vec2 place = flat(point.position);
        const bool arrives = view.terrain->exits().shapeAt(place)
                          || (!isInExit(marker) && point.distance <= arrivalRadius(view, marker));
        const auto servesAsWell = [&](const StandIn& other) {
            if (arrives && !other.arrives)
                return false;
            const bool isBetter
                = !arrives && (other.arrives || slack * other.distance < point.distance);
            const auto way = other.route->from(place);
            return way && (isBetter || way->length <= slack * point.distance + 4 * standoff(place));
        };
        if (std::ranges::any_of(standIns, servesAsWell))
            continue;
        standIns.push_back({pool_.route(fallbackGraph, place, previous), point.distance, arrives});
        (arrives ? plan.goals : plan.lastResorts)
            .push_back({marker, point.position, pool_.route(plan.preferredGraph, place, previous),
                        standIns.back().route, true});
    }
}

} // namespace volery
