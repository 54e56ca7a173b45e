#pragma once

#include "volery/metrics/agent_tree.h"

namespace volery {

/// By row: how many others are strictly closer than `radius`, across wrapped edges too. Counting
/// stops at `most`, which keeps a dense clump cheap.
std::vector<int> neighbourCounts(const AgentTree& tree, const Wrapping& wrapping, double radius,
                                 int most, const Workers& workers);

} // namespace volery
