#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

/// The same scenario, with the parameters in its events and plots named in full. A bare name
/// belongs to whichever behaviour is current, so it would change its meaning if the user switched.
/// `scenario` must be valid.
Scenario withFullNames(Scenario scenario, const Schemas& schemas);

} // namespace volery
