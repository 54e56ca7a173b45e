#include "volery/geometry/shapes/outline.h"
#include "volery/geometry/shapes/self_intersection.h"

#include <fmt/core.h>

#include <algorithm>

namespace volery {
namespace {

using Fault = std::optional<std::string>;

Fault negative(std::string_view what, double value)
{
    if (value >= 0)
        return {};
    return fmt::format("{} must be 0 or more, not {}", what, value);
}

Fault faultOf(const Rectangle& rectangle)
{
    return negative("a rectangle's size", std::min(rectangle.size.x(), rectangle.size.y()));
}

Fault faultOf(const Ellipse& ellipse)
{
    return negative("an ellipse's size", std::min(ellipse.size.x(), ellipse.size.y()));
}

Fault faultOf(const Circle& circle)
{
    return negative("a circle's radius", circle.radius);
}

Fault faultOf(const Line& line)
{
    if (line.points.size() < 2)
        return fmt::format("a line needs at least 2 points, not {}", line.points.size());
    return negative("a line's thickness", line.thickness);
}

Fault faultOf(const Doorway& doorway)
{
    const double whole = length(doorway.points[1] - doorway.points[0]);
    if (whole == 0)
        return "a doorway needs 2 different points";
    if (doorway.width > whole)
        return fmt::format("the doorway's opening ({:g}) is wider than its wall ({:g})",
                           doorway.width, whole);
    if (!(doorway.at >= 0 && doorway.at <= 1))
        return fmt::format("a doorway's 'at' must be from 0 to 1, not {}", doorway.at);
    if (Fault thickness = negative("a doorway's thickness", doorway.thickness))
        return thickness;
    return negative("a doorway's width", doorway.width);
}

Fault faultOf(const Ring& ring, std::string_view what)
{
    int sides = 0;
    bool finite = true;
    forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
        sides += from == to ? 0 : 1;
        finite = finite && std::isfinite(from.x()) && std::isfinite(from.y());
    });
    if (!finite)
        return fmt::format("the points of {} must be finite", what);
    if (sides < 3)
        return fmt::format("{} needs at least 3 different points", what);
    return {};
}

Fault faultOf(const Polygon& polygon)
{
    if (Fault outer = faultOf(polygon.points, "a polygon"))
        return outer;
    for (const Ring& hole : polygon.holes) {
        if (Fault inner = faultOf(hole, "a hole"))
            return inner;
    }
    if (const auto place = findSelfIntersection({polygon.points}))
        return fmt::format("the polygon crosses itself or runs back along itself at [{:g}, {:g}]",
                           place->x(), place->y());
    if (polygon.holes.empty())
        return {};
    if (const auto place = findSelfIntersection(rings(polygon, 0)))
        return fmt::format("a hole must lie inside the polygon and cross neither itself nor "
                           "another hole; see [{:g}, {:g}]",
                           place->x(), place->y());
    return {};
}

} // namespace

std::optional<std::string> fault(const Shape& shape)
{
    return std::visit([](const auto& kind) { return faultOf(kind); }, shape);
}

} // namespace volery
