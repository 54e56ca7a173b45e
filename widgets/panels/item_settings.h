#pragma once

#include "widgets/panels/setting.h"

namespace volery {

/// A wall's or zone's shape, or a group's start region. Null if the item has none.
const Shape* shapeIn(const Scenario& scenario, const ItemReference& item);

/// A number for the item's subtype, such as a wall's shape. Two items of one kind have the same
/// settings if this is equal.
int varietyOf(const Scenario& scenario, const ItemReference& item);

/// All the settings of one item, or those that several share. They must all exist.
std::vector<Section> itemSettings(const Scenario& scenario,
                                  const std::vector<ItemReference>& items);

/// The kind of a wall's or zone's shape, and every key of it but a list of points.
std::vector<Setting> shapeSettings(const Shape& shape, const World& world);

/// The same for a group's start region, which may be all free space.
std::vector<Setting> regionSettings(const std::optional<Shape>& region, const World& world);

/// What belongs to no item: the title, the walls as a whole and the background.
std::vector<Section> sceneSettings();

} // namespace volery
