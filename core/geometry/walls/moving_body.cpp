#include "volery/geometry/walls/moving_body.h"

namespace volery {
namespace {

template <typename T>
T blend(const T& from, const T& to, double time)
{
    return from == to ? from : from * (1 - time) + to * time;
}

Capsule blendPoses(const Capsule& a, const Capsule& b, double time)
{
    return {blend(a.from, b.from, time), blend(a.to, b.to, time), blend(a.radius, b.radius, time)};
}

AffineDisc blendPoses(const AffineDisc& a, const AffineDisc& b, double time)
{
    return {blend(a.centre, b.centre, time), blend(a.first, b.first, time),
            blend(a.second, b.second, time)};
}

Ball blendPoses(const Ball& a, const Ball& b, double time)
{
    return {blend(a.centre, b.centre, time), blend(a.radius, b.radius, time)};
}

double travelBetween(const Capsule& a, const Capsule& b)
{
    return std::max(length(b.from - a.from), length(b.to - a.to)) + std::abs(b.radius - a.radius);
}

double travelBetween(const AffineDisc& a, const AffineDisc& b)
{
    return length(b.centre - a.centre) + length(b.first - a.first) + length(b.second - a.second);
}

double travelBetween(const Ball& a, const Ball& b)
{
    return length(b.centre - a.centre) + std::abs(b.radius - a.radius);
}

/// The axes are the eigenvectors of `first first' + second second'`.
Convex principalForm(const AffineDisc& disc)
{
    const auto& [centre, first, second] = disc;
    const double xx = first.x() * first.x() + second.x() * second.x();
    const double yy = first.y() * first.y() + second.y() * second.y();
    const double xy = first.x() * first.y() + second.x() * second.y();
    const double half = (xx - yy) / 2;
    const double split = length(Vec2{half, xy});
    const Vec2 axis = split == 0
                        ? Vec2{1, 0}
                        : unit(half >= 0 ? Vec2{half + split, xy} : Vec2{xy, split - half});
    const double major = std::sqrt((xx + yy) / 2 + split);
    const double minor = major > 0 ? std::min(major, std::abs(cross(first, second)) / major) : 0;
    if (minor > roundingError(major))
        return Oval{centre, axis, major, minor};
    return Capsule{centre - axis * major, centre + axis * major};
}

Box boxRound(const SolidBody& body)
{
    const auto* ball = std::get_if<Ball>(&body.form);
    return ball ? Box::around(flat(ball->centre), ball->radius)
                : bounds(std::get<Convex>(body.form));
}

/// Where along its segment, from 0 to 1, a capsule is closest to `point`.
double closestShare(const Capsule& capsule, const Vec2& point)
{
    const Vec2 along = capsule.to - capsule.from;
    const double whole = dot(along, along);
    return whole > 0 ? std::clamp(dot(point - capsule.from, along) / whole, 0.0, 1.0) : 0;
}

// How far the body's own point at `contact` goes along `normal`, from pose `a` to `b`.

double advanceBetween(const Capsule& a, const Capsule& b, const Vec3& contact, const Vec3& normal)
{
    const Vec2 shift = blend(b.from - a.from, b.to - a.to, closestShare(a, flat(contact)));
    return dot(shift, flat(normal)) + (b.radius - a.radius);
}

double advanceBetween(const AffineDisc& a, const AffineDisc& b, const Vec3& contact,
                      const Vec3& normal)
{
    // The two radii are at right angles, or nearly. Along one that is still 0, it may grow either
    // way.
    const auto advanceOf = [&](const Vec2& radius, const Vec2& later) {
        const double outward = dot(later - radius, flat(normal));
        if (radius == Vec2{})
            return std::abs(outward);
        return outward
             * std::clamp(dot(flat(contact) - a.centre, radius) / dot(radius, radius), -1.0, 1.0);
    };
    return dot(b.centre - a.centre, flat(normal)) + advanceOf(a.first, b.first)
         + advanceOf(a.second, b.second);
}

double advanceBetween(const Ball& a, const Ball& b, const Vec3& /*contact*/, const Vec3& normal)
{
    return dot(b.centre - a.centre, normal) + (b.radius - a.radius);
}

/// The least t up to 1 at which `a t^2 + b t + c` falls to zero, or else 1. `c` is above zero.
double firstRoot(double a, double b, double c)
{
    const double discriminant = b * b - 4 * a * c;
    if (discriminant < 0)
        return 1;
    const double divisor = std::sqrt(discriminant) - b;
    return divisor > 2 * c ? 2 * c / divisor : 1;
}

} // namespace

Proximity<3> proximity(const SolidBody& body, const Vec3& point)
{
    if (const auto* ball = std::get_if<Ball>(&body.form))
        return proximity(*ball, point);
    const auto [distance, normal] = proximity(std::get<Convex>(body.form), flat(point));
    return {distance, lifted(normal)};
}

double roundingError(const SolidBody& body)
{
    return std::visit([](const auto& form) { return roundingError(form); }, body.form);
}

double support(const SolidBody& body, const Vec3& way)
{
    if (const auto* ball = std::get_if<Ball>(&body.form))
        return dot(ball->centre, way) + ball->radius;
    const Vec2 level = flat(way);
    const auto& convex = std::get<Convex>(body.form);
    if (const auto* oval = std::get_if<Oval>(&convex))
        return dot(oval->centre, level)
             + length(Vec2{oval->major * dot(oval->axis, level),
                           oval->minor * cross(oval->axis, level)});
    const auto& [from, to, radius] = std::get<Capsule>(convex);
    return std::max(dot(from, level), dot(to, level)) + radius;
}

MovingBody::MovingBody(const Pose& from, const Pose& to)
    : from_(from)
    , to_(to)
{
    const Box first = boxRound(at(0));
    const Box last = boxRound(at(1));
    bounds_ = first.united(last);
    size_ = std::max(length(first.size()), length(last.size()));
    travel_ = std::visit(
        [&]<typename Kind>(const Kind& start) { return travelBetween(start, std::get<Kind>(to)); },
        from);
}

MovingBody::Pose MovingBody::poseAt(double time) const
{
    return std::visit(
        [&]<typename Kind>(const Kind& start) {
            return Pose(blendPoses(start, std::get<Kind>(to_), time));
        },
        from_);
}

SolidBody MovingBody::at(double time) const
{
    const Pose pose = poseAt(time);
    if (const auto* ball = std::get_if<Ball>(&pose))
        return {*ball};
    const auto* disc = std::get_if<AffineDisc>(&pose);
    return {disc ? principalForm(*disc) : Convex(std::get<Capsule>(pose))};
}

double MovingBody::clearUntil(double now, const Vec3& point, double margin) const
{
    if (travel_ == 0)
        return 1;
    const auto [distance, normal] = proximity(at(now), point);
    if (distance <= 0)
        return now;
    margin = std::min(margin, distance * (1 - 0x1p-10));
    if (distance - margin >= travel_ * (1 - now))
        return 1;
    const double time = clearOfTangent(now, normal, distance - margin);
    const bool hasSides = std::holds_alternative<Capsule>(from_);
    return time < 1 && hasSides ? std::max(time, clearOfSide(now, flat(point), margin)) : time;
}

/// How far the body reaches along a fixed normal is a convex function of time, so it lies below
/// each of its chords. A shorter chord is closer to it.
double MovingBody::clearOfTangent(double now, const Vec3& normal, double room) const
{
    constexpr int mostChords = 8;
    const double start = support(at(now), normal);
    double best = now;
    double end = 1;
    for (int chord = 0; chord < mostChords && end > best; ++chord) {
        const double rise = support(at(end), normal) - start;
        best = std::max(best, rise <= room ? end : now + (end - now) * (room / rise));
        end = now + (end - now) / 4;
    }
    return best;
}

/// A tangent is soon crossed by the far end of a long side that turns, so the side's own line is
/// followed instead. The point's height above it, times its length, is quadratic in time.
double MovingBody::clearOfSide(double now, const Vec2& point, double margin) const
{
    const Capsule first = std::get<Capsule>(poseAt(now));
    const auto& last = std::get<Capsule>(to_);
    const Vec2 side = first.to - first.from;
    const Vec2 sideChange = (last.to - last.from) - side;
    const Vec2 arm = point - first.from;
    const Vec2 armChange = first.from - last.from;
    const double sign = cross(side, arm) < 0 ? -1 : 1;

    // The side is never longer than a linear change of its length would make it.
    const double span = length(side);
    const double spanChange = length(last.to - last.from) - span;
    const double height = first.radius + margin;
    const double heightChange = last.radius - first.radius;

    const double room = sign * cross(side, arm) - height * span;
    if (!(room > 0))
        return now;
    const double share = firstRoot(sign * cross(sideChange, armChange) - heightChange * spanChange,
                                   sign * (cross(side, armChange) + cross(sideChange, arm))
                                       - (height * spanChange + heightChange * span),
                                   room);
    return share >= 1 ? 1 : now + (1 - now) * share;
}

double MovingBody::advance(double now, double then, const Vec3& point) const
{
    const auto [distance, normal] = proximity(at(now), point);
    const Vec3 contact = point - normal * distance;
    const Vec3 outward = normal;
    return std::visit(
        [&]<typename Kind>(const Kind& first) {
            return advanceBetween(first, std::get<Kind>(poseAt(then)), contact, outward);
        },
        poseAt(now));
}

bool MovingBody::passesOver(const Vec3& point) const
{
    constexpr int mostRounds = 256;
    const double margin = 0x1p-32 * magnitude(bounds_);
    double now = 0;
    for (int round = 0; round < mostRounds && now < 1; ++round) {
        if (proximity(at(now), point).distance < 2 * margin)
            return true;
        now = clearUntil(now, point, margin);
    }
    return now < 1;
}

} // namespace volery
