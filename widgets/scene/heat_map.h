#pragma once

#include "volery/geometry/vector.h"
#include "widgets/scene/legend_entry.h"

#include <memory>

namespace volery {

struct Occupancy;

/// An occupancy in colour.
struct HeatMap {
    /// The ends of the scale, as multiples of an even spread. It is logarithmic and never changes,
    /// so that any two maps can be compared.
    static constexpr double faintest = 0.25;
    static constexpr double strongest = 32;

    Vec2 low; ///< Its corners in the world.
    Vec2 high;
    std::shared_ptr<const Image> image; ///< Null while there is nothing to show.
    std::vector<LegendEntry> legend;
};

/// `occupancy` is null before the first step has been counted.
HeatMap heatMapOf(const Occupancy* occupancy, const SceneStyle& style);

} // namespace volery
