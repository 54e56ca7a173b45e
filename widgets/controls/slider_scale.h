#pragma once

#include "volery/scenario/schema.h"

namespace volery {

/// Maps a slider's positions to a parameter's values. Where the default lies near the low end, the
/// scale is a power law that spreads the small values out.
class SliderScale {
public:
    static constexpr int positions = 1000;

    explicit SliderScale(const ParameterSchema& parameter);

    /// Rounded to the few digits that a hand can aim for.
    double valueAt(int position) const { return values_[position]; }

    /// The nearer end, for a value beyond the slider.
    int positionOf(double value) const;

private:
    Range range_;
    std::vector<double> values_;
    double power_ = 1;
};

} // namespace volery
