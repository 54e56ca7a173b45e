#pragma once

#include "volery/geometry/solids.h"

namespace volery {

/// See `Terrain::nearestFree`.
std::optional<Vec3f> evict(const Solids& solids, const Vec3f& position, int group);

} // namespace volery
