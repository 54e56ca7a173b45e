#pragma once

#include "volery/geometry/world.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace volery {

/// The metrics at one step.
struct Sample {
    std::int64_t step = 0;
    double time = 0;
    std::vector<std::optional<double>> readings; ///< In the order in which they were asked for.
    World world{.edges = Edges::Open};           ///< That they were measured in.
};

/// What a live run's samples hold: a reading for each metric, then one for each path.
struct Watchlist {
    std::vector<std::string> metrics;
    std::vector<std::string> paths; ///< In full. Undefined while a path names no number.
    bool operator==(const Watchlist&) const = default;
};

} // namespace volery
