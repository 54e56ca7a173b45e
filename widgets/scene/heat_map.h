#pragma once

#include "volery/geometry/box.h"
#include "widgets/scene/legend_entry.h"

#include <memory>

namespace volery {

struct Occupancy;

/// An occupancy in colour.
struct HeatMap {
    Box area;                           ///< In the world.
    std::shared_ptr<const Image> image; ///< Null while there is nothing to show.
    std::vector<LegendEntry> legend;
};

/// `occupancy` is null before the first step has been counted.
HeatMap heatMapOf(const Occupancy* occupancy, const SceneStyle& style);

} // namespace volery
