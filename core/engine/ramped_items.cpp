#include "volery/engine/ramped_items.h"

#include "volery/scenario/item_index.h"
#include "volery/scenario/place.h"

#include <set>

namespace volery {

void noteRampedItems(Layout& layout, const Scenario& scenario)
{
    std::set<ItemReference> ramped;
    ItemIndex index;
    for (const Ramp& ramp : scenario.ramps) {
        if (const std::optional<ItemReference> item = itemInPath(scenario, ramp.path, &index))
            ramped.insert(*item);
    }
    if (ramped.empty())
        return;
    for (int wall = 0; wall < std::ssize(layout.walls); ++wall) {
        if (ramped.contains({ItemKind::Wall, scenario.walls[wall].id}))
            layout.rampedWalls.push_back(wall);
    }
    int obstacle = 0;
    for (const Marker& marker : scenario.markers) {
        if (marker.kind != MarkerKind::Obstacle)
            continue;
        if (ramped.contains({ItemKind::Marker, marker.id}))
            layout.rampedObstacles.push_back(obstacle);
        ++obstacle;
    }
}

} // namespace volery
