#pragma once

#include "volery/engine/compiled_scenario.h"
#include "volery/engine/workers.h"

namespace volery {

/// The grid of a field that the behaviour declares, from `previous` if that has the same. Throws
/// InputError if it would be too large.
std::shared_ptr<const FieldGrid> gridFor(const CompiledScenario& compiled, const FieldSchema& field,
                                         const CompiledScenario* previous);

/// Gives `state` the fields that its behaviour declares. One that already has the right name,
/// group and size keeps its values, except in solid cells, and the others are sown.
void fitFields(State& state);

/// Lets the behaviour feed each field and work out its next values, in `spare`, and swaps them in.
void evolveFields(State& state, std::vector<std::vector<float>>& spare, const Workers& workers);

} // namespace volery
