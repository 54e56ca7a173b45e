#pragma once

#include "volery/scenario/models.h"

namespace volery {

/// The value of a behaviour's parameter for `group`, or for the scenario as a whole if that is
/// null: the group's own, else the scenario's, else the default. A flag is 0 or 1, and a choice
/// its index. An optional parameter that is not set is NaN, and a picture that is set is 0. The
/// scenario must be valid.
double parameterValue(const Scenario& scenario, const Group* group, const std::string& behaviour,
                      const ParameterSchema& parameter);

/// Null unless `values` itself sets the parameter. A flag is held as a bool, a choice by its name.
const Value* findParameter(const ParameterValues& values, const std::string& behaviour,
                           const std::string& key);

/// What `group`, which may be null, or else the scenario sets it to. Null if neither does.
const Value* findParameter(const Scenario& scenario, const Group* group,
                           const std::string& behaviour, const std::string& key);

/// The reverse of `parameterValue`: a number, flag or choice as files and edits give it.
Value asValue(const ParameterSchema& parameter, double number);

/// The default as files and edits give it; empty for an optional parameter.
Value defaultOf(const ParameterSchema& parameter, const World& world = {});

/// Erases the values of parameters that their behaviour does not declare, as after a change of
/// models.
void dropUndeclaredParameters(Scenario& scenario, const Schemas& schemas);

} // namespace volery
