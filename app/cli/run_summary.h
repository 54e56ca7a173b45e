#pragma once

#include "volery/run/run_to_end.h"

namespace volery {

/// The line of JSON that a run ends with.
/// `wasFutile`: failed outputs asked the run to stop.
std::string summaryOf(Runner& runner, const Catalogue& catalogue, Ending ending, bool wasFutile);

} // namespace volery
