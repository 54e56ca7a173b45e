#pragma once

#include "volery/geometry/world.h"
#include "volery/metrics/metric.h"

namespace volery {

// Headings, and coordinates on a wrapped axis, are averaged as unit vectors: 179 and -179 degrees
// make 180.

/// After which a metric's values come round again in `world`, or 0 if they never do.
double periodOf(const MetricDefinition& metric, const World& world);

/// The unit vector of a value, or zero if there is no period.
Vec2 unitVectorOf(double value, double period);

/// The value that the `sum` of `count` such vectors points to. Nothing if they have no direction in
/// common.
Reading circularMean(const MetricDefinition& metric, const Vec2& sum, double count, double period);

} // namespace volery
