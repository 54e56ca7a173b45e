#include "volery/plots/metric_series.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <utility>

namespace volery {
namespace {

constexpr double noReading = std::numeric_limits<double>::quiet_NaN();

/// The value of `to` where the rising `from` has `value`.
double interpolated(const SampleColumn& from, const SampleColumn& to, double value)
{
    if (from.size() < 2)
        return from.size() == 0 || from[0] == 0 ? value : value * to[0] / from[0];
    const std::size_t row = std::clamp<std::size_t>(from.countUpTo(value), 1, from.size() - 1);
    if (value == from[row] || from[row] == from[row - 1])
        return to[row];
    return to[row - 1]
         + (value - from[row - 1]) * (to[row] - to[row - 1]) / (from[row] - from[row - 1]);
}

/// Weighted sums of some rows.
struct RunningTotal {
    long double value = 0;
    long double cosine = 0;
    long double sine = 0;
    double weight = 0;
};

void extendSmoothed(SampleColumn& means, const SampleColumn& values, const CircularColumn* circular,
                    const SampleColumn& steps, double window)
{
    // Running totals start afresh for each batch, so that their rounding does not add up.
    const auto batchRows = static_cast<std::size_t>(std::max(window, 1024.0));
    while (means.size() < values.size()) {
        const std::size_t base = steps.countUpTo(steps[means.size()] - window);
        const std::size_t end = std::min(values.size(), means.size() + batchRows);
        std::vector<RunningTotal> totals(1);
        for (std::size_t row = base, first = base; row < end; ++row) {
            const bool isGap = std::isnan(values[row]);
            RunningTotal total = totals.back();
            if (!isGap) {
                const double weight = row == 0 ? 1 : steps[row] - steps[row - 1];
                total.value += weight * values[row];
                total.cosine += circular ? weight * circular->cosines[row] : 0;
                total.sine += circular ? weight * circular->sines[row] : 0;
                total.weight += weight;
            }
            totals.push_back(total);
            if (row < means.size())
                continue;
            while (steps[first] <= steps[row] - window)
                ++first;
            const RunningTotal& before = totals[first - base];
            const auto meanOf = [&](long double RunningTotal::*sum) {
                return static_cast<double>((total.*sum - before.*sum)
                                           / (total.weight - before.weight));
            };
            Reading mean = isGap ? Reading() : meanOf(&RunningTotal::value);
            if (mean && circular) {
                mean = meanOfPeriodic(circular->metric, circular->periodsIn(first, row + 1), *mean,
                                      {meanOf(&RunningTotal::cosine), meanOf(&RunningTotal::sine)});
            }
            means.append(mean.value_or(noReading));
        }
    }
}

} // namespace

void MetricSeries::Named::forgetFrom(std::size_t row)
{
    for (auto& [window, means] : smoothed)
        means.truncate(row);
    for (SampleColumn* column : {&circular.cosines, &circular.sines, &circular.periods})
        column->truncate(row);
}

void MetricSeries::watch(const std::vector<std::string>& names)
{
    std::vector<Named> columns(names.size());
    std::vector<std::string> earlier = std::exchange(names_, names);
    for (std::size_t index = 0; index < names.size(); ++index) {
        Named& column = columns[index];
        if (const auto old = std::ranges::find(earlier, names[index]); old != earlier.end()) {
            column = std::move(columns_[old - earlier.begin()]);
            column.smoothed.clear();
            old->clear();
            continue;
        }
        column.unmeasuredRows = size();
        while (column.values.size() < size())
            column.values.append(noReading);
    }
    columns_ = std::move(columns);
    repeated_.reset();
    revision_ = newRevision();
}

void MetricSeries::add(const Sample& sample)
{
    if (size() > 0 && double(sample.step) <= steps_.back()) {
        repeated_ = sample;
        return;
    }
    steps_.append(double(sample.step));
    times_.append(sample.time);
    if (worlds_.empty() || worlds_.rbegin()->second != sample.world)
        worlds_[double(sample.step)] = sample.world;
    for (std::size_t index = 0; index < columns_.size(); ++index)
        columns_[index].values.append(sample.readings.at(index).value_or(noReading));
}

void MetricSeries::cutAfter(std::int64_t step)
{
    const std::size_t rows = steps_.countUpTo(double(step));
    if (rows == size())
        return;
    steps_.truncate(rows);
    times_.truncate(rows);
    worlds_.erase(worlds_.upper_bound(double(step)), worlds_.end());
    for (Named& column : columns_) {
        column.values.truncate(rows);
        column.unmeasuredRows = std::min(column.unmeasuredRows, rows);
        column.forgetFrom(rows);
    }
    if (const std::optional<Sample> last = std::exchange(repeated_, {}); last && last->step == step)
        add(*last);
    revision_ = newRevision();
}

void MetricSeries::fillIn(const std::vector<std::string>& names, std::span<const Sample> samples)
{
    if (samples.empty())
        return;
    const std::size_t first = steps_.countBelow(double(samples.front().step));
    for (std::size_t index = 0; index < names.size(); ++index) {
        const auto name = std::ranges::find(names_, names[index]);
        if (name == names_.end())
            continue;
        Named& column = columns_[name - names_.begin()];
        std::vector<double> values;
        for (const Sample& sample : samples) {
            if (first + values.size() < column.unmeasuredRows)
                values.push_back(sample.readings.at(index).value_or(noReading));
        }
        column.values.overwrite(first, values);
        if (first + values.size() >= column.unmeasuredRows)
            column.unmeasuredRows = 0;
        column.forgetFrom(first);
    }
    revision_ = newRevision();
}

void MetricSeries::prepend(MetricSeries past)
{
    if (size() > 0)
        past.cutAfter(std::int64_t(steps_[0]) - 1);
    const auto join = [](SampleColumn earlier, SampleColumn& later) {
        for (std::size_t row = 0; row < later.size(); ++row)
            earlier.append(later[row]);
        later = std::move(earlier);
    };
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        Named& column = columns_[index];
        join(std::move(past.columns_.at(index).values), column.values);
        column.unmeasuredRows += column.unmeasuredRows > 0 ? past.size() : 0;
        column.forgetFrom(0);
    }
    worlds_.merge(past.worlds_);
    join(std::move(past.steps_), steps_);
    join(std::move(past.times_), times_);
    revision_ = newRevision();
}

