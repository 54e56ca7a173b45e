#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

/// Throws InputError, with the path at fault, unless each axis of each plot names something that
/// the scenario has, under any behaviour, and has its ends in order. Loading cannot tell, since
/// metrics lie above it.
void checkPlotNames(const Scenario& scenario, const Schemas& schemas);

/// One of the `y` of `plot`, as `findMetric` gives it. By group, "frontness" needs no group's name.
MetricSchema plottedMetric(const std::string& name, const Plot& plot, const Scenario& scenario,
                           const Schemas& schemas);

/// The plot's `histogram` as the program writes it. Throws InputError if there is no such one.
std::string histogramMetric(const Plot& plot);

/// Of any behaviour. Nothing if there is none.
std::optional<MetricSchema> metricCalled(const std::string& name, const Scenario& scenario,
                                         const Schemas& schemas);

/// The metric that a plot's `x` names, or nothing if it is a path. A path comes before the metrics
/// of behaviours that the run does not use, so installing a plugin changes no plot.
std::optional<MetricSchema> metricOnX(const Plot& plot, const Scenario& scenario,
                                      const Schemas& schemas);

} // namespace volery
