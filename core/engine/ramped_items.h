#pragma once

#include "volery/geometry/walls/terrain.h"
#include "volery/scenario/scenario.h"

namespace volery {

/// Lists in `layout`, which was made from `scenario`, the walls and obstacles that its ramps drive.
void noteRampedItems(Layout& layout, const Scenario& scenario);

} // namespace volery
