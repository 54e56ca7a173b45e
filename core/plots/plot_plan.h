#pragma once

#include "volery/metrics/meter.h"
#include "volery/plots/plot_design.h"
#include "volery/run/sample.h"

namespace volery {

/// What a scenario's plots show, and what a run must sample for them and for the status line.
class PlotPlan {
public:
    PlotPlan() = default;

    /// Throws InputError if a plot names something that the scenario does not have.
    PlotPlan(const Scenario& scenario, const Schemas& schemas);

    /// The scenario's own or the default three, with every name as the program writes it.
    std::vector<Plot> plots() const;
    const std::vector<PlotDesign>& designs() const { return designs_; }

    const Watchlist& watchlist() const { return watchlist_; }

    /// The names of a sample's readings.
    std::vector<std::string> columns() const;

    /// The metrics whose agents' values the histograms need.
    const std::vector<std::string>& distributed() const { return distributed_; }

    /// `name` is a metric on the watchlist.
    Reading reading(const Sample& sample, const std::string& name) const;

private:
    std::vector<PlotDesign> designs_;
    Watchlist watchlist_;
    std::vector<std::string> distributed_;
};

} // namespace volery
