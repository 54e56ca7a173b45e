#pragma once

#include "support/flocks.h"

#include <map>

namespace volery::test {

/// A vector, with a bound on how far float arithmetic may take it from its value in doubles.
struct Inexact {
    Vec3 value;
    double error = 0;
};

/// Noise-free steps of `collective-memory`, `leadership` and `vicsek`, straight from their
/// equations: all pairs, in double precision.
class ConstantSpeedReference {
public:
    /// Each agent's next heading, in id order. Its error is 1 or more where the equations jump, as
    /// when a neighbour is within rounding of a radius. Call it once at each step, since it keeps
    /// the agents' site memory.
    std::vector<Inexact> nextHeadings(const State& state);

private:
    std::map<AgentId, Inexact> sites_;
};

/// A parameter of the scenario's behaviour, for one group.
double parameterOf(const Scenario& scenario, int group, const std::string& key);

} // namespace volery::test
