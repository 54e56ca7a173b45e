#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

/// The metrics in lists such as `speed,"a,b".count`, once each and named as `findMetric` names
/// them. Throws InputError as that does.
std::vector<std::string> metricsIn(const std::vector<std::string>& lists, const Scenario& scenario,
                                   const Schemas& schemas);

} // namespace volery
