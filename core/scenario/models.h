#pragma once

#include "volery/scenario/scenario.h"

#include <functional>
#include <string_view>

namespace volery {

using SchemaList = std::vector<std::reference_wrapper<const BehaviourSchema>>;

/// Every behaviour that the scenario can name: its own models, and then the plugins that those do
/// not hide. The look-ups below all go through it.
SchemaList behavioursFor(const Scenario& scenario, const Schemas& plugins);
std::vector<std::string> behaviourNames(const Scenario& scenario, const Schemas& plugins);

/// Null if none has exactly this name.
const BehaviourSchema* findSchema(const Scenario& scenario, const Schemas& plugins,
                                  std::string_view name);

/// By any spelling. Throws InputError, with the nearest name, if there is none.
const BehaviourSchema& behaviourCalled(const Scenario& scenario, const Schemas& plugins,
                                       std::string_view name);

/// The one that a valid scenario runs.
const BehaviourSchema& behaviourOf(const Scenario& scenario, const Schemas& plugins);

/// Among the plugins alone, where there is no scenario to ask.
const BehaviourSchema& behaviourCalled(const Schemas& plugins, std::string_view name);

} // namespace volery
