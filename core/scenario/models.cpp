#include "volery/scenario/models.h"

#include "volery/base/spelling.h"
#include "volery/scenario/refusal.h"

namespace volery {

SchemaList behavioursFor(const Scenario& scenario, const Schemas& plugins)
{
    SchemaList all;
    all.reserve(scenario.models.size() + plugins.size());
    for (const Model& model : scenario.models)
        all.emplace_back(*model);
    for (const BehaviourSchema& plugin : plugins) {
        if (std::ranges::count(scenario.models, plugin.name, &BehaviourSchema::name) == 0)
            all.emplace_back(plugin);
    }
    return all;
}

std::vector<std::string> behaviourNames(const Scenario& scenario, const Schemas& plugins)
{
    const SchemaList all = behavioursFor(scenario, plugins);
    std::vector<std::string> names(all.size());
    std::ranges::transform(all, names.begin(), &BehaviourSchema::name);
    return names;
}

const BehaviourSchema* findSchema(const Scenario& scenario, const Schemas& plugins,
                                  std::string_view name)
{
    const SchemaList all = behavioursFor(scenario, plugins);
    const auto found = std::ranges::find(all, name, &BehaviourSchema::name);
    return found == all.end() ? nullptr : &found->get();
}

const BehaviourSchema& behaviourCalled(const Scenario& scenario, const Schemas& plugins,
                                       std::string_view name)
{
    const SchemaList all = behavioursFor(scenario, plugins);
    const auto found = findSpelled(all, name, &BehaviourSchema::name);
    if (found == all.end())
        throw unknownName("behaviour", name, behaviourNames(scenario, plugins));
    return found->get();
}

const BehaviourSchema& behaviourOf(const Scenario& scenario, const Schemas& plugins)
{
    return behaviourCalled(scenario, plugins, scenario.behaviour);
}

const BehaviourSchema& behaviourCalled(const Schemas& plugins, std::string_view name)
{
    return behaviourCalled({}, plugins, name);
}

} // namespace volery
