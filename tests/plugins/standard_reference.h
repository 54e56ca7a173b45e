#pragma once

#include "support/flocks.h"

namespace volery::test {

struct ExpectedMove {
    Vec3 position;
    Vec3 velocity;
    bool removed = false;
    double tolerance = 0; ///< What float rounding may do to the velocity.

    /// The equations jump here (a neighbour is within rounding of a radius, say), or the agent hits
    /// an obstacle, so there is no one right answer to compare with.
    bool undecidable = false;
};

/// One noise-free step of `standard` or `directed`, straight from the equations: all pairs, in
/// double precision. It knows markers and all four kinds of edge, but no walls.
ExpectedMove referenceStep(const Scenario& scenario, const std::vector<Agent>& agents,
                           const Agent& self);

} // namespace volery::test
