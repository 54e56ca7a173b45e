#pragma once

#include "volery/metrics/meter.h"
#include "volery/run/sample.h"

namespace volery {

/// What a scenario's plots show, and what a run must sample for them and for the status line.
class PlotPlan {
public:
    PlotPlan() = default;

    /// Throws InputError if a plot names something that the scenario does not have.
    PlotPlan(const Scenario& scenario, const Schemas& schemas);

    /// The scenario's own or the default three, with every name as the program writes it.
    const std::vector<Plot>& plots() const { return plots_; }
    const Watchlist& watchlist() const { return watchlist_; }

    /// `name` is "time", "step", or on the watchlist.
    Reading reading(const Sample& sample, const std::string& name) const;

    /// Null unless `name` is a metric on the watchlist.
    const MetricSchema* metric(const std::string& name) const;

private:
    std::string watchMetric(const std::string& name, const Scenario& scenario,
                            const Schemas& schemas);
    std::string watchAbscissa(const std::string& name, const Scenario& scenario,
                              const Schemas& schemas);

    std::vector<Plot> plots_;
    Watchlist watchlist_;
    std::vector<MetricSchema> metrics_; ///< In the watchlist's order.
};

} // namespace volery
