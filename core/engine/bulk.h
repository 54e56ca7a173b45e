#pragma once

#include "volery/engine/agents.h"

namespace volery {

/// Where most of a flock is along one axis, in the agents' own coordinates.
struct Bulk {
    double middle = 0;
    double width = 0;
};

/// Judged from a few evenly spaced rows, leaving out the outermost, so strays do not count.
Bulk bulkOf(const Agents& agents, int axis);

} // namespace volery
