#include "volery/plots/plot_plan.h"

#include "volery/run/plot_names.h"
#include "volery/scenario/error.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/spelling.h"

#include <algorithm>

namespace volery {

PlotPlan::PlotPlan(const Scenario& scenario, const Schemas& schemas)
    : plots_(scenario.plots)
{
    checkPlotNames(scenario, schemas);
    if (plots_.empty())
        plots_ = {{.y = {"polarisation"}}, {.y = {"cohesion", "spread"}}, {.y = {"population"}}};
    for (Plot& plot : plots_) {
        plot.x = watchAbscissa(plot.x, scenario, schemas);
        for (std::string& name : plot.y)
            name = watchMetric(name, scenario, schemas);
    }
    // These two give the collective state.
    watchMetric("polarisation", scenario, schemas);
    watchMetric("milling", scenario, schemas);
}

Reading PlotPlan::reading(const Sample& sample, const std::string& name) const
{
    if (name == "time")
        return sample.time;
    if (name == "step")
        return double(sample.step);
    if (const MetricSchema* found = metric(name))
        return sample.readings.at(found - metrics_.data());
    const auto path = std::ranges::find(watchlist_.paths, name);
    return sample.readings.at(metrics_.size() + (path - watchlist_.paths.begin()));
}

const MetricSchema* PlotPlan::metric(const std::string& name) const
{
    const auto found = std::ranges::find(metrics_, name, &MetricSchema::name);
    return found == metrics_.end() ? nullptr : &*found;
}

std::string PlotPlan::watchMetric(const std::string& name, const Scenario& scenario,
                                  const Schemas& schemas)
{
    const MetricSchema found = findMetric(name, scenario, schemas, MetricsOf::AnyBehaviour);
    if (!metric(found.name)) {
        metrics_.push_back(found);
        watchlist_.metrics.push_back(found.name);
    }
    return found.name;
}

std::string PlotPlan::watchAbscissa(const std::string& name, const Scenario& scenario,
                                    const Schemas& schemas)
{
    if (folded(name) == "time" || folded(name) == "step")
        return folded(name);
    try {
        return watchMetric(name, scenario, schemas);
    } catch (const InputError&) {
        // The path may be that of an item that an event has yet to insert.
        return watchlist_.paths.emplace_back(
            namesValue(scenario, schemas, name) ? fullPath(scenario, schemas, name) : name);
    }
}

} // namespace volery
