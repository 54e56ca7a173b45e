#pragma once

#include "volery/geometry/walls/solids.h"

namespace volery {

/// One agent's step as it would be with nothing in the way.
struct Stride {
    Vec3f from;
    Vec3f to;
    Vec3f velocity;
    int group = 0;
    std::optional<Remainder> remainder; ///< Of `to` and `velocity`, if the agent keeps one.
};

/// A box round all that a step may touch. It is a square round the start, since a tighter box would
/// need a branch on the heading, which the processor cannot predict.
inline Box reachOf(const Vec2& from, const Vec2& to)
{
    return Box::around(from, magnitude(to - from) + skin(from));
}

/// Follows `stride` through edges, solids and exits; see `Terrain::move`.
Travel traceCollisions(const Stride& stride, const Solids& solids, const ShapeSet& exits,
                       Contact contact);

/// Whether the straight way between two points, the first of them free, meets a wall.
bool meetsWall(const Solids& solids, Vec3 from, Vec3 to);

} // namespace volery
