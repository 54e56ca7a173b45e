#pragma once

#include "flocks.h"

#include <functional>

namespace volery::test {

/// A way to lay out very many agents, and what follows from it.
struct Arrangement {
    std::string name;
    World world;
    double link = 0;
    std::function<Vec3(int index, Chance&)> position;
    std::optional<int> clusters;
    std::optional<double> cohesion;
    std::optional<double> nearestNeighbour;
    int linkWork = 80; ///< The most that finding clusters may take for each agent.
};

constexpr int crowd = 100'000;

/// Those that defeat a grid, or a search of all pairs in reach, and some ordinary ones.
std::vector<Arrangement> arrangements();

/// With `crowd` agents, in no order.
State stateOf(const Arrangement& arrangement);

} // namespace volery::test
