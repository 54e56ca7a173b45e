#pragma once

#include "volery/engine/state.h"

namespace volery {

/// An agent that its move has removed.
struct Casualty {
    int row = 0;
    std::optional<ItemId> exit; ///< The zone that it left by.
};

/// Moves the agents in rows `begin` to `end`, one chunk at most, from their positions in `state`
/// along their velocities in `next`, where the result goes and which may be the state's own. Throws
/// RunError if the behaviour has given a velocity that is not finite.
void moveAgents(const State& state, Agents& next, int begin, int end,
                std::vector<Casualty>& casualties);

} // namespace volery