std::vector<std::string> MetricSeries::unmeasured() const
{
    std::vector<std::string> names;
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        if (columns_[index].unmeasuredRows > 0)
            names.push_back(names_[index]);
    }
    return names;
}

std::size_t MetricSeries::unmeasuredRows() const
{
    std::size_t rows = 0;
    for (const Named& column : columns_)
        rows = std::max(rows, column.unmeasuredRows);
    return rows;
}

const SampleColumn* MetricSeries::column(const std::string& name, std::int64_t smoothing) const
{
    if (name == "step" || name == "time")
        return name == "step" ? &steps_ : &times_;
    const auto found = std::ranges::find(names_, name);
    if (found == names_.end())
        return nullptr;
    const Named& column = columns_[found - names_.begin()];
    if (smoothing <= 1)
        return &column.values;
    SampleColumn& means = column.smoothed[smoothing];
    extendSmoothed(means, column.values, circular(name), steps_, double(smoothing));
    return &means;
}

const CircularColumn* MetricSeries::circular(const std::string& name) const
{
    const MetricDefinition& metric = definitionOf(name);
    const auto found = std::ranges::find(names_, name);
    if (found == names_.end() || periodOf(metric, {.size = {1, 1, 1}}) == 0)
        return nullptr;
    const Named& column = columns_[found - names_.begin()];
    CircularColumn& circular = column.circular;
    circular.metric = &metric;
    for (std::size_t row = circular.periods.size(); row < size(); ++row) {
        const double value = column.values[row];
        const double period = periodOf(metric, worldAt(row));
        const Vec2 vector = unitVectorOf(value, period);
        circular.cosines.append(vector.x());
        circular.sines.append(vector.y());
        circular.periods.append(std::isnan(value) ? noReading : period);
    }
    return &circular;
}

double MetricSeries::valueAt(std::optional<std::int64_t> step, const std::string& name,
                             std::int64_t smoothing) const
{
    const SampleColumn* values = column(name, smoothing);
    const std::optional<std::size_t> row = rowAt(step);
    const bool isBetweenRows
        = repeated_ && step == repeated_->step && (!row || steps_[*row] != double(*step));
    if (!values || !isBetweenRows || smoothing > 1)
        return values && row ? (*values)[*row] : noReading;
    if (values == &steps_ || values == &times_)
        return values == &steps_ ? double(*step) : repeated_->time;
    return repeated_->readings.at(std::ranges::find(names_, name) - names_.begin())
        .value_or(noReading);
}

std::optional<std::size_t> MetricSeries::rowAt(std::optional<std::int64_t> step) const
{
    const std::size_t rows = step ? steps_.countUpTo(double(*step)) : size();
    return rows > 0 ? std::optional(rows - 1) : std::nullopt;
}

double MetricSeries::timeAt(double step) const
{
    return interpolated(steps_, times_, step);
}

double MetricSeries::stepAt(double time) const
{
    return interpolated(times_, steps_, time);
}

std::size_t MetricSeries::bytes() const
{
    std::size_t total = steps_.bytes() + times_.bytes();
    for (const Named& column : columns_) {
        total += column.values.bytes() + 3 * column.circular.cosines.bytes();
        for (const auto& [window, means] : column.smoothed)
            total += means.bytes();
    }
    return total;
}

std::uint64_t MetricSeries::newRevision()
{
    static std::atomic<std::uint64_t> last;
    return ++last;
}

} // namespace volery
