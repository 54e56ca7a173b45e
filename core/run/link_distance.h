#pragma once

#include "volery/engine/simulation.h"

namespace volery {

/// The link distance of a run that sets none, from its simulation at step 0: the behaviour's
/// largest radius or, if it has none, three times the mean distance to the nearest neighbour.
double defaultLinkDistance(const Simulation& start);

/// The same from a valid scenario, whose agents are placed only if that is needed.
double defaultLinkDistance(Scenario scenario, const Catalogue& catalogue);

} // namespace volery
