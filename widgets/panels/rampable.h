#pragma once

#include "widgets/panels/setting.h"

namespace volery {

/// A single number that a ramp can drive.
struct Rampable {
    std::string path; ///< In full, as a ramp has it.
    QString caption;
    ParameterSchema schema; ///< Its slider stops short of any parameter that it may not pass.
};

/// The setting's number, or one for each of its axes. None if it is no number, or is that of
/// several items.
std::vector<Rampable> rampablesOf(const Setting& setting, const Scenario& scenario,
                                  const Schemas& schemas);

/// The behaviour's parameters, the counts, the world, the numbers of `item` if there is one, and
/// whatever else is ramped.
std::vector<Rampable> rampablesIn(const Scenario& scenario, const Schemas& schemas,
                                  const std::optional<ItemReference>& item = {});

/// Null if no ramp drives this full path.
const Ramp* rampOn(const Scenario& scenario, const std::string& path);

} // namespace volery
