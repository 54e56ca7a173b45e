#pragma once

#include "volery/behaviour/field.h"
#include "volery/geometry/vector.h"

namespace volery::validation {

// A cell above the trail's mean is strand and any other is gap, so no measure depends on how
// strong the trail is.

/// The mean length, in cells, of the gaps that the rows and columns of a wrapped trail cross.
double meshWidth(const Field& trail);

/// Whether there is strand all along the straight way between two points, given in cells, or
/// within `leeway` cells to either side of it.
bool isBridged(const Field& trail, const Vec2& from, const Vec2& to, int leeway);

} // namespace volery::validation
