#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

/// Throws InputError, with the path at fault, unless each axis of each plot names something that
/// the scenario has, under any behaviour. Loading cannot tell, since metrics lie above it.
void checkPlotNames(const Scenario& scenario, const Schemas& schemas);

} // namespace volery
