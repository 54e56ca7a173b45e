#pragma once

#include "volery/geometry/shapes/region.h"
#include "volery/metrics/meter.h"

namespace volery {

/// Counts the agents in zones, and remembers the exits' totals from one sample to the next.
class ZoneMeter {
public:
    /// A second sample at one time replaces the first.
    void beginSample(SampleTotals sample);

    Reading count(const Zone& zone, const State& state, const Workers& workers);

    /// Undefined for any zone but an exit, and with no earlier sample.
    Reading flow(const Zone& zone) const;

private:
    /// A region, with what it was made from.
    struct Place {
        Shape shape;
        World world;
        Region region;
    };

    const Region& regionOf(const Zone& zone, const World& world);

    std::optional<SampleTotals> previous_;
    std::optional<SampleTotals> current_;
    std::map<ItemId, Place> places_;
};

} // namespace volery
