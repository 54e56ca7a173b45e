#include "widgets/plots/plot_choices.h"

#include "volery/metrics/metric.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/paths.h"

#include <algorithm>

namespace volery {

std::vector<MetricSection> metricChoices(const Scenario& setUp, const Schemas& schemas)
{
    std::vector<MetricSection> sections{{"Flock"}};
    const auto offer = [&](const std::vector<MetricSchema>& metrics) {
        for (const MetricSchema& metric : metrics) {
            if (definitionOf(metric.name).axis < setUp.world.dimensions())
                sections.back().metrics.push_back(quantityOf(metric));
        }
    };
    const bool hasGroups = setUp.groups.size() > 1;
    offer(commonMetrics());
    if (hasGroups)
        offer(metricsOfScope(MetricScope::Group));

    std::vector<MetricSchema> own;
    if (const BehaviourSchema* behaviour = findSchema(setUp, schemas, setUp.behaviour)) {
        sections.push_back({behaviour->title});
        own = behaviour->metrics;
        offer(own);
    }

    sections.push_back({"Zones"});
    for (const Zone& zone : setUp.zones) {
        offer(metricsOfScope(MetricScope::Zone, zone.name));
        if (zone.kind == ZoneKind::Exit)
            offer(metricsOfScope(MetricScope::Exit, zone.name));
    }
    for (std::size_t index = 0; hasGroups && index < setUp.groups.size(); ++index) {
        const std::string& group = setUp.groups[index].name;
        sections.push_back({group, true});
        offer(metricsOfScope(MetricScope::Flock, group));
        for (const MetricSchema& metric : own)
            offer({{group + '.' + metric.name, metric.unit, metric.help}});
        offer(metricsOfScope(MetricScope::Group, group));
    }
    std::erase_if(sections, [](const MetricSection& section) { return section.metrics.empty(); });
    return sections;
}

std::vector<Quantity> parameterChoices(const Scenario& setUp, const Schemas& schemas)
{
    std::vector<Quantity> choices;
    const auto add = [&](const std::string& path) {
        if (std::ranges::find(choices, path, &Quantity::name) == choices.end())
            choices.push_back(quantityAt(path, setUp, schemas));
    };
    const auto addParameters = [&](const std::string& prefix, bool isOfGroup) {
        const BehaviourSchema* behaviour = findSchema(setUp, schemas, setUp.behaviour);
        if (!behaviour)
            return;
        for (const ParameterSchema& parameter : behaviour->parameters) {
            const bool isNumber = parameter.type == ParameterType::Number
                               || parameter.type == ParameterType::Integer;
            if (isNumber && (parameter.perGroup || !isOfGroup))
                add(prefix + "parameters." + behaviour->name + '.' + parameter.key);
        }
    };
    for (const Ramp& ramp : setUp.ramps)
        add(ramp.path);
    addParameters({}, false);
    for (const Wall& wall : setUp.walls) {
        const std::string width = "wall." + wall.name + ".width";
        if (!wall.name.empty() && numberAt(setUp, schemas, width))
            add(width);
    }
    for (const Zone& zone : setUp.zones) {
        if (zone.kind == ZoneKind::Source)
            add("zone." + zone.name + ".rate");
    }
    for (const Group& group : setUp.groups) {
        if (group.agents.empty())
            add("group." + group.name + ".count");
        if (setUp.groups.size() > 1)
            addParameters("group." + group.name + '.', true);
    }
    return choices;
}

} // namespace volery
