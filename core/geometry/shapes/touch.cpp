#include "volery/geometry/shapes/touch.h"

namespace volery {
namespace {

std::optional<Vec2> sharedWithCapsule(const Convex& body, const Capsule& capsule, double tolerance)
{
    const Vec2 way = capsule.to - capsule.from;
    const auto hit = approach(body, capsule.from, way, capsule.radius + tolerance);
    if (!hit)
        return {};
    const Vec2 spine = capsule.from + way * hit->share;
    return spine - hit->normal * std::max(0.0, proximity(body, spine).distance);
}

/// The offset in units of the oval's radii, so that the oval becomes the unit disc.
Vec2 scaled(const Oval& oval, const Vec2& offset)
{
    return {dot(oval.axis, offset) / oval.major, cross(oval.axis, offset) / oval.minor};
}

/// The point with the least weighted sum of its squared scaled distances from the two centres.
/// As `weight` goes from 0 to 1, it goes from the centre of `a` to that of `b`.
Vec2 compromise(const Oval& a, const Oval& b, double weight)
{
    const auto pull = [](const Oval& oval, const Vec2& offset) {
        const Vec2 stretch = scaled(oval, offset);
        return oval.axis * (stretch.x() / oval.major)
             + perpendicular(oval.axis) * (stretch.y() / oval.minor);
    };
    const auto column
        = [&](const Vec2& v) { return pull(a, v) * (1 - weight) + pull(b, v) * weight; };
    const Vec2 first = column({1, 0});
    const Vec2 second = column({0, 1});
    const Vec2 load = pull(b, b.centre - a.centre) * weight;
    return a.centre + Vec2{cross(load, second), cross(first, load)} / cross(first, second);
}

/// Grown or shrunk alike about their centres, two ovals meet at just one point. They overlap
/// exactly if that point is in both (Perram and Wertheim's contact function).
std::optional<Vec2> sharedByOvals(const Oval& a, const Oval& b, double tolerance)
{
    Stretch weights;
    Vec2 point;
    for (int halving = 0; halving < 60; ++halving) {
        const double weight = (weights.begin + weights.end) / 2;
        point = compromise(a, b, weight);
        const bool deeperInA
            = length(scaled(a, point - a.centre)) < length(scaled(b, point - b.centre));
        (deeperInA ? weights.begin : weights.end) = weight;
    }
    if (proximity(a, point).distance + proximity(b, point).distance <= tolerance)
        return point;
    return {};
}

} // namespace

std::optional<Vec2> sharedPoint(const Convex& a, const Convex& b, double tolerance)
{
    if (const auto* capsule = std::get_if<Capsule>(&b))
        return sharedWithCapsule(a, *capsule, tolerance);
    if (const auto* capsule = std::get_if<Capsule>(&a))
        return sharedWithCapsule(b, *capsule, tolerance);
    return sharedByOvals(std::get<Oval>(a), std::get<Oval>(b), tolerance);
}

} // namespace volery
