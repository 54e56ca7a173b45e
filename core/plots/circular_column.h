#pragma once

#include "volery/metrics/circular_mean.h"
#include "volery/plots/sample_column.h"

namespace volery {

/// What it takes to average any rows of a heading or a coordinate, beside its plain column.
struct CircularColumn {
    const MetricDefinition* metric = nullptr;
    SampleColumn cosines;
    SampleColumn sines;
    SampleColumn periods; ///< Each row's `periodOf`, or NaN where the metric is undefined.

    Range periodsIn(std::size_t begin, std::size_t end) const
    {
        const SampleColumn::Summary met = periods.summary(begin, end);
        return {met.lowest, met.highest};
    }
};

/// The mean of values that had these `periods`, given their `plain` mean and that of their unit
/// vectors. Nothing if the period varies. `metric` may be null where the period is 0.
inline Reading meanOfPeriodic(const MetricDefinition* metric, const Range& periods, double plain,
                              const Vec2& vector)
{
    if (periods.min != periods.max)
        return std::nullopt;
    return periods.max == 0 ? plain : circularMean(*metric, vector, 1, periods.max);
}

} // namespace volery
