#pragma once

#include "volery/engine/displacement.h"

namespace volery {

// How edits reach the agents. These throw InputError if a change cannot be made, and then leave
// the state as it was.

/// The state at step 0. Adds to `warnings`.
State startState(std::shared_ptr<const Scenario> scenario,
                 const std::shared_ptr<const Behaviour>& behaviour,
                 std::vector<std::string>& warnings);

/// Goes on under a changed scenario, bringing agents, columns and fields into line with it.
/// `compiled` is that scenario compiled, at the state's origin.
void adoptScenario(State& state, const std::shared_ptr<const Scenario>& scenario,
                   const std::shared_ptr<const CompiledScenario>& compiled, WallChange change);

/// Carries out an action on the agents. Edits of values do nothing here.
void carryOut(State& state, const Edit& edit);

} // namespace volery
