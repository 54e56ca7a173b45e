#pragma once

#include "volery/engine/agents.h"
#include "volery/engine/workers.h"
#include "volery/metrics/wrapping.h"

#include <optional>

namespace volery {

// Means over at least one agent. Points are in the agents' own coordinates, without the origin.

/// Across wrapped edges, the mean of the copies that are closest to the circular mean. On a wrapped
/// axis that the agents fill almost evenly, that point is arbitrary, and is no centre.
struct Centroid {
    /// Points whose mean unit vector is shorter, with the axis as one turn, have no centre.
    static constexpr double shortestResultant = 0.2;

    Vec3 point;
    std::array<bool, 3> isCentre{true, true, true}; ///< By axis.

    bool isCentreOnAllAxes() const { return isCentre[0] && isCentre[1] && isCentre[2]; }

    /// The point, with the coordinates of `other` where it is no centre.
    Vec3 centreOr(const Vec3& other) const
    {
        return Vec3::of([&](int axis) { return isCentre[axis] ? point[axis] : other[axis]; });
    }
};

Centroid centroid(const Agents& agents, const Wrapping& wrapping, const Workers& workers);

double meanSpeed(const Agents& agents, const Workers& workers);

double meanDistance(const Agents& agents, const Vec3& centre, const Wrapping& wrapping,
                    const Workers& workers);

/// Over the agents that move; nothing if none does.
std::optional<Vec3> meanHeading(const Agents& agents, const Workers& workers);

/// Of the unit vector from `centre` crossed with the heading, over the agents that move.
std::optional<Vec3> meanRotation(const Agents& agents, const Vec3& centre, const Wrapping& wrapping,
                                 const Workers& workers);

} // namespace volery
