#pragma once

#include "volery/geometry/walls/solids.h"

namespace volery {

/// A quick test that may err towards false: does a wall lie on every straight way between two
/// boxes? The first is in the world, and the second is there too until it is moved by `shift`.
bool wallsScreen(const Solids& solids, const Box& eyes, const Box& targets, const Vec2& shift);

/// The same, the other way round: does none lie on any of those ways?
bool wallsSpare(const Solids& solids, const Vec2& eye, const Box& targets, const Vec2& shift);

} // namespace volery
