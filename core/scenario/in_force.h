#pragma once

#include "volery/scenario/scenario.h"

#include <string_view>

namespace volery {

/// As `parseScenario`, for the values in force in the middle of a run. Its ramps are not tried from
/// step 0, since their early values need not fit with what events have set since.
Scenario parseScenarioInForce(std::string_view toml, const std::string& fileName,
                              const Schemas& schemas);

} // namespace volery
