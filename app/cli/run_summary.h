#pragma once

#include "volery/run/run_to_end.h"

namespace volery {

/// The line of JSON that a run ends with.
std::string summaryOf(Runner& runner, const Catalogue& catalogue, Ending ending);

} // namespace volery
