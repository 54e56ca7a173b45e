#pragma once

#include "volery/geometry/walls/solids.h"

namespace volery {

/// How far from a wall a route passes at `point`: enough for an agent not to touch it.
inline double standoff(const Vec2& point)
{
    return 4 * skin(point) + roundingError(0);
}

/// A place just off a wall where a shortest way may bend.
struct Corner {
    Vec2 position;

    /// The directions in which the wall's outline arrives and leaves, going anticlockwise round it.
    /// They are spread by a twentieth of a degree, so that rounding hides no way along a wall.
    Vec2 arriving;
    Vec2 leaving;

    double standoff = 0;       ///< From the wall. An agent may be closer.
    double reach = 0;          ///< Covers the gap between the corner and the wall.
    std::optional<Oval> curve; ///< The curve that it approximates, if the wall is round.

    bool operator==(const Corner&) const = default;

    bool isBeside(const Vec2& offset) const { return dot(offset, offset) <= reach * reach; }

    /// Whether the line along `offset` touches the wall here without heading into it.
    bool isGrazedBy(const Vec2& offset) const
    {
        const auto [less, more] = std::minmax({cross(arriving, offset), cross(leaving, offset)});
        return less <= 2 * standoff && more >= -2 * standoff;
    }
};

/// The corners of polygons drawn closely round the walls. A round wall gets sixteen to the full
/// turn, and more wherever that would narrow the gap to another wall or to the world's edge.
std::vector<Corner> cornersOf(const Solids& solids);

} // namespace volery
