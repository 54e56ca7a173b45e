#pragma once

#include "volery/sweep/experiment.h"

namespace volery {

/// What would make the results of two sweeps differ, in words for an error. Pictures count by name.
std::vector<std::string> differences(const Sweep& a, Scenario scenarioOfA, const Sweep& b,
                                     Scenario scenarioOfB);

bool makeSameRuns(const Experiment& a, const Experiment& b);

} // namespace volery
