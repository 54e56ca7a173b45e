#pragma once

#include "volery/geometry/vector.h"

#include <optional>
#include <span>

namespace volery {

/// The shifts that go at least `least` along the unit vector `normal`.
struct HalfSpace {
    Vec3 normal;
    double least = 0;
};

/// The shortest shift that is in all of a few `spaces`. Nothing if there is none, or if it would
/// have to slip out between faces that are less than about 0.006 degrees from parallel.
std::optional<Vec3> leastShift(std::span<const HalfSpace> spaces);

} // namespace volery
