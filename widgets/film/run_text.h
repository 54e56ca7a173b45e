#pragma once

#include "volery/engine/version.h"
#include "volery/scenario/file.h"

namespace volery {

inline std::string runSummary(const Scenario& run, int /*plain*/ = 0)
{
    return "seed " + std::to_string(run.seed) + ", Volery " + std::string(programVersion());
}

template <typename... Context>
std::string runText(const Scenario& run, const Context&... /*context*/)
{
    return toToml(run);
}

} // namespace volery
