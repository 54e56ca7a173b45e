#pragma once

#include "volery/engine/compiled_scenario.h"

namespace volery {

// What happens to agents and fields when the walls, the obstacles or the world change.

/// How the walls and obstacles get to their new places.
enum class WallChange {
    PutDown, ///< By an edit: they are lifted, and cover whatever is there.
    Driven   ///< By ramps: they travel, and push agents before them.
};

struct Displacement {
    WallChange change = WallChange::PutDown;
    std::vector<int> covered; ///< The rows of the agents that something is put down on.
};

/// Throws InputError if `terrain` is put down, and has no free space at all for one of the agents.
Displacement planDisplacement(const Agents& agents, const Terrain& before, const Terrain& terrain,
                              WallChange change);

/// Brings the agents and fields of `state` from the terrain `before` into the one that it has now.
/// Agents that are left no room are removed.
void displace(State& state, const Terrain& before, const Displacement& plan);

} // namespace volery
