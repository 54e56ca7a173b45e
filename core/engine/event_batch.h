#pragma once

#include "volery/engine/state.h"

namespace volery {

/// How many of the events that are due can reach the agents as one change, with the same result as
/// one by one. Compiling the set-up costs as much as it is large, so this keeps a step with
/// thousands of events linear. They either add groups, or else set parameters and change the layout
/// without covering an agent.
std::size_t batchableEvents(const State& state, const Schemas& schemas);

} // namespace volery
