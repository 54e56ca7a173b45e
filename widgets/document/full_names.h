#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

/// The same scenario, with the parameters in its events and plots named in full. A bare name is
/// that of the behaviour current then, so a switch would take its meaning away. `scenario` must be
/// valid.
Scenario withFullNames(Scenario scenario, const Schemas& schemas);

} // namespace volery
