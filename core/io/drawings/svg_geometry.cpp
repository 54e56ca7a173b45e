#include "volery/io/drawings/svg_geometry.h"

#include "volery/geometry/angle.h"
#include "volery/io/drawings/scanner.h"

#include <map>

namespace volery {
namespace {

std::vector<double> numbersFrom(Scanner& scanner)
{
    std::vector<double> numbers;
    while (const std::optional<double> number = scanner.number()) {
        numbers.push_back(*number);
        Scanner ahead = scanner;
        if (const std::string_view unit = ahead.word(); unit == "px" || unit == "deg") // in CSS
            scanner = ahead;
        scanner.take(',');
    }
    return numbers;
}

std::optional<Affine> transformCalled(std::string_view name, const std::vector<double>& numbers)
{
    const std::size_t count = numbers.size();
    if (name == "matrix" && count == 6)
        return Affine{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}, {numbers[4], numbers[5]}};
    if (name == "translate" && (count == 1 || count == 2))
        return Affine{.origin = {numbers[0], count == 2 ? numbers[1] : 0}};
    if (name == "scale" && (count == 1 || count == 2))
        return Affine{{numbers.front(), 0}, {0, numbers.back()}};
    if (count != 1 && count != 3)
        return {};
    const Vec2 turn = direction(numbers[0]);
    if (name == "rotate") {
        const Vec2 pivot = count == 3 ? Vec2{numbers[1], numbers[2]} : Vec2{};
        return Affine{turn, perpendicular(turn), pivot} * Affine{.origin = -pivot};
    }
    if (count != 1 || turn.x() == 0)
        return {};
    if (name == "skewX")
        return Affine{.y = {turn.y() / turn.x(), 1}};
    if (name == "skewY")
        return Affine{.x = {1, turn.y() / turn.x()}};
    return {};
}

} // namespace

std::optional<Affine> parseSvgTransform(std::string_view text)
{
    Scanner scanner(text == "none" ? "" : text);
    Affine whole;
    while (!scanner.isAtEnd()) {
        const std::string_view name = scanner.word();
        const bool opens = scanner.take('(');
        const std::optional<Affine> next = transformCalled(name, numbersFrom(scanner));
        if (!opens || !next || !scanner.take(')'))
            return {};
        whole = whole * *next;
        scanner.take(',');
    }
    return whole;
}

std::optional<double> parseSvgLength(std::string_view text, double whole)
{
    static const std::map<std::string_view, double> pixelsIn{
        {"", 1},          {"px", 1},  {"in", 96}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4},
        {"pt", 96 / 72.}, {"pc", 16}, {"em", 16}, {"rem", 16},       {"ex", 8}};
    Scanner scanner(text);
    const std::optional<double> number = scanner.number();
    if (number && scanner.rest() == "%")
        return *number * whole / 100;
    const auto unit = pixelsIn.find(scanner.rest());
    return number && unit != pixelsIn.end() ? std::optional(*number * unit->second) : std::nullopt;
}

std::optional<Box> parseViewBox(std::string_view text)
{
    Scanner scanner(text);
    const std::vector<double> numbers = numbersFrom(scanner);
    if (numbers.size() != 4 || numbers[2] <= 0 || numbers[3] <= 0)
        return {};
    return Box{{numbers[0], numbers[1]}, {numbers[0] + numbers[2], numbers[1] + numbers[3]}};
}

Affine viewTransform(const Box& viewBox, const Box& viewport, std::string_view aspect)
{
    const auto has = [&](std::string_view word) { return aspect.find(word) != aspect.npos; };
    Vec2 scale = Vec2::of([&](int axis) { return viewport.size()[axis] / viewBox.size()[axis]; });
    if (!has("none")) {
        const auto [least, most] = std::minmax({scale.x(), scale.y()});
        scale = Vec2{1, 1} * (has("slice") ? most : least);
    }
    const Vec2 share{has("xMin")   ? 0
                     : has("xMax") ? 1
                                   : 0.5,
                     has("YMin")   ? 0
                     : has("YMax") ? 1
                                   : 0.5};
    const Vec2 origin = Vec2::of([&](int axis) {
        const double spare = viewport.size()[axis] - viewBox.size()[axis] * scale[axis];
        return viewport.low[axis] - viewBox.low[axis] * scale[axis] + spare * share[axis];
    });
    return {{scale.x(), 0}, {0, scale.y()}, origin};
}

} // namespace volery
