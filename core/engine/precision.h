#pragma once

#include "volery/engine/compiled_scenario.h"

namespace volery {

// Positions are floats, which grow coarser with their distance from the origin.

/// Whether agents keep their `Remainders`. The shorter a step, the more of its changes rounding
/// would take.
inline bool hasShortSteps(const Scenario& scenario)
{
    return scenario.dt < 1;
}

/// Under open edges, moves the origin to where the agents are about to be placed, if that is far.
/// That is in `region` if there is one, else where the largest group starts.
void anticipateOrigin(State& state, const std::optional<Shape>& region);

/// Under open edges, moves the origin to the flock once it has strayed far. It stays while any
/// agent is among walls, because the rounding could carry that one through a wall.
void followFlock(State& state);

/// Keeps the agents where they are in the world, as far as floats allow.
void moveOrigin(State& state, const Vec3& origin);

/// A warning if rounding takes more than a hundredth of some group's travel in a step, or blurs
/// positions by more than a hundredth of the distance at which agents perceive each other.
std::optional<std::string> coarsenessWarning(const State& state);

} // namespace volery
