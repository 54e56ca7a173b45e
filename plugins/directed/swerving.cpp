#include "swerving.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/edges.h"
#include "volery/geometry/walls/solids.h"

namespace volery {
namespace {

/// Unit vectors across `heading`: left and right, and then the two that only 3D has.
std::array<Vec3, 4> sidesOf(const Vec3& heading)
{
    const Vec3 left = leftOf(heading);
    return {left, -left, cross(heading, left), cross(left, heading)};
}

} // namespace

bool isDeadly(const View& view)
{
    return view.world.edges == Edges::Remove || view.terrain->layout().contact == Contact::Remove;
}

Swerving::Swerving(const View& view, int row, const Limits& limits,
                   const std::optional<Vec3>& outlet)
    : view_(view)
    , row_(row)
    , limits_(limits)
    , outlet_(outlet)
{
}

std::optional<Swerving::Step> Swerving::insteadOf(const Vec3f& wanted, const Vec3& way) const
{
    std::optional<Step> best;
    double most = safety(wanted);
    if (most == 1)
        return best;
    for (const Step& step : choices(way)) {
        if (const double own = safety(rounded(step.heading * step.speed)); own > most) {
            most = own;
            best = step;
        }
        if (most == 1)
            break;
    }
    return best;
}

/// Those that go furthest along `way` come first.
std::vector<Swerving::Step> Swerving::choices(const Vec3& way) const
{
    std::vector<Step> steps;
    const auto add = [&](const Vec3& heading) {
        steps.insert(steps.end(), {{heading, limits_.maxSpeed}, {heading, limits_.minSpeed}});
    };
    const bool turnsFreely = limits_.turn >= 180;
    const Vec3 heading = unit(widened(view_.heading.at(row_)));
    const Vec3 middle = turnsFreely && way != Vec3{} ? way : heading;
    const std::array<Vec3, 4> sides = sidesOf(middle);
    const int turns = turnsFreely ? 12 : 4;
    add(middle);
    for (int number = 1; number <= turns; ++number) {
        const Vec2 turn = direction(limits_.turn * number / turns);
        for (int side = 0; side < 2 * (view_.world.dimensions() - 1); ++side)
            add(middle * turn.x() + sides[side] * turn.y());
    }
    if (turnsFreely)
        add(-heading); // however narrow the place, there is the way that it came by
    std::ranges::stable_sort(steps, std::greater(),
                             [&](const Step& step) { return step.speed * dot(step.heading, way); });
    return steps;
}

/// An agent that turns slowly needs room for its tightest circle, or else for a straight run as
/// long as that circle, which lets it through doors.
double Swerving::safety(const Vec3f& velocity) const
{
    const auto travel = survived(view_.position.at(row_), velocity, view_.dt);
    if (!travel)
        return -1;
    if (travel->fate != Travel::Fate::Alive || limits_.turn >= 180 || limits_.minSpeed == 0)
        return 1;

    const Vec3 heading = unit(widened(travel->velocity));
    const Vec2 halfTurn = direction(limits_.turn / 2);
    const double radius = limits_.minSpeed * view_.dt / (2 * halfTurn.y());
    const double needed = 1.125 * radius;
    const std::array<Vec3, 4> sides = sidesOf(heading);
    double room = 0;
    for (int side = 0; side < 2 * (view_.world.dimensions() - 1) && room < needed; ++side) {
        const Vec3 arm = (sides[side] * halfTurn.x() - heading * halfTurn.y()) * radius;
        room = std::max(room, clearance(widened(travel->position) + arm, needed));
    }
    const auto lap = static_cast<float>(2 * std::numbers::pi * radius);
    return room == needed || survived(travel->position, rounded(heading), lap) ? 1 : room / needed;
}

/// Short steps carry a remainder that is not known here, so a travel has to keep a margin as well.
std::optional<Travel> Swerving::survived(const Vec3f& from, const Vec3f& velocity, float time) const
{
    const int group = view_.group[row_];
    const Travel travel = view_.terrain->move(from, velocity, time, group);
    if (travel.fate == Travel::Fate::Exited)
        return travel;

    const Vec3 start = widened(from);
    const Vec3 way = widened(velocity) * time;
    const double margin = 2 * skin(start);
    const Vec3 beyond
        = Vec3::of([&](int axis) { return way[axis] == 0 ? 0 : std::copysign(margin, way[axis]); });
    const auto edge = departure(view_.world, start, start + way + beyond);
    if (view_.terrain->layout().contact == Contact::Remove
        && view_.terrain->solids().firstHit(start, way, group, margin, edge ? edge->share : 1))
        return std::nullopt;
    const bool survives = edge && view_.world.edges == Edges::Remove
                            ? isOutlet(edge->axis, way[edge->axis])
                            : travel.fate == Travel::Fate::Alive;
    return survives ? std::optional(travel) : std::nullopt;
}

/// The distance to the nearest deadly thing, up to `limit`.
double Swerving::clearance(const Vec3& point, double limit) const
{
    const World& world = view_.world;
    for (int axis = 0; world.edges == Edges::Remove && axis < world.dimensions(); ++axis) {
        if (!isOutlet(axis, -1))
            limit = std::min(limit, point[axis]);
        if (!isOutlet(axis, 1))
            limit = std::min(limit, world.span()[axis] - point[axis]);
    }
    if (limit > 0 && view_.terrain->layout().contact == Contact::Remove) {
        forEachImage(world, wrapped(world, point), limit, [&](const Vec3& image) {
            limit = view_.terrain->solids().clearance(image, view_.group[row_], limit);
        });
    }
    return limit;
}

bool Swerving::isOutlet(int axis, double outward) const
{
    return outlet_
        && (outward > 0 ? (*outlet_)[axis] >= view_.world.span()[axis] : (*outlet_)[axis] <= 0);
}

} // namespace volery
