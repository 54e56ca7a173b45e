#include "volery/run/plot_names.h"

#include "volery/base/spelling.h"
#include "volery/metrics/meter.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/place.h"

#include <fmt/core.h>

namespace volery {
namespace {

bool isEverANumber(const std::string& path, const Scenario& scenario, const Schemas& schemas)
{
    bool found = false;
    forEachStage(scenario, schemas, [&](const Scenario& stage) {
        found = found
             || (namesValue(stage, schemas, path)
                 && findPlace(onlyToRead(stage), schemas, path).numeric() != form::Numeric::No);
    });
    return found;
}

/// A sentence that suggests one, or nothing.
std::string parameterLike(const std::string& path, const Scenario& scenario, const Schemas& schemas)
{
    std::vector<std::string> keys;
    if (const BehaviourSchema* behaviour = findSchema(scenario, schemas, scenario.behaviour)) {
        for (const ParameterSchema& parameter : behaviour->parameters)
            keys.push_back(parameter.key);
    }
    return suggestion(split(path, '.').back(), keys);
}

void checkPlot(const Plot& plot, const Scenario& scenario, const Schemas& schemas)
{
    const auto check = [&](const std::string& name, const Plot& in, const std::string& path,
                           std::string_view advice) {
        try {
            plottedMetric(name, in, scenario, schemas);
        } catch (const InputError& error) {
            throw Refusal(fmt::format("{}{}", error.what(), advice), path);
        }
    };
    if (plot.minimum && plot.maximum && *plot.minimum >= *plot.maximum) {
        throw Refusal(
            fmt::format("must be above the minimum, {}, not {}.", *plot.minimum, *plot.maximum),
            "maximum");
    }
    if (plot.histogram) {
        within("histogram", [&] { return histogramMetric(plot); });
        return;
    }
    if (plot.y.empty())
        throw Refusal("must be at least one metric.", "y");
    const std::string x = folded(plot.x);
    if (x != "time" && x != "step" && !isEverANumber(plot.x, scenario, schemas))
        check(plot.x, {}, "x",
              " x may also be time, step or the path of a number."
                  + parameterLike(plot.x, scenario, schemas));
    for (std::size_t curve = 0; curve < plot.y.size(); ++curve)
        check(plot.y[curve], plot, fmt::format("y.{}", curve), {});
}

} // namespace

void checkPlotNames(const Scenario& scenario, const Schemas& schemas)
{
    for (std::size_t index = 0; index < scenario.plots.size(); ++index)
        within(fmt::format("plot.{}", index),
               [&] { checkPlot(scenario.plots[index], scenario, schemas); });
}

MetricSchema plottedMetric(const std::string& name, const Plot& plot, const Scenario& scenario,
                           const Schemas& schemas)
{
    if (plot.byGroup) {
        const std::vector<MetricSchema> ofGroups = metricsOfScope(MetricScope::Group);
        if (const auto metric = findSpelled(ofGroups, name, &MetricSchema::name);
            metric != ofGroups.end())
            return *metric;
    }
    return findMetric(name, scenario, schemas, MetricsOf::AnyBehaviour);
}

std::string histogramMetric(const Plot& plot)
{
    const std::vector<std::string> names = metricsWithHistograms();
    return names[form::choiceIndex({plot.histogram.value_or("")}, names)];
}

std::optional<MetricSchema> metricCalled(const std::string& name, const Scenario& scenario,
                                         const Schemas& schemas)
{
    try {
        return findMetric(name, scenario, schemas, MetricsOf::AnyBehaviour);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::optional<MetricSchema> metricOnX(const Plot& plot, const Scenario& scenario,
                                      const Schemas& schemas)
{
    try {
        return findMetric(plot.x, scenario, schemas);
    } catch (const InputError&) {
        return isEverANumber(plot.x, scenario, schemas) ? std::nullopt
                                                        : metricCalled(plot.x, scenario, schemas);
    }
}

} // namespace volery
