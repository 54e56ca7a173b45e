#include "volery/scenario/warnings.h"

#include "volery/scenario/dry_run.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/vocabulary.h"

#include <fmt/core.h>

namespace volery {
namespace {

void warnOfUninstalled(const ParameterValues& values, const std::string& owner,
                       const Scenario& scenario, const Schemas& schemas,
                       std::vector<Refusal>& warnings)
{
    for (const auto& [behaviour, table] : values) {
        if (!findSchema(scenario, schemas, behaviour))
            warnings.emplace_back(
                fmt::format("no behaviour of this name is installed, so its parameters are kept "
                            "but not used.{}",
                            suggestion(behaviour, behaviourNames(scenario, schemas))),
                joinedPath(owner, "parameters." + behaviour));
    }
}

/// Those of the first behaviour and of any that an event switches to.
std::set<MarkerKind> heededMarkers(const Scenario& scenario, const Schemas& schemas)
{
    std::set<MarkerKind> kinds;
    forEachStage(scenario, schemas, [&](const Scenario& stage) {
        const BehaviourSchema& schema = behaviourOf(stage, schemas);
        kinds.insert(schema.markers.begin(), schema.markers.end());
    });
    return kinds;
}

void warnOfUnheeded(const Scenario& scenario, const Schemas& schemas,
                    std::vector<Refusal>& warnings)
{
    std::set<MarkerKind> settled = heededMarkers(scenario, schemas);
    for (const Marker& marker : scenario.markers) {
        if (settled.insert(marker.kind).second)
            warnings.emplace_back(fmt::format("the behaviour \"{}\" does not heed {} markers.",
                                              scenario.behaviour,
                                              markerKindNames[static_cast<int>(marker.kind)]),
                                  pathOf(marker));
    }
}

} // namespace

std::vector<std::string> warningsAbout(const Scenario& scenario, const Schemas& schemas,
                                       const Source& source)
{
    std::vector<Refusal> warnings;
    warnOfUninstalled(scenario.parameters, {}, scenario, schemas, warnings);
    for (const Group& group : scenario.groups)
        warnOfUninstalled(group.parameters, pathOf(group), scenario, schemas, warnings);
    if (!scenario.markers.empty())
        warnOfUnheeded(scenario, schemas, warnings);

    std::vector<std::string> messages;
    messages.reserve(warnings.size());
    for (const Refusal& warning : warnings)
        messages.emplace_back(source.locate(warning).what());
    return messages;
}

} // namespace volery
