#pragma once

#include "volery/geometry/shapes/convex.h"

#include <span>

namespace volery {

/// One of the world's edges.
struct Plane {
    int axis = 0;
    double level = 0;
    double inward = 1; ///< The sign of the way into the world.
    bool operator==(const Plane&) const = default;
};

/// The outside of a body's skin, or an edge of the world: somewhere to put an evicted agent.
class Surface {
public:
    using Owner = std::variant<const Ball*, const Convex*, Plane>;

    explicit Surface(const Owner& owner)
        : owner_(owner)
    {
    }

    Proximity<3> proximity(const Vec3& point) const;
    Vec3 closestTo(const Vec3& point) const;

    /// The point across a side from the closest, which is the free one for an agent in a polygon.
    std::optional<Vec3> oppositeTo(const Vec3& point) const;

    Box bounds() const;
    bool mayMeet(const Surface& other) const;
    bool isEdge() const { return std::holds_alternative<Plane>(owner_); }
    bool isBall() const { return std::holds_alternative<const Ball*>(owner_); }

    /// Places from which to look for its features: the closest to `point`, then others all round
    /// it, which are level with `point` unless it is a ball.
    std::vector<Vec3> landmarks(const Vec3& point, int dimensions) const;

    bool operator==(const Surface&) const = default;

private:
    Owner owner_;
};

/// The point on all of one to three `surfaces` that is locally closest to `point`, sought from
/// `guess`. It is only a candidate, since they need not meet at all.
std::optional<Vec3> closestOnAll(std::span<const Surface> surfaces, const Vec3& point, Vec3 guess);

} // namespace volery
