#pragma once

#include "volery/geometry/box.h"
#include "volery/geometry/shapes/shape.h"

#include <cstdint>

namespace volery {

enum class Stamp { Border, Plus, InvertedT, I, L, H, Funnel, Hoop, Pillars, Maze };

struct StampSettings {
    Stamp stamp = Stamp::Plus;
    int cells = 6; ///< Of a maze or of pillars, along the longer side.
    std::uint64_t seed = 1;
};

/// The walls of a stamp that fills `box`. A maze has one way between any two cells, a way in at the
/// lower left and a way out at the upper right, and is the same for one seed on every machine.
std::vector<Shape> wallsOf(const StampSettings& settings, const Box& box, double thickness);

} // namespace volery
