#include "volery/metrics/circular_mean.h"

#include "volery/metrics/averages.h"

#include <cmath>
#include <numbers>

namespace volery {

double periodOf(const MetricDefinition& metric, const World& world)
{
    if (metric.averaging == Averaging::Coordinate)
        return Wrapping(world).period(metric.axis);
    return metric.averaging == Averaging::Direction ? 360 : 0;
}

Vec2 unitVectorOf(double value, double period)
{
    if (period == 0)
        return {};
    const double angle = value * (2 * std::numbers::pi / period);
    return {std::cos(angle), std::sin(angle)};
}

Reading circularMean(const MetricDefinition& metric, const Vec2& sum, double count, double period)
{
    const bool isCoordinate = metric.averaging == Averaging::Coordinate;
    if (!(length(sum / count) >= (isCoordinate ? Centroid::shortestResultant : 1e-9)))
        return std::nullopt;
    const double value = std::atan2(sum.y(), sum.x()) / (2 * std::numbers::pi / period);
    if (isCoordinate)
        return value >= 0 ? value : std::fmod(value + period, period);
    return value <= -180 ? 180 : value;
}

} // namespace volery
