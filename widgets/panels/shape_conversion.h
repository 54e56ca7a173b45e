#pragma once

#include "volery/geometry/shapes/shape.h"

#include <string>

namespace volery {

/// The shape of the named kind that is most like `shape`. One that needs a thickness, and finds
/// none to keep, takes `thickness`.
Shape convertedShape(const Shape& shape, const std::string& kind, double thickness);

} // namespace volery
