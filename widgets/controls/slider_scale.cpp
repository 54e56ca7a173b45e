#include "widgets/controls/slider_scale.h"

#include "widgets/scene/round_numbers.h"

#include <algorithm>

namespace volery {

namespace {

constexpr double leastPlaceOfDefault = 0.35;
constexpr double steepestPower = 4;

/// The nearest multiple of `step`, which is a round number, as the double nearest to its decimal.
double roundedTo(double value, double step)
{
    // Multiplying by 0.01 would miss that double at times, and it would show in a saved file.
    const double perUnit = std::round(1 / step);
    return step < 1 ? std::round(value * perUnit) / perUnit : std::round(value / step) * step;
}

} // namespace

SliderScale::SliderScale(const ParameterSchema& parameter)
    : range_(parameter.slider)
    , values_(positions + 1, range_.min)
{
    const double span = range_.max - range_.min;
    if (span <= 0)
        return;
    const double share = (parameter.initial - range_.min) / span;
    if (share > 0 && share < leastPlaceOfDefault)
        power_ = std::min(std::log(share) / std::log(leastPlaceOfDefault), steepestPower);

    const auto offsetAt
        = [&](int position) { return span * std::pow(double(position) / positions, power_); };
    const double finestStep = parameter.type == ParameterType::Integer ? 1 : 0;
    for (int position = 1; position < positions; ++position) {
        const double step
            = std::max(roundStep(5 * (offsetAt(position) - offsetAt(position - 1))), finestStep);
        // Where the rounding turns coarser, it must not take a value back.
        values_[position] = std::clamp(roundedTo(range_.min + offsetAt(position), step),
                                       values_[position - 1], range_.max);
    }
    values_.back() = range_.max;
}

int SliderScale::positionOf(double value) const
{
    const double share = std::clamp((value - range_.min) / (range_.max - range_.min), 0.0, 1.0);
    return static_cast<int>(std::lround(std::pow(share, 1 / power_) * positions));
}

} // namespace volery
