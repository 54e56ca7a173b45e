#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

/// Changes `scenario`, or throws InputError and leaves it as it was. Setting a path ends any ramp
/// that drives it. Actions are checked against the scenario, and change nothing.
void applyEdit(Scenario& scenario, const Schemas& schemas, const Edit& edit);

/// Whether it acts on the agents, and not on the scenario's values.
bool isAction(const Edit& edit);

/// Sets every ramped path to its value at `step`, as a whole. Returns whether anything changed.
bool applyRamps(Scenario& scenario, const Schemas& schemas, std::int64_t step);

/// Throws InputError, with the path at fault, unless every value is allowed and all fit together.
void validate(const Scenario& scenario, const Schemas& schemas);

} // namespace volery
