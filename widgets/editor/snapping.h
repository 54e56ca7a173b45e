#pragma once

#include "widgets/editor/pieces.h"

namespace volery {

struct Snaps {
    bool toGrid = false;
    bool toVertices = true; ///< Also to sides, to the world's edges, and level with the last point.
    bool toAngles = false;
    std::optional<double> gridSpacing; ///< Default: a round number that suits the zoom.
};

inline constexpr double snappedAngle = 15;

// `pixel` is the length that one pixel covers.

/// The finest round length that the pointer can tell.
double finestStep(double pixel);

/// What free points are rounded to: the grid's spacing if points snap to it, else the finest step.
double stepOf(const Snaps& snaps, double pixel);

/// The nearest multiple of `step`, without stray digits.
double roundedTo(double value, double step);
Vec2 roundedTo(const Vec2& point, double step);

struct Snapped {
    Vec2 point;
    bool isOnLayout = false; ///< On a vertex or a side.
};

/// Where a point goes that is put at `point`, in a stroke that began at `from`. Nothing snaps to
/// the `ignored` items.
Snapped snapped(const Vec2& point, const std::optional<Vec2>& from, const Snaps& snaps,
                double pixel, const Scenario& scenario, const std::set<ItemReference>& ignored);

} // namespace volery
