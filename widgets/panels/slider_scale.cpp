#include "widgets/panels/slider_scale.h"

#include "widgets/scene/round_numbers.h"

#include <algorithm>

namespace volery {

namespace {

constexpr double leastPlaceOfDefault = 0.35;
constexpr double steepestPower = 4;

} // namespace

SliderScale::SliderScale(const ParameterSchema& parameter)
    : range_(parameter.slider)
    , whole_(parameter.type == ParameterType::Integer)
{
    const double share = (parameter.initial - range_.min) / (range_.max - range_.min);
    if (share > 0 && share < leastPlaceOfDefault)
        power_ = std::min(std::log(share) / std::log(leastPlaceOfDefault), steepestPower);
}

double SliderScale::valueAt(int position) const
{
    if (position <= 0 || position >= positions)
        return position <= 0 ? range_.min : range_.max;
    const double exact = exactValueAt(position);
    const double step = roundStep(5 * (exactValueAt(position + 1) - exact));
    // Dividing by a whole number gives the double nearest to the decimal; multiplying by 0.01 may
    // not, and the difference would show in a saved file.
    const double perUnit = whole_ ? 1 : std::round(1 / step);
    const double value
        = step < 1 ? std::round(exact * perUnit) / perUnit : std::round(exact / step) * step;
    return std::clamp(value, range_.min, range_.max);
}

int SliderScale::positionOf(double value) const
{
    const double share = std::clamp((value - range_.min) / (range_.max - range_.min), 0.0, 1.0);
    return static_cast<int>(std::lround(std::pow(share, 1 / power_) * positions));
}

double SliderScale::exactValueAt(int position) const
{
    return range_.min + (range_.max - range_.min) * std::pow(double(position) / positions, power_);
}

} // namespace volery
