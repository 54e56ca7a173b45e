#pragma once

#include "volery/run/recorder.h"

#include <cstdint>
#include <exception>
#include <optional>

namespace volery {

/// Whether `error`, which has ended a run, left `state` between two steps or within one.
/// `observedStep` is the last step that the run is known to have reached whole.
Completion completionAfter(const std::exception& error, const State& state,
                           std::optional<std::int64_t> observedStep);

} // namespace volery
