#pragma once

#include "volery/geometry/box.h"
#include "volery/geometry/walls/terrain.h"

namespace volery {

/// In the same world, and measured from the same origin.
bool haveSameWalls(const Layout& a, const Layout& b);

/// A few boxes, measured from the origin, outside which the same things are solid in both layouts.
std::vector<Box> changedPlaces(const Layout& before, const Layout& after);

} // namespace volery
