#include "volery/plots/plot_plan.h"

#include "volery/base/spelling.h"
#include "volery/run/plot_names.h"

#include <algorithm>

namespace volery {

PlotPlan::PlotPlan(const Scenario& scenario, const Schemas& schemas)
{
    static const std::vector<Plot> usual{
        {.y = {"polarisation"}}, {.y = {"cohesion", "spread"}}, {.y = {"population"}}};
    checkPlotNames(scenario, schemas);
    for (const Plot& plot : scenario.plots.empty() ? usual : scenario.plots) {
        const PlotDesign& design = designs_.emplace_back(plot, scenario, schemas);
        if (design.kind == Diagram::Kind::AgainstMetric)
            addOnce(watchlist_.metrics, design.x.name);
        if (design.kind == Diagram::Kind::AgainstParameter)
            addOnce(watchlist_.paths, design.x.name);
        for (const PlotDesign::Measure& measure : design.measures)
            addOnce(plot.histogram ? distributed_ : watchlist_.metrics, measure.quantity.name);
    }
    // These two give the collective state.
    addOnce(watchlist_.metrics, "polarisation");
    addOnce(watchlist_.metrics, "milling");
}

std::vector<Plot> PlotPlan::plots() const
{
    std::vector<Plot> plots(designs_.size());
    std::ranges::transform(designs_, plots.begin(), &PlotDesign::plot);
    return plots;
}

std::vector<std::string> PlotPlan::columns() const
{
    std::vector<std::string> names = watchlist_.metrics;
    names.insert(names.end(), watchlist_.paths.begin(), watchlist_.paths.end());
    return names;
}

Reading PlotPlan::reading(const Sample& sample, const std::string& name) const
{
    const std::vector<std::string>& metrics = watchlist_.metrics;
    return sample.readings.at(std::ranges::find(metrics, name) - metrics.begin());
}

} // namespace volery
