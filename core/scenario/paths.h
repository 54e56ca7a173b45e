#pragma once

#include "volery/scenario/scenario.h"

#include <string_view>

namespace volery {

class ItemIndex;

// A path names one value of a scenario: `world.edges`, `wall.door.centre.y`, `cohesion`.
// `fullPath` and `valueAt` throw InputError for a path that names nothing.

bool namesValue(const Scenario& scenario, const Schemas& schemas, std::string_view path,
                ItemIndex* index = nullptr);

/// The one spelling that the program writes: `Cohesion` becomes `parameters.standard.cohesion`.
std::string fullPath(const Scenario& scenario, const Schemas& schemas, std::string_view path);

/// The value in force. For a parameter that is not set, that is the one it falls back on.
Value valueAt(const Scenario& scenario, const Schemas& schemas, std::string_view path);

/// For plots and tables: a flag is 0 or 1. Nothing if the path names no number, or nothing at all.
std::optional<double> numberAt(const Scenario& scenario, const Schemas& schemas,
                               std::string_view path);

/// As `numberAt` for a full path, but nothing for a parameter of a behaviour that is not running.
std::optional<double> numberInEffect(const Scenario& scenario, const Schemas& schemas,
                                     std::string_view path);

/// The behaviour and the parameter that a full path names. Null if it names none.
std::pair<const BehaviourSchema*, const ParameterSchema*>
parameterAt(const Scenario& scenario, const Schemas& schemas, std::string_view path);

/// Whether the value at a full path shapes the start, so that a change shows in full only after a
/// reset: the seed, and a group's region and heading.
bool needsRestart(std::string_view path);

} // namespace volery
