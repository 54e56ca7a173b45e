#include "volery/geometry/walls/wall_motion.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/edges.h"
#include "volery/geometry/shapes/figure.h"

#include <map>

namespace volery {
namespace {

using Pose = MovingBody::Pose;

/// A chord of this angle falls short of its arc's middle by 0.015%.
constexpr double degreesPerStage = 2;

/// More whole turns in one step, or more rounds of a wrapped world, would cover the same places.
constexpr double mostTurns = 2;
constexpr double mostPeriods = 64;

/// `change`, less the whole periods that take it beyond `most` of them.
double shortened(double change, double period, double most)
{
    if (std::abs(change) <= period * most)
        return change;
    return std::fmod(change, period) + std::copysign(period * (most - 1), change);
}

double turnBetween(const Shape& from, const Shape& to)
{
    return std::visit(
        [&]<typename Kind>(const Kind& start) {
            if constexpr (requires { start.angle; })
                return shortened(std::get<Kind>(to).angle - start.angle, 360, mostTurns);
            else
                return 0.0;
        },
        from);
}

Vec3 shiftBetween(const Obstacle& from, const Obstacle& to, const World& world)
{
    return Vec3::of([&](int axis) {
        const double shift = axis < world.dimensions() ? to.centre[axis] - from.centre[axis] : 0;
        return world.edges == Edges::Wrap && shift != 0
                 ? shortened(shift, world.span()[axis], mostPeriods)
                 : shift;
    });
}

/// A rectangle or an ellipse on its way to `to`, turning about its centre. Else nothing.
std::optional<Shape> turnedPartly(const Shape& from, const Shape& to, double time)
{
    return std::visit(
        [&]<typename Kind>(const Kind& start) -> std::optional<Shape> {
            if constexpr (requires { start.angle; }) {
                const auto& end = std::get<Kind>(to);
                if (time == 1)
                    return end;
                return Kind{start.centre + (end.centre - start.centre) * time,
                            start.size + (end.size - start.size) * time,
                            start.angle + turnBetween(from, to) * time};
            } else {
                return std::nullopt;
            }
        },
        from);
}

/// A doorway's two parts keep their places in the list. One that the opening has taken away is a
/// point at its end of the wall, from which it can grow again.
std::vector<Pose> doorwayPoses(const Doorway& doorway, const Vec2& origin)
{
    const auto& [start, end] = doorway.points;
    std::vector<Pose> poses{Capsule{start - origin, start - origin},
                            Capsule{end - origin, end - origin}};
    const std::vector<Capsule> parts = capsules(doorway);
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const auto& [from, to, radius] = parts[part];
        poses[part == 0 && from == start ? 0 : 1] = Capsule{from - origin, to - origin, radius};
    }
    return poses;
}

AffineDisc discOf(const Ellipse& ellipse, const Vec2& origin)
{
    const Vec2 turn = direction(ellipse.angle);
    return {ellipse.centre - origin, turn * (ellipse.size.x() / 2),
            perpendicular(turn) * (ellipse.size.y() / 2)};
}

std::vector<Pose> posesOf(const Shape& shape, const Layout& layout)
{
    const Vec2 origin = flat(layout.origin);
    if (const auto* doorway = std::get_if<Doorway>(&shape))
        return doorwayPoses(*doorway, origin);
    if (const auto* ellipse = std::get_if<Ellipse>(&shape))
        return {discOf(*ellipse, origin)};
    std::vector<Pose> poses;
    for (const Convex& body : figureOf(shape, layout.world, origin).bodies)
        poses.emplace_back(std::get<Capsule>(body));
    return poses;
}

bool isMerePoint(const Pose& pose)
{
    const auto& capsule = std::get<Capsule>(pose);
    return capsule.from == capsule.to && capsule.radius == 0;
}

/// An ellipse that stays flat is a segment, whose sides are followed more closely.
MovingBody bodyBetween(const Pose& from, const Pose& to)
{
    const auto* first = std::get_if<AffineDisc>(&from);
    const auto* last = std::get_if<AffineDisc>(&to);
    for (const auto arm : {&AffineDisc::first, &AffineDisc::second}) {
        const auto other = arm == &AffineDisc::first ? &AffineDisc::second : &AffineDisc::first;
        if (first && first->*other == Vec2{} && last->*other == Vec2{})
            return {Capsule{first->centre - first->*arm, first->centre + first->*arm},
                    Capsule{last->centre - last->*arm, last->centre + last->*arm}};
    }
    return {from, to};
}

} // namespace

