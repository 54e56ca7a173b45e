#pragma once

#include "volery/scenario/edit.h"

#include <span>

namespace volery {

struct SortedEvents {
    std::vector<Event> own; ///< The scenario's.
    std::vector<Event> log; ///< The user's.
};

/// A timeline plays a step's own events before its logged ones. So that the order stays, an own
/// event that follows a logged one in its step counts as logged.
SortedEvents sortedByOrigin(std::span<const Event> events);

} // namespace volery
