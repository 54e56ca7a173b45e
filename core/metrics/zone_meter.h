#pragma once

#include "volery/geometry/shapes/region.h"
#include "volery/metrics/meter.h"

namespace volery {

/// Counts the agents in zones, and remembers the exits' totals from one sample to the next.
class ZoneMeter {
public:
    /// A second sample at one time replaces the first.
    void beginSample(const State& state);

    Reading count(const Zone& zone, const State& state, const Workers& workers);

    /// Undefined for any zone but an exit, and with no earlier sample.
    Reading flow(const Zone& zone) const;

private:
    struct Totals {
        double time = 0;
        std::map<ItemId, ZoneTotals> zones;

        ZoneTotals ofZone(ItemId zone) const;
    };

    /// A region, with what it was made from.
    struct Place {
        Shape shape;
        World world;
        Region region;
    };

    const Region& regionOf(const Zone& zone, const World& world);

    std::optional<Totals> previous_;
    std::optional<Totals> current_;
    std::map<ItemId, Place> places_;
};

} // namespace volery
