#include "widgets/plots/plot_choices.h"

#include "volery/metrics/meter.h"
#include "volery/metrics/metric.h"
#include "volery/run/plot_names.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/paths.h"

namespace volery {

std::vector<MetricSection> metricChoices(const Scenario& setUp, const Schemas& schemas)
{
    Scenario start = setUp;
    start.events.clear(); // Each look-up would play them through.

    std::vector<MetricSection> sections{{"Flock"}};
    std::vector<MetricSchema> ofGroups;
    for (const MetricSchema& metric : commonMetrics()) {
        if (commonMetric(metric.name) == Metric::CentreZ && setUp.world.dimensions() == 2)
            continue;
        sections[0].metrics.push_back(quantityOf(metric));
        if (!isRunTotal(*commonMetric(metric.name)))
            ofGroups.push_back(metric);
    }
    if (const BehaviourSchema* behaviour = findSchema(schemas, setUp.behaviour)) {
        sections.push_back({behaviour->title});
        for (const MetricSchema& metric : behaviour->metrics) {
            sections.back().metrics.push_back(quantityOf(metric));
            ofGroups.push_back(metric);
        }
    }
    sections.push_back({"Zones"});
    std::vector<std::string> ofZones;
    for (const Zone& zone : setUp.zones) {
        ofZones.push_back(zone.name + '.' + std::string(countName));
        if (zone.kind == ZoneKind::Exit)
            ofZones.push_back(zone.name + '.' + std::string(flowName));
    }
    for (const MetricSchema& metric : findMetrics(ofZones, start, schemas))
        sections.back().metrics.push_back(quantityOf(metric));
    if (setUp.groups.size() > 1) {
        const Quantity frontness = quantityOf(
            plottedMetric(std::string(frontnessName), {.byGroup = true}, start, schemas));
        sections[0].metrics.push_back(frontness);
        ofGroups.push_back({frontness.name, frontness.unit, frontness.help});
        for (const Group& group : setUp.groups) {
            sections.push_back({group.name, true});
            for (const MetricSchema& metric : ofGroups) {
                sections.back().metrics.push_back(
                    quantityOf({group.name + '.' + metric.name, metric.unit, metric.help}));
            }
        }
    }
    std::erase_if(sections, [](const MetricSection& section) { return section.metrics.empty(); });
    return sections;
}

std::vector<Quantity> parameterChoices(const Scenario& setUp, const Schemas& schemas)
{
    std::vector<Quantity> choices;
    const auto add = [&](const std::string& path) {
        if (std::ranges::find(choices, path, &Quantity::name) == choices.end())
            choices.push_back(quantityAt(path, schemas));
    };
    const auto addParameters = [&](const std::string& prefix, bool isOfGroup) {
        const BehaviourSchema* behaviour = findSchema(schemas, setUp.behaviour);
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
