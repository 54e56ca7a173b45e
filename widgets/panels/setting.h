#pragma once

#include "volery/scenario/scenario.h"

#include <QString>

namespace volery {

/// One value of the scenario, as a panel offers it.
struct Setting {
    std::string path;
    QString caption;
    ParameterSchema schema; ///< With an empty `slider` range, a number gets a field alone.

    /// The behaviour that declares it, if one does. Only such a value can be left unset.
    std::string behaviour;
    std::optional<ItemId> group; ///< The group that it overrides the parameter for.
};

struct Section {
    QString heading;
    std::vector<Setting> settings;
};

/// The size of each group, or of one.
Section agentSettings(const Scenario& scenario, const Group* group);

/// The behaviour's parameters under their own headings: for all agents, or those that `group` can
/// override.
std::vector<Section> behaviourSettings(const BehaviourSchema& behaviour, const Group* group);

Section worldSettings(const Scenario& scenario);

} // namespace volery
