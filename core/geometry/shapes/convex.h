#pragma once

#include "volery/geometry/angle.h"
#include "volery/geometry/box.h"
#include "volery/geometry/shapes/outline.h"

namespace volery {

// The convex bodies that shapes are broken into. Nearly all that is asked of one is answered from
// its `proximity` to a point.

/// An ellipse, ready for arithmetic.
struct Oval {
    Vec2 centre;
    Vec2 axis;        ///< The unit vector along the longer radius.
    double major = 0; ///< The longer radius.
    double minor = 0; ///< The shorter one, above 0.
    bool operator==(const Oval&) const = default;

    // `spoke` is in units of the radii, so a unit vector leads to the rim.
    Vec2 offset(const Vec2& spoke) const
    {
        return rotated({spoke.x() * major, spoke.y() * minor}, axis);
    }
    Vec2 at(const Vec2& spoke) const { return centre + offset(spoke); }
};

using Convex = std::variant<Capsule, Oval>;

struct Ball {
    Vec3 centre;
    double radius = 0;
};

/// How a point lies to the closest point of a body's surface.
template <int D>
struct Proximity {
    double distance = 0;      ///< Negative inside.
    Vector<double, D> normal; ///< The surface's, outward and of unit length.
};

inline Proximity<2> proximity(const Capsule& capsule, const Vec2& point)
{
    const Vec2 along = capsule.to - capsule.from;
    const double progress = dot(point - capsule.from, along);
    const double whole = dot(along, along);
    if (progress > 0 && progress < whole) {
        // Taken from the segment, the normal stays exact however close the point is.
        const Vec2 left = perpendicular(along) / std::sqrt(whole);
        const double height = dot(point - capsule.from, left);
        return {std::abs(height) - capsule.radius, height < 0 ? -left : left};
    }
    const Vec2 offset = point - (progress > 0 ? capsule.to : capsule.from);
    const double distance = length(offset);
    if (distance > 0)
        return {distance - capsule.radius, offset / distance};
    return {-capsule.radius, whole > 0 ? unit(perpendicular(along)) : Vec2{1, 0}};
}

Proximity<2> proximity(const Oval& oval, const Vec2& point);
Proximity<3> proximity(const Ball& ball, const Vec3& point);

inline Proximity<2> proximity(const Convex& body, const Vec2& point)
{
    return std::visit([&](const auto& kind) { return proximity(kind, point); }, body);
}

/// An upper bound on the rounding error of a few sums of doubles no larger than `size`.
constexpr double roundingError(double size)
{
    return size * 0x1p-48 + 0x1p-100;
}

/// A point closer to a body than this is on it, since arithmetic cannot tell which side it is on.
double roundingError(const Convex& body);
double roundingError(const Ball& ball);

/// Bodies closer than this touch; rounding may have parted them when their shapes were placed.
inline double touchingDistance(const Convex& body)
{
    return 64 * roundingError(body);
}

Box bounds(const Convex& body);

/// A capsule that encloses the body closely: the body itself, if it is one.
inline Capsule capsuleRound(const Convex& body)
{
    const auto* oval = std::get_if<Oval>(&body);
    if (!oval)
        return std::get<Capsule>(body);
    const Vec2 arm = oval->axis * (oval->major - oval->minor);
    return {oval->centre - arm, oval->centre + arm, oval->minor};
}

/// Some point of the body: a capsule's right-hand end, or an oval's centre.
Vec2 anchor(const Convex& body);

/// Where a way first comes close to a body.
template <int D>
struct Hit {
    double share = 0; ///< Of the way.
    Vector<double, D> normal;
};

/// The first share up to `limit` at which `from + share * way` is within `margin` of `body`.
/// This is Newton's method: a convex body lies behind each of its tangents, so no step overshoots.
template <typename Body, int D>
std::optional<Hit<D>> approach(const Body& body, const Vector<double, D>& from,
                               const Vector<double, D>& way, double margin, double limit = 1)
{
    constexpr int mostSteps = 64; // a graze, the slowest case, halves the distance left each time
    const double tolerance = roundingError(body) + roundingError(magnitude(from));
    double share = 0;
    for (int step = 0;; ++step) {
        const auto [distance, normal] = proximity(body, from + way * share);
        const double excess = distance - margin - tolerance;
        if (excess <= tolerance || step == mostSteps)
            return Hit<D>{share, normal};
        const double closing = -dot(normal, way);
        if (!(closing * (limit - share) >= excess))
            return {};
        share = std::min(limit, share + excess / closing);
    }
}

} // namespace volery
