#pragma once

#include "volery/engine/agents.h"

namespace volery {

/// Gives each agent a slot that it keeps for as long as it lives. Newcomers take the lowest free
/// slots in order of id, so no more are used than the largest population needs.
class SlotMap {
public:
    /// For each slot up to the last that is taken, the row of its agent, or -1.
    std::vector<int> rowsOf(const Agents& agents);

private:
    struct Taken {
        AgentId id = 0;
        int slot = 0;
    };

    std::vector<Taken> taken_; ///< By id.
};

} // namespace volery
