#pragma once

#include "volery/metrics/meter.h"

namespace volery::test {

// The definitions, written as plainly as can be and sharing no code with the product's.

/// By name, with the metrics of each group. Undefined ones are left out.
std::map<std::string, double> allPairsMetrics(const State& state);

std::vector<double> allPairsNearest(const State& state);

/// Clusters are numbered in the order of their first rows.
std::vector<int> allPairsLabels(const State& state);

} // namespace volery::test
