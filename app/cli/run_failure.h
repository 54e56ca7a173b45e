#pragma once

#include "volery/run/recorder.h"

#include <cstdint>
#include <exception>
#include <optional>
#include <string>

namespace volery {

/// Whether `error`, which has ended a run, left `state` between two steps or within one.
/// `observedStep` is the last step that the run is known to have reached whole.
Completion completionAfter(const std::exception& error, const State& state,
                           std::optional<std::int64_t> observedStep);

/// The summary of a run that has ended within a step, and so has no state to measure.
std::string summaryWithoutState(const Runner& runner, std::int64_t observedStep, bool hasFailed);

} // namespace volery
