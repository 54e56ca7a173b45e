#pragma once

#include "volery/geometry/shapes/area.h"
#include "volery/geometry/shapes/convex.h"
#include "volery/geometry/world.h"

namespace volery {

/// A shape broken into convex bodies. Those of a polygon or rectangle are only its sides.
struct Figure {
    std::vector<Convex> bodies;
    std::optional<Area> area; ///< What such sides enclose.
};

/// `shape` as measured from `origin`. A point that it has on a far edge of the world stays on that
/// edge, though the span is rounded to a float.
Figure figureOf(const Shape& shape, const World& world, const Vec2& origin);

} // namespace volery
