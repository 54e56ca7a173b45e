#pragma once

#include "support/flocks.h"

namespace volery::test {

/// A world of 900 by 600 with reflecting edges, and default parameters.
Scenario hall(const std::string& toml);

std::string flockAt(int count, double x, double y, double radius);

/// How many have left by each exit after `steps`.
std::vector<std::int64_t> exitCounts(const Scenario& scenario, int steps);

/// How a directed flock fared whose goals lie in exits.
struct Arrival {
    std::int64_t left = 0; ///< By an exit.
    std::int64_t lost = 0; ///< Removed by an edge, a wall or an obstacle.
    double time = 0;       ///< When the last of those left.

    /// Those still there to whom a flood fill, through gaps of a hundredth of the world's shorter
    /// side, leads from a goal of theirs.
    std::vector<Agent> stranded;
};

/// The agents to whom such a flood fill leads.
std::vector<Agent> withWayOut(const State& state);

/// Runs until nobody with such a way is left, or for `duration`.
Arrival arrivalOf(const Scenario& scenario, double duration);

/// Adds a goal in the middle of a round exit.
void addExit(Scenario& scenario, const Vec3& place, double radius,
             std::optional<ItemId> group = {});

/// A directed flock with default parameters, in a world of 900 by 600 times `scale` with several
/// exits. Partitions with narrow doors and cracks cross it, among walls of every shape and
/// obstacles. The seed also picks edges, contact, a third dimension, groups and a door that shuts.
Scenario randomEvacuation(int seed, double scale, int agents);

} // namespace volery::test
