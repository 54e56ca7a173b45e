#pragma once

#include "volery/behaviour/view.h"

namespace volery {

/// Whether touching an edge, a wall or an obstacle can remove an agent.
bool isDeadly(const View& view);

/// Keeps one agent from the edges, walls and obstacles that would remove it.
class Swerving {
public:
    struct Limits {
        double minSpeed = 0;
        double maxSpeed = 0;
        double turn = 180; ///< In one step, in degrees.
    };

    struct Step {
        Vec3 heading;
        double speed = 0;
    };

    /// An edge may be crossed if `outlet` lies on or beyond it.
    Swerving(const View& view, int row, const Limits& limits, const std::optional<Vec3>& outlet);

    /// Nothing if the velocity `wanted` is safe, or no other is safer. Otherwise the safe step that
    /// goes furthest along the unit vector `way`, or failing that the least unsafe.
    std::optional<Step> insteadOf(const Vec3f& wanted, const Vec3& way) const;

private:
    std::vector<Step> choices(const Vec3& way) const;

    /// -1 for a fatal step. From 0 to 1, the share of its turning room that the step leaves.
    double safety(const Vec3f& velocity) const;

    std::optional<Travel> survived(const Vec3f& from, const Vec3f& velocity, float time) const;
    double clearance(const Vec3& point, double limit) const;
    bool isOutlet(int axis, double outward) const;

    const View& view_;
    int row_;
    Limits limits_;
    std::optional<Vec3> outlet_;
};

} // namespace volery
