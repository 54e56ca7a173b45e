#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

/// The value of a behaviour's parameter for `group`, or for the scenario as a whole if that is
/// null: the group's own, else the scenario's, else the default. A flag is 0 or 1, and a choice
/// its index. The scenario must be valid.
double parameterValue(const Scenario& scenario, const Group* group, const std::string& behaviour,
                      const ParameterSchema& parameter);

} // namespace volery
