#include "volery/plots/plot_design.h"

#include "volery/base/spelling.h"
#include "volery/metrics/meter.h"
#include "volery/run/plot_names.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/palette.h"
#include "volery/scenario/paths.h"

#include <fmt/format.h>

namespace volery {
namespace {

/// An owner's name stays as its user wrote it.
std::string labelOf(std::optional<std::string_view> owner, std::string_view key)
{
    return owner ? fmt::format("{}: {}", *owner, inWords(key)) : capitalised(inWords(key));
}

/// Of a value within a group, wall, marker or zone, where that is plain.
std::string unitOf(std::span<const std::string_view> key)
{
    static const std::map<std::string_view, std::string> units{
        {"angle", "degrees"},   {"centre", "length"},    {"count", "agents"},
        {"heading", "degrees"}, {"lifetime", "time"},    {"points", "length"},
        {"position", "length"}, {"radius", "length"},    {"rate", "agents/time"},
        {"size", "length"},     {"thickness", "length"}, {"width", "length"}};
    const auto unit = units.find(key.front());
    return unit == units.end() ? "" : unit->second;
}

/// Every group that the run ever has.
std::vector<Group> groupsOfRun(const Scenario& scenario, const Schemas& schemas)
{
    std::vector<Group> groups;
    forEachStage(scenario, schemas, [&](const Scenario& stage) {
        for (const Group& group : stage.groups) {
            if (std::ranges::find(groups, group.name, &Group::name) == groups.end())
                groups.push_back({.id = group.id, .name = group.name, .colour = group.colour});
        }
    });
    return groups;
}

/// What already has an owner, or is a total of the run, stays as it is.
std::vector<MetricSchema> forEachGroup(const std::vector<MetricSchema>& metrics,
                                       const std::vector<Group>& groups)
{
    std::vector<MetricSchema> result;
    for (const MetricSchema& metric : metrics) {
        if (MetricName(metric.name).owner || definitionOf(metric.name).scope == MetricScope::Run) {
            result.push_back(metric);
            continue;
        }
        for (const Group& group : groups)
            result.push_back({group.name + '.' + metric.name, metric.unit, metric.help});
    }
    return result;
}

/// A group's curves take its colour and differ by their dashes; others take the palette in turn.
void chooseInks(std::vector<PlotDesign::Measure>& measures, const std::vector<Group>& groups)
{
    const bool hasGroups = std::ranges::any_of(
        measures, [](const PlotDesign::Measure& each) { return !each.group.empty(); });
    std::map<std::string, int> earlier;
    for (PlotDesign::Measure& measure : measures) {
        const int place = earlier[measure.group]++;
        const auto group = std::ranges::find(groups, measure.group, &Group::name);
        if (group != groups.end())
            measure.ink = {0, colourOf(*group), group->colour.empty(), place};
        else if (hasGroups) // The theme's palette is too like the groups'.
            measure.ink = {0, "#999999", true, place};
        else
            measure.ink.hue = place;
    }
}

} // namespace

Quantity quantityOf(const MetricSchema& metric)
{
    const MetricName name(metric.name);
    return {metric.name, labelOf(name.owner, name.metric), metric.unit, metric.help};
}

Quantity quantityAt(const std::string& path, const Scenario& scenario, const Schemas& schemas)
{
    const std::vector<std::string_view> words = split(path, '.');
    const bool isOwned
        = words.size() > 2
       && (words[0] == "group" || words[0] == "wall" || words[0] == "marker" || words[0] == "zone");
    const auto owner = isOwned ? std::optional(words[1]) : std::nullopt;
    const auto key = std::span(words).subspan(isOwned ? 2 : 0);
    if (key.size() != 3 || key[0] != "parameters")
        return {path, labelOf(owner, fmt::format("{}", fmt::join(key, " "))),
                isOwned ? unitOf(key) : "", path};

    const ParameterSchema* parameter = parameterAt(scenario, schemas, path).second;
    return {path, labelOf(owner, key[2]), parameter ? parameter->unit : "",
            parameter ? parameter->help : path};
}

PlotDesign::PlotDesign(Plot source, const Scenario& scenario, const Schemas& schemas)
    : plot(std::move(source))
{
    if (plot.histogram) {
        kind = Diagram::Kind::Histogram;
    } else if (folded(plot.x) == "time" || folded(plot.x) == "step") {
        x = {folded(plot.x), capitalised(folded(plot.x))};
    } else if (const std::optional<MetricSchema> metric = metricOnX(plot, scenario, schemas)) {
        kind = Diagram::Kind::AgainstMetric;
        x = quantityOf(*metric);
    } else {
        // The path may be that of an item that an event has yet to insert.
        kind = Diagram::Kind::AgainstParameter;
        x = quantityAt(namesValue(scenario, schemas, plot.x) ? fullPath(scenario, schemas, plot.x)
                                                             : plot.x,
                       scenario, schemas);
    }
    if (!plot.histogram)
        plot.x = x.name;

    std::vector<MetricSchema> named;
    for (std::string& name : plot.y) {
        named.push_back(plottedMetric(name, plot, scenario, schemas));
        name = named.back().name;
    }
    if (plot.histogram) {
        plot.histogram = histogramMetric(plot);
        named = {findMetric(*plot.histogram, scenario, schemas)};
    }

    // Finding them plays all events through, which takes seconds in a long run.
    const bool needsGroups
        = plot.byGroup || std::ranges::any_of(named, [](const MetricSchema& metric) {
              return MetricName(metric.name).owner.has_value();
          });
    const std::vector<Group> groups
        = needsGroups ? groupsOfRun(scenario, schemas) : std::vector<Group>();
    const bool smooths = kind == Diagram::Kind::OverTime || kind == Diagram::Kind::AgainstMetric;
    for (const MetricSchema& metric : plot.byGroup ? forEachGroup(named, groups) : named) {
        if (std::ranges::any_of(
                measures, [&](const Measure& each) { return each.quantity.name == metric.name; }))
            continue;
        const MetricName name(metric.name);
        const bool isOfGroup = name.owner && !definitionOf(name.metric).isOfZone();
        Measure measure{.quantity = quantityOf(metric),
                        .caption = labelOf(isOfGroup ? std::nullopt : name.owner, name.metric),
                        .group = std::string(isOfGroup ? *name.owner : ""),
                        .isShare = definitionOf(name.metric).isShare};
        if (smooths)
            measure.smoothing
                = plot.smoothing == 0 && isFlow(name.metric) ? flowSmoothing : plot.smoothing;
        measure.isOnRight
            = !measures.empty() && !plot.histogram
           && (measure.isShare != measures[0].isShare || metric.unit != measures[0].quantity.unit);
        measures.push_back(std::move(measure));
    }
    chooseInks(measures, groups);
    if (plot.histogram)
        x = {measures.at(0).quantity.name, measures[0].caption, measures[0].quantity.unit};
}

std::string PlotDesign::title() const
{
    if (!plot.title.empty())
        return plot.title;
    std::vector<std::string> captions;
    for (const Measure& measure : measures)
        addOnce(captions, measure.caption);
    const std::string what = fmt::format("{}", fmt::join(captions, ", "));
    if (kind == Diagram::Kind::Histogram)
        return what + " histogram";
    return kind == Diagram::Kind::OverTime ? what : what + " against " + x.label;
}

} // namespace volery
