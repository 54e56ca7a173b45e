#include "volery/sweep/tally.h"

#include "volery/metrics/metric.h"

#include <boost/math/distributions/students_t.hpp>

#include <cmath>
#include <numbers>

namespace volery {
namespace {

constexpr double degree = std::numbers::pi / 180;

/// Rows of a table nearly always have the same count, and the quantile is slow.
double studentFactor(std::int64_t count)
{
    // Boost's set-up for long double throws under Valgrind, and so stops the program as it starts.
    using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    using Student = boost::math::students_t_distribution<double, InDouble>;
    thread_local std::pair<std::int64_t, double> last;
    if (last.first != count)
        last = {count, quantile(Student(double(count - 1)), 0.975)};
    return last.second;
}

} // namespace

Tally::Tally(std::string_view metric)
    : isAngle_(commonMetric(MetricName(metric).metric) == Metric::Heading)
{
}

void Tally::add(const std::optional<double>& value)
{
    if (!value)
        return;
    const double difference = *value - mean_;
    mean_ += difference / double(++count_);
    sum_ += *value;
    squares_ += difference * (*value - mean_);
    if (isAngle_) {
        cosines_ += std::cos(*value * degree);
        sines_ += std::sin(*value * degree);
        doubleCosines_ += std::cos(2 * *value * degree);
        doubleSines_ += std::sin(2 * *value * degree);
    }
}

std::optional<double> Tally::mean() const
{
    if (count_ == 0)
        return std::nullopt;
    if (squares_ == 0)
        return mean_;
    if (!isAngle_)
        return sum_ / double(count_); // For whole numbers this is rounded only once.
    if (std::hypot(cosines_, sines_) < 1e-9 * double(count_))
        return std::nullopt; // they cancel
    const double angle = std::atan2(sines_, cosines_) / degree;
    return angle <= -180 ? 180 : angle;
}

double Tally::variance() const
{
    const auto count = double(count_);
    if (!isAngle_ || squares_ == 0)
        return squares_ / (count - 1);
    // The circular variance, which is the usual one for directions that lie close together.
    const double agreement = std::min(std::hypot(cosines_, sines_) / count, 1.0);
    return std::abs(2 * std::log(agreement)) * count / (count - 1) / (degree * degree);
}

std::optional<double> Tally::margin() const
{
    const auto count = double(count_);
    if (!isAngle_ || squares_ == 0)
        return studentFactor(count_) * std::sqrt(variance() / count);
    // From the circular standard error (Fisher 1993, Statistical Analysis of Circular Data).
    const double direction = std::atan2(sines_, cosines_);
    const double agreement = std::hypot(cosines_, sines_) / count;
    const double secondMoment
        = (doubleCosines_ * std::cos(2 * direction) + doubleSines_ * std::sin(2 * direction))
        / count;
    const double dispersion = std::max(1 - secondMoment, 0.0) / (2 * agreement * agreement);
    const double sine = studentFactor(count_) * std::sqrt(dispersion / (count - 1));
    return sine < 1 ? std::optional(std::asin(sine) / degree) : std::nullopt;
}

Estimate Tally::estimate() const
{
    Estimate estimate{count_, mean()};
    if (estimate.mean && count_ > 1) {
        estimate.deviation = std::sqrt(variance());
        estimate.margin = margin();
    }
    return estimate;
}

double Tally::distanceFromMean(const std::optional<double>& value) const
{
    const std::optional<double> middle = mean();
    if (!value || !middle)
        return HUGE_VAL;
    return std::abs(isAngle_ ? std::remainder(*value - *middle, 360) : *value - *middle);
}

} // namespace volery
