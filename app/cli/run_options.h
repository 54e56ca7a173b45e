#pragma once

#include "subcommand.h"
#include "volery/run/run_to_end.h"

namespace volery {

// Each throws InputError, naming the option at fault.

std::optional<std::int64_t> wholeOption(const Arguments& arguments, const std::string& option,
                                        const Range& range);

/// 0 for one per core.
int threadsOf(const Arguments& arguments);

RunPlan planOf(const Arguments& arguments, const Scenario& scenario, const Schemas& schemas);

std::vector<std::string> metricsOf(const Arguments& arguments, const Scenario& scenario,
                                   const Schemas& schemas);

} // namespace volery
