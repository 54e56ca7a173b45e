#include "volery/sweep/running_statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <cmath>
#include <numbers>
#include <utility>

namespace volery {
namespace {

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

RunningStatistics::RunningStatistics(std::string_view metric)
    : metric_(&definitionOf(metric))
{
}

double RunningStatistics::radiansPerUnit() const
{
    return 2 * std::numbers::pi / period_;
}

void RunningStatistics::add(const std::optional<double>& value, const World& world)
{
    if (!value)
        return;
    const double before = std::exchange(period_, periodOf(*metric_, world));
    hasMixedPeriods_ = hasMixedPeriods_ || (count_ > 0 && before != period_);
    const double difference = *value - mean_;
    mean_ += difference / double(++count_);
    sum_ += *value;
    squares_ += difference * (*value - mean_);
    vectors_ += unitVectorOf(*value, period_);
    doubledVectors_ += unitVectorOf(2 * *value, period_);
}

std::optional<double> RunningStatistics::mean() const
{
    if (count_ == 0 || hasMixedPeriods_)
        return std::nullopt;
    if (squares_ == 0)
        return mean_;
    if (period_ == 0)
        return sum_ / double(count_); // For whole numbers this is rounded only once.
    return circularMean(*metric_, vectors_, double(count_), period_);
}

double RunningStatistics::variance() const
{
    const auto count = double(count_);
    if (period_ == 0 || squares_ == 0)
        return squares_ / (count - 1);
    // The circular variance, which is the usual one for directions that lie close together.
    const double agreement = std::min(std::hypot(vectors_.x(), vectors_.y()) / count, 1.0);
    return std::abs(2 * std::log(agreement)) * count / (count - 1)
         / (radiansPerUnit() * radiansPerUnit());
}

std::optional<double> RunningStatistics::margin() const
{
    const auto count = double(count_);
    if (period_ == 0 || squares_ == 0)
        return studentFactor(count_) * std::sqrt(variance() / count);
    // From the circular standard error (Fisher 1993, Statistical Analysis of Circular Data).
    const double direction = std::atan2(vectors_.y(), vectors_.x());
    const double agreement = std::hypot(vectors_.x(), vectors_.y()) / count;
    const double secondMoment = (doubledVectors_.x() * std::cos(2 * direction)
                                 + doubledVectors_.y() * std::sin(2 * direction))
                              / count;
    const double dispersion = std::max(1 - secondMoment, 0.0) / (2 * agreement * agreement);
    const double sine = studentFactor(count_) * std::sqrt(dispersion / (count - 1));
    return sine < 1 ? std::optional(std::asin(sine) / radiansPerUnit()) : std::nullopt;
}

Estimate RunningStatistics::estimate() const
{
    Estimate estimate{count_, mean()};
    if (estimate.mean && count_ > 1) {
        estimate.deviation = std::sqrt(variance());
        estimate.margin = margin();
    }
    return estimate;
}

double RunningStatistics::distanceFromMean(const std::optional<double>& value) const
{
    const std::optional<double> middle = mean();
    if (!value || !middle)
        return HUGE_VAL;
    return std::abs(period_ > 0 ? std::remainder(*value - *middle, period_) : *value - *middle);
}

} // namespace volery
