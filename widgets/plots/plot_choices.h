#pragma once

#include "volery/plots/plot_design.h"

namespace volery {

struct MetricSection {
    std::string title;
    bool isOfGroup = false;
    std::vector<Quantity> metrics;
};

/// All that a plot of this set-up can show: of the flock, the behaviour, the zones and each group.
std::vector<MetricSection> metricChoices(const Scenario& setUp, const Schemas& schemas);

/// The numbers that a plot is likely to be against, ramped ones first. Any other can be typed.
std::vector<Quantity> parameterChoices(const Scenario& setUp, const Schemas& schemas);

} // namespace volery
