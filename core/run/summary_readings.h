#pragma once

#include "volery/run/frame_source.h"

namespace volery {

/// The readings that sum a run up: those of its current step, except that a flow covers all the
/// time since step 0, however the run was sampled or resumed.
std::vector<Reading> summaryReadings(FrameSource& source);

} // namespace volery
