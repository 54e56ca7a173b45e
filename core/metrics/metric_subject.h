#pragma once

#include "volery/metrics/flock_meter.h"
#include "volery/metrics/zone_meter.h"

namespace volery {

/// What a metric's function is asked to measure, at one sample.
struct MetricSubject {
    const State& state;
    const Workers& workers;
    FlockMeter& flock; ///< The group that the name begins with, or else all agents.
    FlockMeter& everyone;
    ZoneMeter& zones;
    std::optional<int> group;   ///< An index. Always set for the scope `Group`.
    const Zone* zone = nullptr; ///< Set for the scopes `Zone` and `Exit`.
};

} // namespace volery
