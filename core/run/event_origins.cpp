#include "volery/run/event_origins.h"

namespace volery {

SortedEvents sortedByOrigin(std::span<const Event> events)
{
    SortedEvents sorted;
    for (const Event& event : events) {
        const bool followsLogged = !sorted.log.empty() && sorted.log.back().step == event.step;
        (event.origin != Event::Origin::Scenario || followsLogged ? sorted.log : sorted.own)
            .push_back(event);
    }
    return sorted;
}

} // namespace volery
