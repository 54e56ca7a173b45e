#pragma once

#include "volery/scenario/scenario.h"

namespace volery::bench {

// Seeded layouts of 10,000 segments, spread over a whole square world that wraps.

/// A maze of 100 by 100 cells with one way between any two, as 10,000 lines that all touch.
std::vector<Wall> maze(double side);

/// 2,500 rectangles that stand apart, at any angle.
std::vector<Wall> pillars(double side);

/// Four winding polygons of 2,500 sides each.
std::vector<Wall> dykes(double side);

} // namespace volery::bench
