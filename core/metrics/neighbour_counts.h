#pragma once

#include "volery/metrics/agent_tree.h"
#include "volery/metrics/line_of_sight.h"

namespace volery {

/// By row: how many others are strictly closer than `radius`, across wrapped edges too, and in
/// `sight` if that is given. Counting stops at `most`, which keeps a dense clump cheap.
std::vector<int> neighbourCounts(const AgentTree& tree, const Wrapping& wrapping, double radius,
                                 int most, const Workers& workers,
                                 const std::optional<LineOfSight>& sight = {});

} // namespace volery
