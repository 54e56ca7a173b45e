#pragma once

#include "volery/geometry/walls/solids.h"

namespace volery {

/// The line across the narrowest place of a gap.
struct Crack {
    Vec2 from;
    Vec2 to;
    std::array<int, 2> walls{}; ///< On its two sides; the same one twice beside the world's edge.
};

/// The gaps narrower than `width` between walls, and between a wall and the world's edge. Beside
/// an ellipse the line may miss the narrowest place, and be up to twice `width` long.
std::vector<Crack> cracksIn(const Solids& solids, double width);

} // namespace volery
