#pragma once

#include "volery/run/runner.h"

namespace volery {

/// Measures metrics and paths of a run that is being played again. Names are those of `named`, and
/// hold for its groups, zones, walls and markers whatever they were called at the time.
class PastMeter {
public:
    /// `schemas` must outlive the meter.
    PastMeter(std::vector<std::string> names, Scenario named, const Schemas& schemas);

    Sample measure(const State& state, const Workers& workers);

    /// Seeks `step`, and measures it before its events. Nothing if it was stopped first.
    std::optional<Sample> measureAt(std::int64_t step, FrameSource& source,
                                    const std::stop_token& stop);

private:
    std::string metricAsIn(const Scenario& then, const std::string& name) const;
    Reading valueIn(const Scenario& then, const std::string& path) const;

    std::vector<std::string> names_;
    std::vector<bool> isMetric_;
    Scenario named_;
    const Schemas& schemas_;
    Meter meter_{std::vector<std::string>()};
};

/// Whether both would go on alike. One may have had more of its step's events than the other.
bool isSameRun(const State& a, const State& b, const Catalogue& catalogue);

} // namespace volery
