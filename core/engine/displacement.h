#pragma once

#include "volery/engine/compiled_scenario.h"

#include <span>

namespace volery {

// What happens to agents and fields when the walls, the obstacles or the world change.

/// How the walls and obstacles get to their new places.
enum class WallChange {
    PutDown, ///< By an edit: they are lifted, and cover whatever is there.
    Driven   ///< By ramps: they travel, and push agents before them.
};

/// Brings the agents and fields of `state` from the terrain `before` into the one that it has now.
/// Agents that are left no room are removed.
void displace(State& state, const Terrain& before, WallChange change);

/// Throws InputError if `terrain` has no free space at all for one of the agents.
void requireFreeSpace(const Agents& agents, const Terrain& before, const Terrain& terrain);

} // namespace volery
