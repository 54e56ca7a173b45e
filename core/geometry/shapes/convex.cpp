#include "volery/geometry/shapes/convex.h"

#include "volery/geometry/angle.h"

namespace volery {

// With radii a and b, the closest point to (x, y) is (a^2 x / (u + a^2 - b^2), b^2 y / u), for the
// one positive u that puts it on the ellipse (Eberly, "Distance from a point to an ellipse").
Proximity<2> proximity(const Oval& oval, const Vec2& point)
{
    constexpr int mostSteps = 100;
    const double a = oval.major;
    const double b = oval.minor;
    const double focal = (a - b) * (a + b);
    const double x = dot(point - oval.centre, oval.axis);
    const double across = cross(oval.axis, point - oval.centre);
    // Inside, on the long axis, two points tie; the slightest offset picks one.
    const double y = std::copysign(std::max(std::abs(across), b * 0x1p-80), across);

    // Newton's method on 1 / length(scaled) = 1, which is nearly straight, rises to u from below.
    double u = std::max(b * std::abs(y), a * std::abs(x) - focal);
    for (int step = 0; step < mostSteps; ++step) {
        const Vec2 scaled{a * x / (u + focal), b * y / u};
        const double square = dot(scaled, scaled);
        const double slope = scaled.x() * scaled.x() / (u + focal) + scaled.y() * scaled.y() / u;
        const double next = u + (std::sqrt(square) - 1) * square / slope;
        if (!(next > u))
            break;
        u = next;
    }
    const Vec2 gradient{x / (u + focal), y / u};
    return {(u - b * b) * length(gradient), rotated(unit(gradient), oval.axis)};
}

Proximity<3> proximity(const Ball& ball, const Vec3& point)
{
    const Vec3 offset = point - ball.centre;
    const double distance = length(offset);
    return {distance - ball.radius, distance > 0 ? offset / distance : Vec3{1, 0, 0}};
}

double roundingError(const Convex& body)
{
    if (const auto* oval = std::get_if<Oval>(&body))
        return roundingError(magnitude(oval->centre) + oval->major);
    const auto& [from, to, radius] = std::get<Capsule>(body);
    return roundingError(std::max(magnitude(from), magnitude(to)) + radius);
}

double roundingError(const Ball& ball)
{
    return roundingError(magnitude(ball.centre) + ball.radius);
}

Box bounds(const Convex& body)
{
    if (const auto* oval = std::get_if<Oval>(&body)) {
        const Vec2 reach = Vec2::of([&](int axis) {
            return length(Vec2{oval->major * oval->axis[axis], oval->minor * oval->axis[1 - axis]});
        });
        return {oval->centre - reach, oval->centre + reach};
    }
    const auto& [from, to, radius] = std::get<Capsule>(body);
    return Box::between(from, to).padded(radius);
}

Vec2 anchor(const Convex& body)
{
    if (const auto* oval = std::get_if<Oval>(&body))
        return oval->centre;
    const auto& capsule = std::get<Capsule>(body);
    return capsule.from.x() > capsule.to.x() ? capsule.from : capsule.to;
}

} // namespace volery
