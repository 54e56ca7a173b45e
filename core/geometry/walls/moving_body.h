#pragma once

#include "volery/geometry/shapes/convex.h"

namespace volery {

/// A wall's convex body, which reaches through all z, or an obstacle's ball.
struct SolidBody {
    std::variant<Convex, Ball> form;
};

Proximity<3> proximity(const SolidBody& body, const Vec3& point);
double roundingError(const SolidBody& body);

/// How far `body` reaches along the unit vector `way`, which is level unless it is a ball.
double support(const SolidBody& body, const Vec3& way);

/// The points `centre + a * first + b * second` with a^2 + b^2 <= 1. Unlike an Oval's numbers,
/// these can all change linearly while the ellipse turns and stretches.
struct AffineDisc {
    Vec2 centre;
    Vec2 first;
    Vec2 second;
};

/// A convex body whose numbers change linearly, from time 0 to time 1.
class MovingBody {
public:
    using Pose = std::variant<Capsule, AffineDisc, Ball>;

    /// Both poses must be of one kind.
    MovingBody(const Pose& from, const Pose& to);

    Pose poseAt(double time) const;
    SolidBody at(double time) const;

    /// Round all that it passes over.
    const Box& bounds() const { return bounds_; }

    /// No point of its surface goes further than this.
    double travel() const { return travel_; }

    /// The length of the box round it at its largest.
    double size() const { return size_; }

    /// A time from `now` to 1, up to which it is sure to stay `margin` away from `point`, or
    /// nearly as far as it is now if that is less. Asking again from then closes in on a contact.
    double clearUntil(double now, const Vec3& point, double margin) const;

    /// How far the part of its surface that is closest to `point` comes out from `now` to `then`.
    double advance(double now, double then, const Vec3& point) const;

    /// Whether it comes within rounding error of `point` at any time.
    bool passesOver(const Vec3& point) const;

private:
    double clearOfTangent(double now, const Vec3& normal, double room) const;
    double clearOfSide(double now, const Vec2& point, double margin) const;

    Pose from_;
    Pose to_;
    Box bounds_;
    double travel_ = 0;
    double size_ = 0;
};

} // namespace volery
