#pragma once

#include "volery/metrics/meter.h"

#include <functional>

namespace volery {

/// A comparison of a metric with a number, such as "population == 0".
struct StopCondition {
    std::string metric; ///< As `findMetric` names it.
    std::string sign;
    std::function<bool(double, double)> compare;
    double threshold = 0;

    /// An undefined reading meets no condition.
    bool isMetBy(const Reading& reading) const { return reading && compare(*reading, threshold); }

    /// As the program writes it.
    std::string text() const;
};

/// Throws InputError if `text` is no condition, or the scenario never has its metric.
StopCondition parseStopCondition(std::string_view text, const Scenario& scenario,
                                 const Schemas& schemas);

} // namespace volery
