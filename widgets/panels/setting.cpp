#include "widgets/panels/setting.h"

#include "volery/scenario/lists.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/vocabulary.h"
#include "widgets/controls/text.h"

#include <QObject>

#include <algorithm>
#include <cmath>

namespace volery {

std::string pathIn(const ItemReference& item, const std::string& key)
{
    return std::string(nameOf(item.kind)) + '.' + std::to_string(item.id) + '.' + key;
}

bool holdsNumbers(const Setting& setting)
{
    return setting.entry == Setting::Entry::AsDeclared
        && setting.schema.type <= ParameterType::Integer;
}

Range reachOf(const Setting& setting, const Scenario& scenario, const BehaviourSchema& behaviour)
{
    Range reach{-HUGE_VAL, HUGE_VAL};
    const auto meet = [&](const Group* group) {
        for (const ParameterSchema& other : behaviour.parameters) {
            const auto value
                = [&] { return parameterValue(scenario, group, behaviour.name, other); };
            if (other.key == setting.schema.notAbove)
                reach.max = std::fmin(reach.max, value());
            if (other.notAbove == setting.schema.key)
                reach.min = std::fmax(reach.min, value());
        }
    };
    if (!setting.group)
        meet(nullptr);
    for (const Group& group : scenario.groups) {
        if (setting.group ? group.id == setting.group
                          : !findParameter(group.parameters, behaviour.name, setting.schema.key))
            meet(&group);
    }
    return reach;
}

Setting lengthSetting(std::string path, QString caption, std::string help, int axes)
{
    return {.path = std::move(path),
            .caption = std::move(caption),
            .schema = {.unit = "length", .help = std::move(help)},
            .axes = axes};
}

ParameterSchema countSchema()
{
    return {.type = ParameterType::Integer,
            .initial = static_cast<double>(Scenario{}.groups.front().count),
            .slider = {0, 20'000},
            .help = "How many agents the group starts with. Agents are added or removed at once "
                    "to match."};
}

Setting contactSetting()
{
    return {"walls.contact",
            QObject::tr("Wall contact"),
            {.type = ParameterType::Choice,
             .choices = {contactNames.begin(), contactNames.end()},
             .help = "An agent that hits a wall bounces, slides along it, or dies."}};
}

Setting blockSightSetting()
{
    return {"walls.block_sight",
            QObject::tr("Walls block sight"),
            {.type = ParameterType::Flag,
             .help = "Walls hide agents from each other, and divide their clusters."}};
}

Section agentSettings(const Scenario& scenario, const Group* group)
{
    Section section{QObject::tr("Agents")};
    for (const Group& each : scenario.groups) {
        if (group && group != &each)
            continue;
        const bool isAlone = group || scenario.groups.size() == 1;
        section.settings.push_back(
            {.path = "group." + each.name + ".count",
             .caption = isAlone ? QObject::tr("Count") : QString::fromStdString(each.name),
             .schema = countSchema(),
             .undoName = QObject::tr("Count")});
    }
    return section;
}

std::vector<Section> behaviourSettings(const BehaviourSchema& behaviour, const Group* group)
{
    const std::string prefix
        = (group ? "group." + group->name + "." : "") + "parameters." + behaviour.name + ".";
    std::vector<Section> sections;
    for (const ParameterSchema& parameter : behaviour.parameters) {
        if (group && !parameter.perGroup)
            continue;
        const QString heading
            = captionOf(parameter.section.empty() ? behaviour.title : parameter.section);
        auto section = std::ranges::find(sections, heading, &Section::heading);
        if (section == sections.end())
            section = sections.insert(section, {heading});
        section->settings.push_back({.path = prefix + parameter.key,
                                     .caption = captionOf(parameter.key),
                                     .schema = parameter,
                                     .behaviour = behaviour.name,
                                     .group = group ? std::optional(group->id) : std::nullopt});
    }
    return sections;
}

Section worldSettings(const Scenario& scenario)
{
    Section section{QObject::tr("World")};
    const std::array sides{QObject::tr("Width"), QObject::tr("Height"), QObject::tr("Depth")};
    for (int axis = 0; axis < scenario.world.dimensions(); ++axis) {
        const std::string letter(1, "xyz"[axis]);
        section.settings.push_back(
            lengthSetting("world.size." + letter, sides[axis],
                          "The world runs from 0 to this along " + letter + '.'));
    }
    const Setting edges{
        "world.edges",
        QObject::tr("Edges"),
        {.type = ParameterType::Choice,
         .choices = {edgesNames.begin(), edgesNames.end()},
         .help = "An agent at the edge comes back on the far side, bounces, dies, or flies on."}};
    const Setting seed{"seed",
                       QObject::tr("Seed"),
                       {.type = ParameterType::Integer,
                        .help = "Decides every random choice: the same seed gives the same run."}};
    section.settings.insert(section.settings.end(),
                            {edges, contactSetting(), blockSightSetting(), seed});
    return section;
}

} // namespace volery
