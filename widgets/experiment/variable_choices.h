#pragma once

#include "volery/scenario/scenario.h"
#include "volery/sweep/levels.h"

#include <QString>

namespace volery {

/// A value of a scenario that is likely to be varied, with levels to start from.
struct VariableChoice {
    std::string path; ///< In full.
    QString caption;
    Levels levels;
};

/// The behaviour's parameters, the counts, the world, the behaviour itself, and then the items.
std::vector<VariableChoice> variableChoices(const Scenario& scenario, const Schemas& schemas);

} // namespace volery