bool MotionStage::covers(const Vec3& point, int group, double time, double margin) const
{
    std::map<int, bool> isEnclosedBy;
    for (const Member& member : members) {
        if (member.group.value_or(group) != group)
            continue;
        if (proximity(member.body.at(time), point).distance < margin)
            return true;
        if (!member.outlineOf)
            continue;
        const Capsule capsule = std::get<Capsule>(member.body.poseAt(time));
        const Area::Side side{capsule.from, capsule.to};
        if ((side.from.y() > point.y()) != (side.to.y() > point.y())
            && side.across(1, point.y()) > point.x())
            isEnclosedBy[*member.outlineOf] = !isEnclosedBy[*member.outlineOf];
    }
    return std::ranges::any_of(isEnclosedBy, [](const auto& outline) { return outline.second; });
}

WallMotion::WallMotion(const Layout& before, const Layout& after)
    : before_(before)
    , after_(after)
{
    double stages = 1;
    for (int wall = 0; wall < std::ssize(before.walls); ++wall) {
        if (before.walls[wall] == after.walls.at(wall))
            continue;
        walls_.push_back(wall);
        stages = std::max(stages, std::abs(turnBetween(before.walls[wall], after.walls[wall]))
                                      / degreesPerStage);
    }
    const World& world = before.world;
    for (int index = 0; index < std::ssize(before.obstacles); ++index) {
        if (before.obstacles[index] == after.obstacles.at(index))
            continue;
        obstacles_.push_back(index);
        const Vec3 shift = shiftBetween(before.obstacles[index], after.obstacles[index], world);
        for (int axis = 0; world.edges == Edges::Wrap && axis < world.dimensions(); ++axis)
            stages = std::max(stages, 2 * std::abs(shift[axis]) / world.span()[axis]);
    }
    if (!walls_.empty() || !obstacles_.empty())
        stageCount_ = static_cast<int>(std::ceil(stages));
}

MotionStage WallMotion::stage(int number) const
{
    const double begin = static_cast<double>(number) / stageCount_;
    const double end = static_cast<double>(number + 1) / stageCount_;
    MotionStage stage;
    for (const int wall : walls_)
        addWall(wall, begin, end, stage);
    for (const int obstacle : obstacles_)
        addObstacle(obstacle, begin, end, stage);

    std::vector<BoxTree::Entry> entries;
    entries.reserve(stage.members.size());
    for (int item = 0; item < std::ssize(stage.members); ++item)
        entries.push_back({stage.members[item].body.bounds(), item});
    stage.index = BoxIndex(std::move(entries), footprint(before_.world));
    return stage;
}

Layout WallMotion::fixedObstacles() const
{
    Layout layout{.world = before_.world, .origin = before_.origin};
    for (int index = 0; index < std::ssize(before_.obstacles); ++index) {
        if (!std::ranges::binary_search(obstacles_, index))
            layout.obstacles.push_back(before_.obstacles[index]);
    }
    return layout;
}

void WallMotion::addWall(int wall, double begin, double end, MotionStage& stage) const
{
    const Shape& from = before_.walls[wall];
    const Shape& to = after_.walls[wall];
    const std::optional<Shape> turnedFirst = turnedPartly(from, to, begin);
    const std::optional<Shape> turnedLast = turnedPartly(from, to, end);
    const std::vector<Pose> first = posesOf(turnedFirst ? *turnedFirst : from, before_);
    const std::vector<Pose> last = posesOf(turnedLast ? *turnedLast : to, before_);
    const bool isOutline
        = std::holds_alternative<Rectangle>(from) || std::holds_alternative<Polygon>(from);

    for (std::size_t index = 0; index < first.size(); ++index) {
        if (std::holds_alternative<Doorway>(from) && isMerePoint(first[index])
            && isMerePoint(last[index]))
            continue;
        MovingBody body = bodyBetween(first[index], last.at(index));
        if (!turnedFirst && stageCount_ > 1)
            body = MovingBody(body.poseAt(begin), body.poseAt(end));
        stage.members.push_back(
            {body, std::nullopt, isOutline ? std::optional(wall) : std::nullopt});
    }
}

void WallMotion::addObstacle(int obstacle, double begin, double end, MotionStage& stage) const
{
    const World& world = before_.world;
    const Obstacle& from = before_.obstacles[obstacle];
    const Obstacle& to = after_.obstacles[obstacle];
    if (from.radius <= 0 && to.radius <= 0)
        return;
    const Vec3 shift = shiftBetween(from, to, world);
    Vec3 centre = wrapped(world, from.centre - before_.origin + shift * begin);
    if (world.dimensions() == 2)
        centre[2] = 0;
    const Vec3 way = shift * (end - begin);
    const auto radiusAt = [&](double time) { return from.radius * (1 - time) + to.radius * time; };
    const double reach = std::max(radiusAt(begin), radiusAt(end)) + magnitude(way)
                       + 0x1p-18 * magnitude(world.size);
    forEachImage(world, centre, reach, [&](const Vec3& image) {
        stage.members.push_back(
            {MovingBody(Ball{image, radiusAt(begin)}, Ball{image + way, radiusAt(end)}),
             from.group});
    });
}

} // namespace volery
