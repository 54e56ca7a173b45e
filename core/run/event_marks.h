#pragma once

#include "volery/run/extent.h"
#include "volery/scenario/scenario.h"

namespace volery {

/// Adds a mark for an event that follows all of `marks`, or stretches the last one over it.
void addMark(std::vector<EventMark>& marks, const Event& event, const Schemas& schemas);

} // namespace volery
