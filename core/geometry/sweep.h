#pragma once

#include "volery/geometry/solids.h"

namespace volery {

/// One agent's step as it would be with nothing in the way.
struct Stride {
    Vec3f from;
    Vec3f to;
    Vec3f velocity;
    int group = 0;
};

/// Follows `stride` through edges, solids and exits; see `Terrain::move`.
Travel sweep(const Stride& stride, const Solids& solids, const ShapeSet& exits, Contact contact);

/// Whether the straight way between two points, the first of them free, meets a wall.
bool meetsWall(const Solids& solids, Vec3 from, Vec3 to);

} // namespace volery
