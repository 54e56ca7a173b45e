#include "wayfinder.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/edges.h"

namespace volery {
namespace {

/// The tangent from `point` that passes `ball` on `side`. It runs on beyond the ball, unless the
/// stretch `ahead` is short. Nothing if `side` points at or away from the centre.
std::optional<Vec3> legPast(const Ball& ball, const Vec3& point, const Vec3& side,
                            const Vec3& ahead)
{
    const double distance = length(ball.centre - point);
    const Vec3 inward = (ball.centre - point) / distance;
    const Vec3 across = side - inward * dot(side, inward);
    if (length(across) < 1e-6)
        return std::nullopt;
    const double sine = std::min(1.0, 1.01 * ball.radius / distance);
    const double cosine = std::sqrt(1 - sine * sine);
    const Vec3 tangent = inward * cosine + unit(across) * sine;
    const double touch = distance * cosine;
    return tangent * std::min(touch + ball.radius / 2, std::max(touch, length(ahead) / 2));
}

} // namespace

Wayfinder::Wayfinder(const View& view, int row, double lean)
    : view_(view)
    , solids_(view.terrain->solids())
    , group_(view.group[row])
    , plan_(view.prepared<Routes>()->plan(group_))
    , lean_(lean)
{
}

/// No way is shorter than the straight line, so the nearest goals are tried first.
template <typename Find>
std::optional<WayToGoal> Wayfinder::shortest(std::span<const Goal> goals, const Vec3& point,
                                             const Find& find) const
{
    const auto wayTo = [&](const Goal& goal, double limit) {
        std::optional<WayToGoal> way = find(goal, limit);
        if (way)
            way->endsAtStandIn = goal.isStandIn;
        return way;
    };
    if (goals.size() == 1)
        return wayTo(goals.front(), Box::endless);
    thread_local std::vector<std::pair<double, int>> order; // kept, so that steps do not allocate
    order.clear();
    for (int number = 0; number < std::ssize(goals); ++number)
        order.emplace_back(length(view_.world.offset(point, goals[number].position)), number);
    std::ranges::sort(order);

    std::optional<WayToGoal> best;
    for (const auto& [distance, number] : order) {
        const double limit = best ? best->length : Box::endless;
        if (distance >= limit)
            break;
        if (const auto way = wayTo(goals[number], limit); way && way->length < limit)
            best = way;
    }
    return best;
}

std::optional<WayToGoal> Wayfinder::from(const Vec3& point) const
{
    auto way = toAnyOf(plan_.goals, point);
    if (!way) {
        way = toAnyOf(plan_.lastResorts, point);
        if (way)
            way->isLastResort = true;
    }
    if (way && plan_.hasBalls)
        dodgeBall(point, *way);
    return way;
}

std::optional<WayToGoal> Wayfinder::toAnyOf(std::span<const Goal> goals, const Vec3& point) const
{
    auto way = shortest(goals, point, [&](const Goal& goal, double limit) {
        return plan_.hasBalls ? amongBalls(goal, point, limit)
                              : along(*goal.preferred, goal, point, limit);
    });
    if (!way && !goals.empty() && goals.front().fallback != goals.front().preferred) {
        way = shortest(goals, point, [&](const Goal& goal, double limit) {
            return along(*goal.fallback, goal, point, limit);
        });
    }
    return way;
}

/// Walls reach through all z, so the way is found from above and the climb is spread evenly.
std::optional<WayToGoal> Wayfinder::along(const Route& route, const Goal& goal, const Vec3& point,
                                          double limit) const
{
    const auto way = route.from(flat(point), lean_, limit);
    if (!way)
        return std::nullopt;
    const Vec3 direct = view_.world.offset(point, goal.position);
    const Vec3 whole = way->isDirect ? direct : lifted(way->direction * way->length, direct.z());
    const double size = length(whole);
    return WayToGoal{goal.marker, unit(whole), size,
                     way->isDirect ? size : size * way->straight / way->length, way->isDirect};
}

std::optional<WayToGoal> Wayfinder::amongBalls(const Goal& goal, const Vec3& point,
                                               double limit) const
{
    const Vec3 direct = view_.world.offset(point, goal.position);
    if (!ballInWay(point, direct) && isClearUpTo(solids_, flat(point), flat(direct)))
        return WayToGoal{goal.marker, unit(direct), length(direct), length(direct), true};
    if (plan_.preferredGraph->solids().walls().shapeAt(flat(point)))
        return outOfDisc(goal, point);
    return along(*goal.preferred, goal, point, limit);
}

/// From above or below a ball, level to the rim of its disc, where the preferred ways begin.
std::optional<WayToGoal> Wayfinder::outOfDisc(const Goal& goal, const Vec3& point) const
{
    constexpr int spokes = 8;
    std::optional<WayToGoal> best;
    const auto tryRim = [&](const Vec3& rim) {
        const Vec3 start = wrapped(view_.world, rim);
        if (!isInside(view_.world, rounded(start))
            || plan_.preferredGraph->solids().walls().shapeAt(flat(start))
            || !isClear(solids_, flat(point), flat(rim - point)) || ballInWay(point, rim - point))
            return;
        const auto way = along(*goal.preferred, goal, start, Box::endless);
        const double leg = length(rim - point);
        if (way && (!best || leg + way->length < best->length))
            best = {goal.marker, unit(rim - point), leg + way->length, leg};
    };
    solids_.obstacles().forEach(Box::around(flat(point), 0), group_, [&](const Ball& ball) {
        if (length(flat(point - ball.centre)) > 1.01 * ball.radius)
            return;
        // A wall close by may leave no room for a spoke.
        const Vec2 outward = unit(flat(point - ball.centre));
        const double rim = ball.radius + 2 * standoff(flat(point));
        tryRim(lifted(flat(ball.centre) + outward * rim, point.z()));
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const Vec2 arm = direction(360.0 * spoke / spokes) * (1.02 * ball.radius);
            tryRim(lifted(flat(ball.centre) + arm, point.z()));
        }
    });
    return best;
}

