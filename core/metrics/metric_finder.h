#pragma once

#include "volery/metrics/meter.h"

namespace volery {

/// Looks names up among all the metrics that a scenario has at any time. It plays the events
/// through once, when the first name needs that. Its arguments must outlive it.
class MetricFinder {
public:
    MetricFinder(const Scenario& scenario, const Schemas& schemas,
                 MetricsOf owners = MetricsOf::UsedBehaviours);
    MetricFinder(MetricFinder&&) noexcept;
    ~MetricFinder();

    /// As `findMetric`, but null if there is no such metric.
    const MetricSchema* find(std::string_view name);

    /// As `findMetric`.
    const MetricSchema& require(std::string_view name);

private:
    struct Index;

    const Scenario& scenario_;
    const Schemas& schemas_;
    MetricsOf owners_;
    std::unique_ptr<Index> index_;
};

/// The metrics in lists such as `speed,"a,b".count`, once each and named as `findMetric` names
/// them. Throws InputError as that does.
std::vector<std::string> metricsIn(const std::vector<std::string>& lists, const Scenario& scenario,
                                   const Schemas& schemas);

} // namespace volery
