#pragma once

#include "volery/metrics/meter.h"

namespace volery {

/// A comparison of a metric with a number, such as "population == 0".
struct StopCondition {
    enum class Comparison { Equal, NotEqual, Below, AtMost, Above, AtLeast };

    std::string metric; ///< As `findMetric` names it.
    Comparison comparison = Comparison::Equal;
    double threshold = 0;

    /// An undefined reading meets no condition.
    bool isMetBy(const Reading& reading) const;
};

/// Throws InputError if `text` is no condition, or the scenario never has its metric.
StopCondition parseStopCondition(std::string_view text, const Scenario& scenario,
                                 const Schemas& schemas);

} // namespace volery
