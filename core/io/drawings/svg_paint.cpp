#include "volery/base/spelling.h"
#include "volery/io/drawings/scanner.h"
#include "volery/io/drawings/svg_shapes.h"

#include <fmt/core.h>

namespace volery {
namespace {

/// From "rgb(0, 10%, 255)" or "rgba(0 0 0 / 0.5)".
std::string fromChannels(std::string_view paint)
{
    Scanner scanner(paint.substr(paint.find('(') + 1));
    std::string colour = "#";
    for (int channel = 0; channel < 3; ++channel) {
        double value = scanner.number().value_or(0);
        value *= scanner.take('%') ? 2.55 : 1;
        scanner.take(',');
        colour += fmt::format("{:02x}", std::lround(std::clamp(value, 0.0, 255.0)));
    }
    scanner.take('/');
    return scanner.number() == 0 ? "" : colour;
}

std::string fromDigits(const std::string& paint)
{
    std::string colour = paint;
    if (paint.size() == 4 || paint.size() == 5) {
        colour.resize(1);
        for (const char digit : paint.substr(1))
            colour.append(2, digit);
    }
    return colour.size() == 9 && colour.ends_with("00") ? "" : colour.substr(0, 7);
}

} // namespace

SvgPaint SvgPaint::within(const SvgElement& element) const
{
    SvgPaint paint = *this;
    const auto take = [&](std::string_view& value, std::string_view name) {
        if (const std::string_view own = element[name]; !own.empty() && own != "inherit")
            value = own;
    };
    take(paint.fill_, "fill");
    take(paint.fillOpacity_, "fill-opacity");
    take(paint.fillRule_, "fill-rule");
    take(paint.stroke_, "stroke");
    take(paint.strokeOpacity_, "stroke-opacity");
    take(paint.strokeWidth_, "stroke-width");
    take(paint.caps_, "stroke-linecap");
    take(paint.dashes_, "stroke-dasharray");
    take(paint.colour_, "color");
    take(paint.visibility_, "visibility");
    return paint;
}

std::string SvgPaint::colourOf(std::string_view paint, std::string_view opacity) const
{
    std::string colour = folded(paint);
    if (colour == folded("currentColor"))
        colour = folded(colour_);
    if (colour == "none" || colour == "transparent" || parseSvgLength(opacity, 1).value_or(1) <= 0)
        return {};
    if (colour.starts_with('#'))
        return fromDigits(colour);
    if (colour.starts_with("rgb"))
        return fromChannels(colour);
    if (colour.starts_with("url"))
        return "pattern";
    return colour == "black" ? "#000000" : colour == "white" ? "#ffffff" : colour;
}

} // namespace volery
