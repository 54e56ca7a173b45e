#include "volery/plots/axes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace volery {
namespace {

/// A value that misses a tick by no more than a float's rounding counts as on it.
constexpr double slack = 1e-4;

/// Wide enough for ticks that differ.
Range opened(Range range)
{
    const double size = std::max(std::abs(range.min), std::abs(range.max));
    if (range.max - range.min > std::max(size * 1e-9, 1e-200))
        return range;
    return size > 1e-200 ? Range{range.min - size / 2, range.min + size / 2} : Range{0, 1};
}

} // namespace

double roundStepAbove(double least)
{
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    const double leading = least / power - slack;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

void spanAxis(Diagram::Axis& axis, Range range)
{
    axis.range = opened(range);
    axis.ticks.clear();
}

void fitAxis(Diagram::Axis& axis, Range values, int divisions)
{
    values = opened(values);
    double power = std::pow(10.0, std::floor(std::log10((values.max - values.min) / divisions)));
    while (true) {
        for (const double leading : {1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0}) {
            const double step = leading * power;
            const double first = std::floor(values.min / step + slack);
            if (first + divisions < values.max / step - slack)
                continue;
            axis.ticks.clear();
            for (int tick = 0; tick <= divisions; ++tick)
                axis.ticks.push_back((first + tick) * step);
            axis.range = {axis.ticks.front(), axis.ticks.back()};
            return;
        }
        power *= 10;
    }
}

Range padded(Range range, double share, bool isLogarithmic)
{
    const Diagram::Axis axis{.range = range, .isLogarithmic = isLogarithmic};
    return {movedAlong(axis, range.min, -share), movedAlong(axis, range.max, share)};
}

double movedAlong(const Diagram::Axis& axis, double value, double share)
{
    return axis.isLogarithmic ? value * std::pow(axis.range.max / axis.range.min, share)
                              : value + share * (axis.range.max - axis.range.min);
}

void widen(std::optional<Range>& range, double value)
{
    if (!std::isfinite(value))
        return;
    range = range ? Range{std::min(range->min, value), std::max(range->max, value)}
                  : Range{value, value};
}

double roundedToDigits(double number, int digits)
{
    std::array<char, 32> text{};
    const char* last
        = std::to_chars(text.begin(), text.end(), number, std::chars_format::scientific, digits - 1)
              .ptr;
    std::from_chars(text.data(), last, number);
    return number;
}

std::string tickText(double value)
{
    return fmt::format("{:.12g}", value + 0.0); // Adding zero turns -0 into 0.
}

} // namespace volery
