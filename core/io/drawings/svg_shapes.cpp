#include "volery/io/drawings/svg_shapes.h"

#include "volery/base/error.h"
#include "volery/geometry/shapes/booleans.h"
#include "volery/geometry/shapes/transform.h"

#include <fmt/core.h>

#include <numbers>

namespace volery {
namespace {

constexpr int diagonal = 2;

double lengthOf(const SvgElement& element, std::string_view name, std::string_view text, int axis,
                const Vec2& viewport)
{
    const double whole = axis == diagonal ? length(viewport) / std::numbers::sqrt2 : viewport[axis];
    if (const std::optional<double> value = parseSvgLength(text, whole))
        return *value;
    throw InputError(fmt::format("the {} of the {} on line {} should be a length such as 1.5, not "
                                 "\"{}\".",
                                 name, element.tag, element.line, text.substr(0, 40)));
}

/// A rectangle, circle or ellipse, as a box with rounded corners.
struct RoundedBox {
    Vec2 corner;
    Vec2 size;
    Vec2 radii;

    std::string path() const
    {
        const Vec2 side = size - radii * 2;
        return fmt::format("M{0} {1}h{2}a{4} {5} 0 0 1 {4} {5}v{3}a{4} {5} 0 0 1 -{4} {5}h-{2}"
                           "a{4} {5} 0 0 1 -{4} -{5}v-{3}a{4} {5} 0 0 1 {4} -{5}z",
                           corner.x() + radii.x(), corner.y(), side.x(), side.y(), radii.x(),
                           radii.y());
    }
};

std::optional<RoundedBox> roundedBoxOf(const SvgElement& element, const SvgContext& context)
{
    if (element.tag != "rect" && element.tag != "circle" && element.tag != "ellipse")
        return {};
    const bool isCircle = element.tag == "circle";
    const auto x = context.length(element, isCircle ? "r" : "rx", isCircle ? diagonal : 0);
    const auto y = isCircle ? x : context.length(element, "ry", 1);
    const Vec2 radii{std::max(0.0, x.value_or(y.value_or(0))),
                     std::max(0.0, y.value_or(x.value_or(0)))};
    if (element.tag != "rect")
        return RoundedBox{context.point(element, "cx", "cy") - radii, radii * 2, radii};
    const Vec2 size = context.point(element, "width", "height");
    const Vec2 rounding = Vec2::of([&](int axis) { return std::min(radii[axis], size[axis] / 2); });
    return RoundedBox{context.point(element, "x", "y"), size,
                      rounding.x() > 0 && rounding.y() > 0 ? rounding : Vec2{}};
}

/// With `margin` all round, unless it is sheared or partly rounded.
std::optional<Shape> primitiveOf(const RoundedBox& box, const Affine& transform, double margin)
{
    const Vec2 scale{length(transform.x), length(transform.y)};
    const bool isRound = box.radii * 2 == box.size;
    if (std::abs(dot(transform.x, transform.y)) > 1e-9 * scale.x() * scale.y()
        || (!isRound && box.radii != Vec2{}))
        return {};
    const Vec2 centre = transform(box.corner + box.size / 2);
    const Vec2 size = Vec2::of([&](int axis) {
        const double side = (box.size[axis] + 2 * margin) * scale[axis];
        return tidied(side, side);
    });
    const double angle = tidied(degreesOf(transform.x), 180) + 0;
    if (!isRound)
        return Rectangle{centre, size, angle};
    if (size.x() == size.y())
        return Circle{centre, size.x() / 2};
    return Ellipse{centre, size, angle};
}

std::string pathOf(const SvgElement& element, const SvgContext& context)
{
    if (element.tag == "path")
        return std::string(element["d"]);
    if (element.tag == "line") {
        const Vec2 from = context.point(element, "x1", "y1");
        const Vec2 to = context.point(element, "x2", "y2");
        return fmt::format("M{} {} {} {}", from.x(), from.y(), to.x(), to.y());
    }
    if (element["points"].empty())
        return {};
    return fmt::format("M{}{}", element["points"], element.tag == "polygon" ? "z" : "");
}

/// As it was drawn if that is a proper polygon, so that an exported wall comes back the same.
std::vector<Polygon> areaWithin(const std::vector<Line>& subpaths, bool isEvenOdd)
{
    std::vector<Ring> rings;
    for (const Line& subpath : subpaths) {
        if (subpath.points.size() > 2)
            rings.push_back(subpath.points);
    }
    if (rings.size() == 1 || (isEvenOdd && !rings.empty())) {
        const Polygon drawn{rings.front(), {rings.begin() + 1, rings.end()}};
        if (!fault(drawn))
            return {drawn};
    }
    return filled(rings, isEvenOdd ? FillRule::EvenOdd : FillRule::NonZero);
}

} // namespace

std::optional<double> SvgContext::length(const SvgElement& element, std::string_view name,
                                         int axis) const
{
    const std::string_view text = element[name];
    if (text.empty() || text == "auto")
        return {};
    return lengthOf(element, name, text, axis, viewport);
}

Vec2 SvgContext::point(const SvgElement& element, std::string_view x, std::string_view y) const
{
    return {length(element, x, 0).value_or(0), length(element, y, 1).value_or(0)};
}

SvgShapes shapesOf(const SvgElement& element, const SvgContext& context, bool isFilled,
                   bool isStroked)
{
    double width = 0;
    if (isStroked) {
        width = lengthOf(element, "stroke-width", context.paint.strokeWidth(), diagonal,
                         context.viewport);
        isStroked = width > 0;
        // Such a stroke is as wide on the screen at any zoom: it has no width in the drawing.
        if (!isStroked || element["vector-effect"] == "non-scaling-stroke")
            width = 0;
    }
    const double scale = std::sqrt(std::abs(cross(context.transform.x, context.transform.y)));
    const std::optional<RoundedBox> box = roundedBoxOf(element, context);
    if (scale == 0 || (box && std::min(box->size.x(), box->size.y()) <= 0))
        return {};
    if (box && isFilled) {
        if (const auto primitive = primitiveOf(*box, context.transform, width / 2))
            return {{*primitive}};
    }

    SvgPath path = parseSvgPath(box ? box->path() : pathOf(element, context), context.transform,
                                context.tolerance);
    SvgShapes result{.isFaulty = path.isFaulty};
    std::vector<Shape>& shapes = result.shapes;
    if (isFilled) {
        const std::vector<Polygon> area = areaWithin(path.subpaths, context.paint.isEvenOdd());
        shapes.assign(area.begin(), area.end());
    }
    const bool hasFill = !shapes.empty();
    if (!isStroked || (hasFill && width == 0))
        return result;
    for (Line& line : path.subpaths) {
        line.thickness = width * scale;
        if (line.points.size() > 1)
            shapes.emplace_back(std::move(line));
        else if (width > 0 && context.paint.hasCaps())
            shapes.emplace_back(Circle{line.points.front(), line.thickness / 2});
    }
    if (hasFill) {
        const std::vector<Polygon> whole = united(shapes);
        shapes.assign(whole.begin(), whole.end());
    }
    return result;
}

} // namespace volery
