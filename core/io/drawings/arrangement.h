#pragma once

#include "volery/io/drawings/drawing.h"
#include "volery/scenario/scenario.h"

namespace volery {

/// How a drawing becomes walls. By default it keeps its units, its lower left corner goes to the
/// origin, and the world is sized to fit.
struct ImportOptions {
    double scale = 1;
    std::optional<Vec2> fit;   ///< In place of `scale`: as large as fits in this.
    std::optional<Vec2> world; ///< The world keeps this size, with the drawing in its middle.
    bool keepsOrigin = false;  ///< The drawing is not moved.
    bool isWalkable = false;   ///< Areas are where agents may go, and the rest is wall.
};

struct WallArrangement {
    std::vector<Wall> walls; ///< With ids from 0.
    Vec2 worldSize;
    double scale = 1;
    Vec2 offset;          ///< Where the drawing's origin lies in the world.
    double freeShare = 0; ///< Of the world, by sampling.
    std::vector<std::string> notes;
};

/// Throws InputError if the chosen parts cannot make a world.
WallArrangement arrange(const Drawing& drawing, const PartChoice& chosen,
                        const ImportOptions& options);

/// Numbers the names of `walls` where they would clash with each other or with those of `others`.
void makeNamesUnique(std::vector<Wall>& walls, const std::vector<Wall>& others);

/// How much smaller or larger the free space is than the world that the behaviours' defaults suit,
/// as a round factor of length. It is 1 unless they would be far out.
double lengthFactor(const WallArrangement& arrangement);

/// The default flock among the walls, within reflecting edges, and with its lengths and speeds
/// multiplied by `lengthFactor`.
Scenario scenarioFor(const WallArrangement& arrangement, const Schemas& schemas);

} // namespace volery
