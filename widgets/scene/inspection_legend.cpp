#include "widgets/scene/inspection_legend.h"

#include "volery/base/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace volery {

namespace {

using Kind = LegendEntry::Kind;

bool lacksLines(const std::vector<SteeringBreakdown>& crowd, const std::string& radiusKey)
{
    return std::ranges::any_of(crowd, [&](const SteeringBreakdown& breakdown) {
        return std::ranges::any_of(breakdown.sights, [&](const SteeringBreakdown::Sight& sight) {
            return sight.radiusKey == radiusKey && sight.offsets.size() < sight.count;
        });
    });
}

} // namespace

void describePerception(Inspection& inspection, bool ofCrowd, const SceneStyle& style)
{
    const std::optional<SteeringBreakdown>& agent = inspection.agent;
    if (!agent && (!ofCrowd || inspection.crowd.empty()))
        return;
    const SteeringBreakdown& example = agent ? *agent : inspection.crowd.front();
    std::vector<LegendEntry>& legend = inspection.legend;
    for (const SteeringBreakdown::Sight& sight : example.sights) {
        legend.push_back({Kind::Perimeter,
                          capitalised(inWords(sight.radiusKey)),
                          {style.ink(sight.colour, true)}});
        if (ofCrowd && lacksLines(inspection.crowd, sight.radiusKey))
            legend.push_back({Kind::Note, "Too many neighbours to draw lines"});
    }
    if (!agent) {
        if (!example.sensors.empty())
            legend.push_back(
                {Kind::Marks, "Weaker and strongest sensor", {style.limit, style.growth}});
        return;
    }
    if (const std::size_t share = neighboursPerLine(*agent); share > 1)
        legend.push_back({Kind::Note, fmt::format("A line to one neighbour in {}", share)});
    if (!agent->sights.empty())
        legend.push_back({Kind::Marks, "Centre of neighbours", {style.highlight}});
    for (const Explanation::Sensor& sensor : agent->sensors) {
        legend.push_back({.kind = Kind::Gauge,
                          .label = sensorName(*agent, sensor),
                          .high = sensor.reading.value_or(0)});
        if (sensor.reading)
            legend.back().colours = {sensorColour(*agent, sensor, style)};
    }
}

std::vector<LegendEntry> arrowLegend(const SteeringBreakdown& example,
                                     const std::set<std::string>& acted, double ruler,
                                     const SceneStyle& style)
{
    std::vector<LegendEntry> legend;
    for (const SteeringBreakdown::Term& rule : example.rules) {
        if (acted.contains(rule.name))
            legend.push_back(
                {Kind::Arrow, capitalised(inWords(rule.name)), {style.ink(rule.colour)}});
    }
    std::vector<std::string> limits;
    for (const SteeringBreakdown::Term& limit : example.limits) {
        if (acted.contains(limit.name))
            limits.push_back(limit.name);
    }
    if (!limits.empty())
        legend.push_back(
            {Kind::Dashes,
             limits.size() == 1 ? capitalised(inWords(limits.front())) : "Limits, noise, contact",
             {style.limit}});
    if (example.steersHeading)
        legend.push_back({Kind::Arrow, "Velocity now", {style.highlight}});
    legend.push_back({Kind::Arrow, "Result: change of velocity", {style.result}});
    legend.push_back({.kind = Kind::Ruler,
                      .label = "Scale:",
                      .colours = {style.limit},
                      .high = ruler,
                      .unit = "length/time"});
    return legend;
}

std::string sensorName(const SteeringBreakdown& breakdown, const Explanation::Sensor& sensor)
{
    const double side = cross(flat(breakdown.heading), unit(flat(sensor.offset)));
    if (std::abs(side) > 1e-4)
        return side > 0 ? "Left sensor" : "Right sensor";
    return dot(breakdown.heading, sensor.offset) < 0 ? "Rear sensor" : "Front sensor";
}

Colour sensorColour(const SteeringBreakdown& breakdown, const Explanation::Sensor& sensor,
                    const SceneStyle& style)
{
    const auto isStronger
        = [&](const Explanation::Sensor& other) { return other.reading > sensor.reading; };
    return std::ranges::any_of(breakdown.sensors, isStronger) ? style.limit : style.growth;
}

} // namespace volery
