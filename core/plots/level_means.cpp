#include "volery/plots/level_means.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace volery {
namespace {

constexpr std::size_t mostMeanDots = 1024;

Range spanning(Range a, Range b)
{
    return {std::min(a.min, b.min), std::max(a.max, b.max)};
}

} // namespace

void LevelMeans::Sums::add(const Sums& other)
{
    covers = samples == 0 ? other.covers : spanning(covers, other.covers);
    periods = samples == 0 ? other.periods : spanning(periods, other.periods);
    vector += other.vector;
    x += other.x;
    y += other.y;
    samples += other.samples;
}

void LevelMeans::Pools::add(Slope slope, const Sums& level)
{
    covers = spanning(covers.value_or(level.covers), level.covers);
    if (binWidth == 0)
        values.insert(level.covers.min);
    const auto file = [this](Slope on, const Sums& some) {
        sums[{on, binWidth > 0 ? std::floor(some.covers.min / binWidth) : some.covers.min}].add(
            some);
    };

    // Widths are powers of two, so that narrow bins merge into wide ones exactly.
    const double needed = (covers->max - covers->min) / mostBins;
    if (values.size() > mostValues && needed > binWidth) {
        binWidth = std::exp2(std::ceil(std::log2(needed)));
        for (const auto& [key, some] : std::exchange(sums, {}))
            file(key.first, some);
    }
    file(slope, level);
}

void LevelMeans::follow(const SampleColumn& steps, const SampleColumn& x, const SampleColumn& y,
                        const CircularColumn* circular)
{
    circularMetric_ = circular ? circular->metric : nullptr;
    if (start_ && begin_ == end_)
        passOverPast(steps, x);
    for (; end_ < x.size(); ++end_) {
        const double value = x[end_];
        if (end_ > begin_ && value != x[begin_]) {
            if (const std::optional<Sums> level = sumsOf(steps, x, y, circular))
                finished_.add(slope_.value_or(Slope::Rising), *level);
            begin_ = end_;
        }
        if (std::isnan(value))
            continue;
        if (lastValue_ && value != *lastValue_)
            turn(value > *lastValue_ ? Slope::Rising : Slope::Falling);
        lastValue_ = value;

        if (end_ % stride_ == 0)
            dots_.push_back({end_, slope_.value_or(Slope::Rising)});
        if (dots_.size() > mostMeanDots) {
            stride_ *= 2;
            std::erase_if(dots_, [this](const Dot& dot) { return dot.row % stride_ != 0; });
        }
    }
    shown_ = finished_;
    if (const std::optional<Sums> level = sumsOf(steps, x, y, circular))
        shown_.add(slope_.value_or(Slope::Rising), *level);
}

std::vector<LevelMeans::Level> LevelMeans::levels(Slope slope) const
{
    std::vector<Level> result;
    for (const auto& [key, some] : shown_.sums) {
        const auto samples = double(some.samples);
        const Reading mean = meanOfPeriodic(circularMetric_, some.periods, some.y / samples,
                                            some.vector / samples);
        if (key.first == slope && mean) {
            result.push_back({std::clamp(some.x / samples, some.covers.min, some.covers.max),
                              some.covers, *mean, some.samples});
        }
    }
    return result;
}

std::optional<LevelMeans::Sums> LevelMeans::sumsOf(const SampleColumn& steps, const SampleColumn& x,
                                                   const SampleColumn& y,
                                                   const CircularColumn* circular) const
{
    if (begin_ == end_ || std::isnan(x[begin_]))
        return std::nullopt;
    const double settled = steps[begin_] + settle_ * (steps[end_ - 1] - steps[begin_]);
    const std::size_t first = end_ - begin_ == 1 ? begin_ : steps.countBelow(settled);
    const SampleColumn::Summary kept = y.summary(first, end_);
    if (kept.count == 0)
        return std::nullopt;
    Sums sums{{x[begin_], x[begin_]}, x[begin_] * kept.count, kept.sum, kept.count};
    if (circular) {
        sums.vector = {circular->cosines.summary(first, end_).sum,
                       circular->sines.summary(first, end_).sum};
        sums.periods = circular->periodsIn(first, end_);
    }
    return sums;
}

/// A ramp that is added to a playing run takes hold a few steps after its first point, so the old
/// value may last beyond that.
void LevelMeans::passOverPast(const SampleColumn& steps, const SampleColumn& x)
{
    const std::size_t upToStart = steps.countBelow(double(start_->step) + 0.5);
    if (upToStart == 0)
        return;
    const double old = x[upToStart - 1];
    const bool isRampsOwn = old == start_->value;
    end_ = std::max(end_, isRampsOwn ? steps.countBelow(double(start_->step)) : upToStart);
    while (!isRampsOwn && end_ < x.size() && x[end_] == old)
        ++end_;
    begin_ = end_;
}

void LevelMeans::turn(Slope slope)
{
    if (std::exchange(slope_, slope) || slope == Slope::Rising)
        return;
    // The first level belongs to the slope that leaves it.
    for (const auto& [key, some] : std::exchange(finished_.sums, {}))
        finished_.sums[{slope, key.second}] = some;
    for (Dot& dot : dots_)
        dot.slope = slope;
}

} // namespace volery
