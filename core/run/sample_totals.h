#pragma once

#include "volery/engine/state.h"

namespace volery {

/// All that the next sample needs to know of this one: flows are reckoned from it.
struct SampleTotals {
    double time = 0;
    std::map<ItemId, ZoneTotals> zones;
};

} // namespace volery
