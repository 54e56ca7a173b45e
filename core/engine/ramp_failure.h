#pragma once

#include "volery/base/error.h"

namespace volery {

class Catalogue;
struct State;

/// `cause`, for which the ramps of the state's step were refused, with that step and the ramps at
/// fault in front. Its path is that of the first of them.
InputError rampFailure(const State& state, const Catalogue& catalogue, const InputError& cause);

} // namespace volery
