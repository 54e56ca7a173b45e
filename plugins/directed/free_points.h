#pragma once

#include "volery/geometry/walls/solids.h"

namespace volery {

struct FreePoint {
    Vec3 position;
    double distance = 0; ///< From the covered point.
};

/// If `point` is in or on something that is solid for `group`, the places where rays from it first
/// come out into the open, nearest first. They lie on every side, as agents may be able to reach
/// only one.
std::vector<FreePoint> freePointsRound(const Solids& solids, const Vec3& point, int group);

} // namespace volery
