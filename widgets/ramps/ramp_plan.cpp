#include "widgets/ramps/ramp_plan.h"

#include "widgets/scene/round_numbers.h"

#include <QString>

#include <algorithm>

namespace volery {

namespace {

/// 0.3 for 0.30000000000000004, which would show in the panel and in a saved file.
double tidied(double value)
{
    return QString::number(value, 'g', 13).toDouble();
}

Range rangeAbout(const ParameterSchema& schema, double value, double reach)
{
    const Range& slider = schema.slider;
    if (slider.max > slider.min) {
        // A count's slider runs from 0 to a number that is slow to simulate, and so is no useful
        // range.
        if (schema.type == ParameterType::Integer && value > 0 && slider.max > 10 * value)
            return {std::max(slider.min, value / 4), value * 3};
        // A length far below its default is that of a smaller world.
        const bool isMiniature = schema.unit == "length" && value > 0 && value < schema.initial / 4;
        const double top = isMiniature ? slider.max * value / schema.initial : slider.max;
        return top > slider.min ? Range{slider.min, top} : slider;
    }
    if (schema.unit == "°")
        return {value, value + 360};
    return {value, value + (schema.unit == "length" ? reach : value == 0 ? 1 : std::abs(value))};
}

} // namespace

RampPlan RampPlan::suggested(const ParameterSchema& schema, double value, double reach)
{
    const Range range = rangeAbout(schema, value, reach);
    const double finest = schema.type == ParameterType::Integer ? 1 : 0;
    const double rise = std::max(roundStep((range.max - range.min) / 7), finest);
    // What has no slider, such as a place, must not jump as the ramp begins.
    const bool hasSlider = schema.slider.max > schema.slider.min;
    const double from = hasSlider ? roundedUp(range.min, rise) : value;
    const double rises = std::max(roundedDown(range.max - from, rise) / rise, 1.0);
    RampPlan plan{
        .from = tidied(from), .to = tidied(from + rises * rise), .levels = std::llround(rises) + 1};
    if (!hasSlider) {
        plan.stepsEach = 100;
        plan.setBetween(Ramp::Between::Linear);
    }
    return plan;
}

RampPlan RampPlan::of(const Ramp& ramp)
{
    const std::vector<Ramp::Point>& given = ramp.points;
    const std::int64_t start = given.front().step;
    RampPlan plan{.between = ramp.between, .from = given.front().value, .own = given};
    for (Ramp::Point& point : plan.own)
        point.step -= start;
    if (given.size() > 1) {
        plan.stepsEach = plan.own[1].step;
        for (const Course course : {Course::OneWay, Course::ThereAndBack}) {
            const std::size_t turn = course == Course::OneWay ? given.size() - 1 : given.size() / 2;
            plan.course = course;
            plan.to = given[turn].value;
            if (plan.between == Ramp::Between::Hold)
                plan.levels = std::min(std::int64_t(turn) + 1, mostLevels);
            if (plan.points(start) == given)
                return plan;
        }
    }
    plan.course = Course::OwnPoints;
    return plan;
}

std::vector<Ramp::Point> RampPlan::points(std::int64_t start) const
{
    std::vector<Ramp::Point> result;
    if (course == Course::OwnPoints) {
        for (const Ramp::Point& point : own)
            result.push_back({start + point.step, point.value});
        return result;
    }
    const std::int64_t top = between == Ramp::Between::Hold ? levels - 1 : 1;
    for (std::int64_t index = 0; index <= (course == Course::OneWay ? top : 2 * top); ++index) {
        const std::int64_t level = top - std::abs(top - index);
        const double exact = std::lerp(from, to, double(level) / double(top));
        const double inner = std::abs(exact) < 1e-13 * std::abs(to - from) ? 0 : tidied(exact);
        result.push_back({start + index * stepsEach, level == 0     ? from
                                                     : level == top ? to
                                                                    : inner});
    }
    return result;
}

std::int64_t RampPlan::length() const
{
    const std::vector<Ramp::Point> all = points(0);
    const std::size_t count = all.size();
    if (count < 2 || between == Ramp::Between::Linear)
        return count == 0 ? 0 : all.back().step;
    return 2 * all.back().step - all[count - 2].step;
}

void RampPlan::setBetween(Ramp::Between wanted)
{
    if (wanted == between)
        return;
    between = wanted;
    stepsEach = wanted == Ramp::Between::Linear ? stepsEach * levels
                                                : std::max<std::int64_t>(stepsEach / levels, 1);
}

} // namespace volery
