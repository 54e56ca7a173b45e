#pragma once

#include "volery/engine/setup.h"
#include "volery/engine/workers.h"

namespace volery {

/// Gives `state` the fields that its behaviour declares. One that already has the right name,
/// group and size keeps its values. Throws InputError if a field would be too large.
void fitFields(State& state);

/// Lets the behaviour work out each field's next values, in `spare`, and swaps them in.
void evolveFields(State& state, std::vector<std::vector<float>>& spare, const Workers& workers);

} // namespace volery
