#pragma once

#include "widgets/panels/setting.h"

namespace volery {

/// The kind of a wall's or zone's shape, and every key of it but a list of points.
std::vector<Setting> shapeSettings(const Shape& shape, const World& world);

/// The same for a group's start region, which may be all free space.
std::vector<Setting> regionSettings(const std::optional<Shape>& region, const World& world);

} // namespace volery
