#include "widgets/panels/rampable.h"

#include "volery/scenario/lists.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/place.h"
#include "widgets/panels/item_settings.h"

#include <QObject>

namespace volery {

namespace {

/// "door: " for a number of the wall of that name, and nothing for one of the whole scenario.
QString ownerOf(const Setting& setting, const Place& place)
{
    if (setting.items.empty() && !setting.group)
        return {};
    const QString item = QString::fromStdString(place.itemPath);
    const QString label = item.section('.', 1);
    return (label.front().isDigit() ? QString(item).replace('.', ' ') : label) + ": ";
}

std::vector<Section> usualSections(const Scenario& scenario, const Schemas& schemas)
{
    std::vector<Section> sections;
    if (const BehaviourSchema* behaviour = findSchema(scenario, schemas, scenario.behaviour))
        sections = behaviourSettings(*behaviour, nullptr);
    sections.push_back(agentSettings(scenario, nullptr));
    if (scenario.groups.size() > 1) {
        for (Setting& count : sections.back().settings)
            count.caption += QObject::tr(": Count");
    }
    sections.push_back(worldSettings(scenario));
    std::vector<Setting>& world = sections.back().settings;
    world.push_back({"dt", QObject::tr("Time step"), {.unit = "time"}});
    if (scenario.world.dimensions() == 3)
        world.push_back({"view.azimuth", QObject::tr("Camera azimuth"), {.unit = "°"}});
    return sections;
}

} // namespace

std::vector<Rampable> rampablesOf(const Setting& setting, const Scenario& scenario,
                                  const Schemas& schemas)
{
    std::vector<Rampable> result;
    if (!holdsNumbers(setting) || setting.items.size() > 1)
        return result;
    ParameterSchema schema = setting.schema;
    if (const BehaviourSchema* behaviour = findSchema(scenario, schemas, setting.behaviour)) {
        const Range reach = reachOf(setting, scenario, *behaviour);
        schema.slider
            = {std::max(schema.slider.min, reach.min), std::min(schema.slider.max, reach.max)};
    }
    for (int axis = 0; axis < std::max(setting.axes, 1); ++axis) {
        const std::string letter = setting.axes > 0 ? std::string(1, "xyz"[axis]) : "";
        const std::string key = letter.empty() ? setting.path : setting.path + '.' + letter;
        const std::string path = setting.items.empty() ? key : pathIn(setting.items.front(), key);
        if (!namesValue(scenario, schemas, path))
            continue;
        const Place place = findPlace(onlyToRead(scenario), schemas, path);
        const QString caption = ownerOf(setting, place) + setting.caption + " " + letter.c_str();
        result.push_back({place.path(), caption.trimmed(), schema});
    }
    return result;
}

std::vector<Rampable> rampablesIn(const Scenario& scenario, const Schemas& schemas,
                                  const std::optional<ItemReference>& item)
{
    std::vector<Rampable> result;
    const auto isListed = [&](const std::string& path) {
        return std::ranges::count(result, path, &Rampable::path) > 0;
    };
    const auto list = [&](const std::vector<Section>& sections, bool onlyRamped) {
        for (const Section& section : sections) {
            for (const Setting& setting : section.settings) {
                for (Rampable& number : rampablesOf(setting, scenario, schemas)) {
                    if (!isListed(number.path) && (!onlyRamped || rampOn(scenario, number.path)))
                        result.push_back(std::move(number));
                }
            }
        }
    };
    list(usualSections(scenario, schemas), false);
    if (item && contains(scenario, *item))
        list(itemSettings(scenario, {*item}), false);
    for (const Ramp& ramp : scenario.ramps) {
        const Place place = findPlace(onlyToRead(scenario), schemas, ramp.path);
        if (place.target.item && !isListed(ramp.path))
            list(itemSettings(scenario, {*place.target.item}), true);
        if (!isListed(ramp.path)) {
            const bool isWhole = place.numeric() == form::Numeric::Whole;
            result.push_back({ramp.path,
                              QString::fromStdString(ramp.path),
                              {.type = isWhole ? ParameterType::Integer : ParameterType::Number}});
        }
    }
    return result;
}

const Ramp* rampOn(const Scenario& scenario, const std::string& path)
{
    const auto ramp = std::ranges::find(scenario.ramps, path, &Ramp::path);
    return ramp == scenario.ramps.end() ? nullptr : &*ramp;
}

} // namespace volery
