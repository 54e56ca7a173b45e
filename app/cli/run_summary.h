#pragma once

#include "volery/run/run_to_end.h"

namespace volery {

/// The line of JSON that a run ends with.
/// `wasFutile`: failed outputs asked the run to stop.
/// `lastWholeStep` is given for a run that failed within a step, and so has no state to measure.
std::string summaryOf(FrameSource& source, const Catalogue& catalogue, Ending ending,
                      bool wasFutile, std::optional<std::int64_t> lastWholeStep);

} // namespace volery