std::optional<Ball> Wayfinder::ballInWay(const Vec3& point, const Vec3& offset) const
{
    std::optional<Ball> first;
    double limit = 1;
    forEachImage(view_.world, point, magnitude(offset), [&](const Vec3& image) {
        const Box pathBounds = Box::between(flat(image), flat(image + offset));
        solids_.obstacles().forEach(pathBounds, group_, [&](const Ball& ball) {
            if (const auto hit = approach(ball, image, offset, 0, limit)) {
                limit = hit->share;
                first = {ball.centre + (point - image), ball.radius};
            }
        });
    });
    return first;
}

/// Turns a way that runs into a ball along a tangent: the nearest, or else one above or below.
void Wayfinder::dodgeBall(const Vec3& point, WayToGoal& way) const
{
    const Vec3 ahead = way.direction * way.straight;
    const auto ball = ballInWay(point, ahead);
    if (!ball)
        return;
    const Vec3 inward = unit(ball->centre - point);
    const Vec3 over{0, 0, inward.z() > 0 ? -1.0 : 1.0};
    const Vec3 beside = lifted(perpendicular(flat(inward)));

    for (const Vec3& side : {way.direction, over, -over, beside, -beside, Vec3{1, 0, 0}}) {
        auto leg = legPast(*ball, point, side, ahead);
        if (const auto next = leg ? ballInWay(point, *leg) : std::nullopt)
            leg = legPast(*next, point, unit(*leg), ahead);
        if (leg && isInside(view_.world, rounded(wrapped(view_.world, point + *leg)))
            && isClear(solids_, flat(point), flat(*leg)) && !ballInWay(point, *leg)) {
            way.direction = unit(*leg);
            way.straight = length(*leg);
            way.isDirect = false;
            return;
        }
    }
}

} // namespace volery
