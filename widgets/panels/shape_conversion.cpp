#include "widgets/panels/shape_conversion.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/box.h"
#include "volery/geometry/shapes/outline.h"
#include "volery/geometry/shapes/transform.h"
#include "volery/scenario/vocabulary.h"

namespace volery {

namespace {

/// Empty for a shape that has an inside.
std::vector<Vec2> pathOf(const Shape& shape)
{
    if (const auto* line = std::get_if<Line>(&shape))
        return line->points;
    if (const auto* doorway = std::get_if<Doorway>(&shape))
        return {doorway->points.begin(), doorway->points.end()};
    return {};
}

std::optional<double> thicknessOf(const Shape& shape)
{
    if (const auto* line = std::get_if<Line>(&shape))
        return line->thickness;
    if (const auto* doorway = std::get_if<Doorway>(&shape))
        return doorway->thickness;
    return std::nullopt;
}

/// A rectangle that fits it closely. A straight wall's lies along it.
Rectangle frameOf(const Shape& shape, double thickness)
{
    if (const auto* rectangle = std::get_if<Rectangle>(&shape))
        return *rectangle;
    if (const auto* ellipse = std::get_if<Ellipse>(&shape))
        return {ellipse->centre, ellipse->size, ellipse->angle};
    if (const auto* circle = std::get_if<Circle>(&shape))
        return {circle->centre, {{2 * circle->radius, 2 * circle->radius}}};

    const auto* polygon = std::get_if<Polygon>(&shape);
    const std::vector<Vec2> points = polygon ? polygon->points : pathOf(shape);
    if (points.size() == 2) {
        const Vec2 way = points[1] - points[0];
        return {(points[0] + points[1]) / 2.0, {{length(way), thickness}}, degreesOf(way)};
    }
    const Box box = skeletonBounds(shape);
    return {box.middle(),
            {{std::max(box.size().x(), thickness), std::max(box.size().y(), thickness)}}};
}

Polygon polygonFor(const Shape& shape, const Rectangle& frame)
{
    constexpr double tolerancePerLength = 0.003;
    const auto outline = rings(shape, length(frame.size) * tolerancePerLength);
    Polygon direct{outline.empty() ? pathOf(shape) : outline.front()};
    if (!fault(direct))
        return direct;
    const auto corners = rings(frame, 0);
    return corners.empty() ? direct : Polygon{corners.front()};
}

/// From end to end of an open line, and else along the frame's longer side.
Doorway doorwayFor(const Shape& shape, const Rectangle& frame, double thickness)
{
    const auto* line = std::get_if<Line>(&shape);
    Doorway doorway{.thickness = thickness};
    if (line && !line->closed && line->points.front() != line->points.back()) {
        doorway.points = {line->points.front(), line->points.back()};
    } else {
        const bool isWide = frame.size.x() >= frame.size.y();
        const Vec2 half = direction(frame.angle + (isWide ? 0 : 90)) * magnitude(frame.size) / 2.0;
        doorway.points = {frame.centre - half, frame.centre + half};
    }
    doorway.width = length(doorway.points[1] - doorway.points[0]) / 5;
    return doorway;
}

} // namespace

Shape convertedShape(const Shape& shape, const std::string& kind, double thickness)
{
    if (kind == shapeNames()[shape.index()])
        return shape;
    const double kept = thicknessOf(shape).value_or(thickness);
    const Rectangle frame = frameOf(shape, kept > 0 ? kept : thickness);
    if (kind == "rectangle")
        return frame;
    if (kind == "ellipse")
        return Ellipse{frame.centre, frame.size, frame.angle};
    if (kind == "circle")
        return Circle{frame.centre, magnitude(frame.size) / 2};
    if (kind == "polygon")
        return polygonFor(shape, frame);
    if (kind == "doorway")
        return doorwayFor(shape, frame, kept);
    if (std::holds_alternative<Doorway>(shape))
        return Line{pathOf(shape), kept};
    return Line{polygonFor(shape, frame).points, kept, true};
}

} // namespace volery
