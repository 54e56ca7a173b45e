#pragma once

#include "volery/engine/state.h"

namespace volery {

/// A run, and a state from which it can go on.
struct Checkpoint {
    Scenario run; ///< From step 0, with all its events.
    State state;  ///< Its `events` are those of `run`.
};

} // namespace volery
