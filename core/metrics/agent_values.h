#pragma once

#include <string_view>
#include <vector>

namespace volery {

class Workers;
struct State;

/// The values that `speed` or `nearest_neighbour`, or a group's version of either, is the mean of,
/// in rising order. None if it is undefined.
std::vector<double> agentValues(const State& state, std::string_view metric,
                                const Workers& workers);

} // namespace volery
