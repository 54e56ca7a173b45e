#include "volery/scenario/warnings.h"

#include "volery/scenario/lists.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/vocabulary.h"

#include <fmt/core.h>

namespace volery {
namespace {

void warnOfUninstalled(const ParameterValues& values, const std::string& owner,
                       const Schemas& schemas, std::vector<Refusal>& warnings)
{
    std::vector<std::string> installed(schemas.size());
    std::ranges::transform(schemas, installed.begin(), &BehaviourSchema::name);
    for (const auto& [behaviour, table] : values) {
        if (!findSchema(schemas, behaviour))
            warnings.emplace_back(
                fmt::format("no behaviour of this name is installed, so its parameters are kept "
                            "but not used.{}",
                            suggestion(behaviour, installed)),
                joinedPath(owner, "parameters." + behaviour));
    }
}

/// Those of the first behaviour and of any that an event switches to.
std::set<MarkerKind> heededMarkers(const Scenario& scenario, const Schemas& schemas)
{
    std::set<MarkerKind> kinds;
    const auto heed = [&](const std::string& behaviour) {
        const auto schema = findSpelled(schemas, behaviour, &BehaviourSchema::name);
        if (schema != schemas.end())
            kinds.insert(schema->markers.begin(), schema->markers.end());
    };
    heed(scenario.behaviour);
    for (const Event& event : scenario.events) {
        const auto* set = std::get_if<SetValues>(&event.edit);
        if (!set)
            continue;
        for (const auto& [path, value] : set->assignments) {
            if (folded(path) == "behaviour")
                heed(isEmpty(value) ? Scenario{}.behaviour : form::Text::read(value));
        }
    }
    return kinds;
}

void warnOfUnheeded(const Scenario& scenario, const Schemas& schemas,
                    std::vector<Refusal>& warnings)
{
    std::set<MarkerKind> settled = heededMarkers(scenario, schemas);
    for (const Marker& marker : scenario.markers) {
        if (settled.insert(marker.kind).second)
            warnings.emplace_back(
                fmt::format("the behaviour \"{}\" does not heed {} markers.", scenario.behaviour,
                            markerKindNames[static_cast<int>(marker.kind)]),
                pathOf(marker));
    }
}

} // namespace

std::vector<std::string> warningsAbout(const Scenario& scenario, const Schemas& schemas,
                                       const Source& source)
{
    std::vector<Refusal> warnings;
    warnOfUninstalled(scenario.parameters, {}, schemas, warnings);
    for (const Group& group : scenario.groups)
        warnOfUninstalled(group.parameters, pathOf(group), schemas, warnings);
    warnOfUnheeded(scenario, schemas, warnings);

    std::vector<std::string> messages;
    messages.reserve(warnings.size());
    for (const Refusal& warning : warnings)
        messages.emplace_back(source.locate(warning).what());
    return messages;
}

} // namespace volery
