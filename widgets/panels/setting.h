#pragma once

#include "volery/scenario/scenario.h"

#include <QString>

namespace volery {

/// One value of the scenario, as a panel offers it.
struct Setting {
    /// The kinds of value that no behaviour can declare.
    enum class Entry { AsDeclared, Text, Paragraph, Colour };

    /// Says what must be set for `path` to take `value`, where that alone would not do. The item is
    /// null for a setting that has no `items`.
    using Assign = std::vector<Assignment> (*)(const Scenario& scenario, const ItemReference* item,
                                               const std::string& path, const Value& value);

    std::string path; ///< With `items`, the key within each of them.
    QString caption;
    ParameterSchema schema; ///< With an empty `slider` range, a number gets a field alone.

    /// The behaviour that declares it, if one does. Such a value can be left unset, as can one
    /// whose schema is optional.
    std::string behaviour;
    std::optional<ItemId> group; ///< The group that it overrides the parameter for.

    Entry entry = Entry::AsDeclared;
    int axes = 0;                     ///< A vector has a field for each.
    QString whenUnset;                ///< What it means for an optional value to be unset.
    QString undoName;                 ///< Default: the caption.
    std::vector<ItemReference> items; ///< It is set in all of them at once.
    Assign assign = nullptr;
};

/// "wall.3.thickness". It goes by id, since names change.
std::string pathIn(const ItemReference& item, const std::string& key);

/// Whether it is a number, or a vector of them.
bool holdsNumbers(const Setting& setting);

/// How far a parameter can go before it meets one that it may not pass, in any group that uses it.
Range reachOf(const Setting& setting, const Scenario& scenario, const BehaviourSchema& behaviour);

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

/// A length or, with `axes`, a point or a size.
Setting lengthSetting(std::string path, QString caption, std::string help, int axes = 0);

// What is offered in more than one place.
ParameterSchema countSchema();
Setting contactSetting();
Setting blockSightSetting();

} // namespace volery
