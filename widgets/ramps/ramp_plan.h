#pragma once

#include "volery/scenario/items.h"

namespace volery {

/// A ramp as the editor offers it, before it is given its place in time.
struct RampPlan {
    enum class Course { OneWay, ThereAndBack, OwnPoints };
    static constexpr std::int64_t mostLevels = 1000;

    Course course = Course::ThereAndBack;
    Ramp::Between between = Ramp::Between::Hold;
    double from = 0;
    double to = 1;
    std::int64_t levels = 11;      ///< If held: `from`, `to` and those evenly between.
    std::int64_t stepsEach = 1000; ///< At each level if held, and otherwise each way.
    std::vector<Ramp::Point> own;  ///< Their steps count from the start.

    /// Round levels across the slider's range, or a glide from `value` if there is no slider.
    /// `reach` is how far a length may then sensibly move.
    static RampPlan suggested(const ParameterSchema& schema, double value, double reach);

    /// The simplest that gives exactly this ramp, from the step of its first point.
    static RampPlan of(const Ramp& ramp);

    std::vector<Ramp::Point> points(std::int64_t start) const;

    /// In steps, with the stay at a last held level.
    std::int64_t length() const;

    /// Changes between held levels and a steady change, at about the same pace.
    void setBetween(Ramp::Between wanted);
};

} // namespace volery
