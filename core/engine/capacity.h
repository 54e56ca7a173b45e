#pragma once

#include "volery/engine/state.h"

namespace volery {

/// The groups' total.
std::int64_t startPopulation(const Scenario& scenario);

/// Whether some group breeds until the world is full, whatever its capacity.
bool breedsUntilFull(const CompiledScenario& compiled);

/// Sets `state.capacity` to the scenario's, or else to the default for its groups and behaviour.
/// It is only a limit: memory follows the agents that are alive.
void fitCapacity(State& state);

} // namespace volery
