#include "widgets/experiment/variable_choices.h"

#include "volery/plots/axes.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/paths.h"
#include "widgets/panels/item_settings.h"
#include "widgets/panels/rampable.h"

#include <QObject>

#include <cmath>
#include <set>

namespace volery {

namespace {

constexpr std::int64_t usualCount = 11;

/// An imported floor plan has thousands of walls. Any other can be typed.
constexpr std::size_t mostItems = 40;

/// As far as its ramp goes, or else a parameter's slider, and for any other number half and one and
/// a half times its value.
Levels spanFor(const Rampable& number, const Scenario& scenario, const Schemas& schemas)
{
    Range range = number.schema.slider;
    const double value = numberAt(scenario, schemas, number.path).value_or(0);
    const bool isParameter = number.path.find("parameters.") != std::string::npos;
    if (const Ramp* ramp = rampOn(scenario, number.path)) {
        const auto [low, high] = std::ranges::minmax(ramp->points, {}, &Ramp::Point::value);
        range = {low.value, high.value};
    } else if (value != 0 && (!isParameter || range.min == range.max)) {
        range = {roundedToDigits(value / 2, 3), roundedToDigits(value * 1.5, 3)};
    }
    if (range.min == range.max)
        range.max += 1;
    if (number.schema.type != ParameterType::Integer)
        return {Span{range.min, range.max, usualCount}};
    range = {std::floor(range.min), std::ceil(range.max)};
    return {
        Span{range.min, range.max, std::min(usualCount, std::int64_t(range.max - range.min) + 1)}};
}

Value::List listFor(const ParameterSchema& schema)
{
    if (schema.type == ParameterType::Flag)
        return {{false}, {true}};
    Value::List names;
    for (const std::string& choice : schema.choices)
        names.push_back({choice});
    return names;
}

std::vector<ItemReference> itemsOf(const Scenario& scenario)
{
    std::vector<ItemReference> items;
    const auto add = [&](ItemKind kind, const auto& list) {
        const std::size_t most = items.size() + mostItems;
        for (const auto& item : list) {
            if (items.size() < most && (list.size() <= mostItems || !item.name.empty()))
                items.push_back({kind, item.id});
        }
    };
    add(ItemKind::Wall, scenario.walls);
    add(ItemKind::Zone, scenario.zones);
    add(ItemKind::Marker, scenario.markers);
    return items;
}

class VariableChoiceList {
public:
    VariableChoiceList(const Scenario& scenario, const Schemas& schemas)
        : scenario_(scenario)
        , schemas_(schemas)
    {
    }

    void add(VariableChoice choice)
    {
        if (listed_.insert(choice.path).second)
            choices.push_back(std::move(choice));
    }

    void add(const std::vector<Rampable>& numbers)
    {
        for (const Rampable& number : numbers) {
            if (!number.path.starts_with("view."))
                add({number.path, number.caption, spanFor(number, scenario_, schemas_)});
        }
    }

    void add(const std::vector<Section>& sections)
    {
        for (const Section& section : sections) {
            for (const Setting& setting : section.settings) {
                add(rampablesOf(setting, scenario_, schemas_));
                const Value::List list = listFor(setting.schema);
                if (!list.empty() && setting.items.empty() && !setting.group
                    && namesValue(scenario_, schemas_, setting.path))
                    add({fullPath(scenario_, schemas_, setting.path), setting.caption, {list}});
            }
        }
    }

    std::vector<VariableChoice> choices;

private:
    const Scenario& scenario_;
    const Schemas& schemas_;
    std::set<std::string> listed_;
};

} // namespace

std::vector<VariableChoice> variableChoices(const Scenario& scenario, const Schemas& schemas)
{
    const BehaviourSchema* behaviour = findSchema(scenario, schemas, scenario.behaviour);
    VariableChoiceList list(scenario, schemas);
    if (behaviour)
        list.add(behaviourSettings(*behaviour, nullptr));
    list.add(rampablesIn(scenario, schemas));
    list.add({worldSettings(scenario)});

    Value::List behaviours;
    for (const BehaviourSchema& schema : behavioursFor(scenario, schemas)) {
        if (std::ranges::count(schema.dimensions, scenario.world.dimensions()) > 0)
            behaviours.push_back({schema.name});
    }
    list.add({"behaviour", QObject::tr("Behaviour"), {behaviours}});

    for (const ItemReference& item : itemsOf(scenario))
        list.add(itemSettings(scenario, {item}));
    for (const Group& group : scenario.groups) {
        if (behaviour && scenario.groups.size() > 1)
            list.add(behaviourSettings(*behaviour, &group));
    }
    return list.choices;
}

} // namespace volery
