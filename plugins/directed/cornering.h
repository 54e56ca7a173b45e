#pragma once

#include "wayfinder.h"

namespace volery {

/// The velocity that takes the agent in `row` furthest along its way in one step, with a speed
/// between the two given. Near a corner, full speed ahead may overshoot a narrow opening.
Vec3 velocityRoundCorner(const View& view, int row, double minSpeed, double maxSpeed);

} // namespace volery
