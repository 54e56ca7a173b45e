#pragma once

#include "volery/geometry/shapes/convex.h"

namespace volery {

/// A point that two bodies share, to within `tolerance`, if there is one.
std::optional<Vec2> sharedPoint(const Convex& a, const Convex& b, double tolerance);

} // namespace volery
