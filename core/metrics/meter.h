#pragma once

#include "volery/engine/state.h"
#include "volery/engine/workers.h"
#include "volery/metrics/metric.h"

namespace volery {

// The functions that look names up are in metric_finder.cpp.

/// What a run reports unless told otherwise: the registry's defaults for the flock, the own metrics
/// of each behaviour that the scenario uses, and the defaults for each zone or group.
std::vector<std::string> defaultMetrics(const Scenario& scenario, const Schemas& schemas);

/// Whose own metrics a name may mean. A plot outlives a switch of behaviour, so it takes any.
enum class MetricsOf { UsedBehaviours, AnyBehaviour };

/// The name as the program writes it (`Scouts.Polarization` becomes `scouts.polarisation`), with
/// its unit and help. Throws InputError, with the nearest name, if the scenario never has it.
MetricSchema findMetric(std::string_view name, const Scenario& scenario, const Schemas& schemas,
                        MetricsOf owners = MetricsOf::UsedBehaviours);

/// The same for many names, at little more than the cost of one.
std::vector<MetricSchema> findMetrics(const std::vector<std::string>& names,
                                      const Scenario& scenario, const Schemas& schemas,
                                      MetricsOf owners = MetricsOf::UsedBehaviours);

/// "polarised", "milling", "swarm" or "in transition" (Tunstrom et al. 2013). A flock without a
/// centre, and so without a value of `milling`, is no mill.
std::string_view collectiveState(double polarisation, Reading millingIfAny);

/// All that the next sample needs to know of this one: flows are reckoned from it.
struct SampleTotals {
    double time = 0;
    std::map<ItemId, ZoneTotals> zones;
};

/// Measures a fixed list of metrics, sample after sample, and computes nothing else.
/// Readings do not depend on the number of threads.
class Meter {
public:
    /// Names as `findMetric` gives them.
    explicit Meter(std::vector<std::string> names);
    Meter(Meter&&) noexcept;
    Meter& operator=(Meter&&) noexcept;
    ~Meter();

    const std::vector<std::string>& names() const;

    /// A reading for each name. A flow covers the time since the previous call, and a metric of a
    /// group, zone or behaviour that `state` does not have is undefined.
    std::vector<Reading> measure(const State& state, const Workers& workers);

    /// The same for a list of curves and maps, named as in the registry.
    std::vector<MetricTable> measureTables(const State& state, const Workers& workers);

    /// Counts as a call of `measure` for the flows, and computes nothing.
    void mark(SampleTotals sample);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace volery
