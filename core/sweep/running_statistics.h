#pragma once

#include "volery/metrics/circular_mean.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace volery {

struct Estimate {
    std::int64_t count = 0;
    std::optional<double> mean;
    std::optional<double> deviation; ///< Of the sample. It needs two values, as does `margin`.
    std::optional<double> margin;    ///< Half the width of the mean's 95% interval, by Student's t.
};

/// The mean and scatter of one metric's values, without keeping them.
class RunningStatistics {
public:
    /// Headings are averaged as directions, so that 179 and -179 degrees make 180. A centre on a
    /// wrapped axis is averaged round it likewise.
    explicit RunningStatistics(std::string_view metric = {});

    /// An undefined value does not count. `world` is the one that it was measured in.
    void add(const std::optional<double>& value, const World& world = {.edges = Edges::Open});

    bool dependsOnWorld() const { return metric_->averaging == Averaging::Coordinate; }

    /// Centres have none if they lie all round their axis, or if its period has changed.
    std::optional<double> mean() const;

    /// Circular values so scattered that they may have no direction in common get no margin.
    Estimate estimate() const;

    /// Infinite if either is undefined.
    double distanceFromMean(const std::optional<double>& value) const;

private:
    double variance() const;
    std::optional<double> margin() const;
    double radiansPerUnit() const;

    const MetricDefinition* metric_;
    double period_ = 0; ///< After which the values come round again, or 0 if they never do.
    bool hasMixedPeriods_ = false;
    std::int64_t count_ = 0;
    double sum_ = 0;
    double mean_ = 0;
    double squares_ = 0;  ///< Of the differences from the mean.
    Vec2 vectors_;        ///< The sum of the values' unit vectors.
    Vec2 doubledVectors_; ///< The same at twice their angles.
};

} // namespace volery
