#include "volery/geometry/shapes/transform.h"

#include "volery/geometry/angle.h"

#include <numbers>

namespace volery {
namespace {

constexpr double negligible = 1e-12;

/// The corners, in order round it.
std::array<Vec2, 4> cornersOf(const Rectangle& rectangle)
{
    const Vec2 axis = direction(rectangle.angle);
    const Vec2 along = axis * (rectangle.size.x() / 2);
    const Vec2 across = perpendicular(axis) * (rectangle.size.y() / 2);
    const Vec2& centre = rectangle.centre;
    return {centre - along - across, centre + along - across, centre + along + across,
            centre - along + across};
}

/// A linear map about `pivot`, and then a shift.
struct Mapping {
    Vec2 pivot;
    Vec2 shift;
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    double scale = 0; ///< Of the coordinates, for rounding.

    Vec2 way(const Vec2& v) const { return x * v.x() + y * v.y(); }
    bool onlyShifts() const { return x == Vec2{1, 0} && y == Vec2{0, 1}; }

    Vec2 point(const Vec2& p) const
    {
        const Vec2 exact = pivot + way(p - pivot) + shift;
        return Vec2::of([&](int axis) {
            return exact[axis] == p[axis] ? p[axis]
                                          : tidied(exact[axis], std::max(scale, magnitude(exact)));
        });
    }

    template <typename Points>
    void map(Points& points) const
    {
        for (Vec2& each : points)
            each = point(each);
    }

    /// With `along` and `across` as the images of its unit axes. Its angle comes to lie within a
    /// quarter turn of 0, since half a turn changes nothing.
    template <typename Oblong>
    Oblong oblong(const Oblong& old, const Vec2& along, const Vec2& across) const
    {
        const Vec2 size{old.size.x() * length(along), old.size.y() * length(across)};
        const double angle = tidied(std::remainder(degreesOf(along), 180), 100);
        return {point(old.centre),
                Vec2::of([&](int axis) { return tidied(size[axis], size[axis]); }),
                angle == -90 ? 90 : angle};
    }

    Shape operator()(const Rectangle& rectangle) const
    {
        if (onlyShifts())
            return Rectangle{point(rectangle.centre), rectangle.size, rectangle.angle};
        const Vec2 along = way(direction(rectangle.angle));
        const Vec2 across = way(perpendicular(direction(rectangle.angle)));
        if (std::abs(dot(unit(along), unit(across))) < negligible)
            return oblong(rectangle, along, across);
        const std::array<Vec2, 4> corners = cornersOf(rectangle);
        if (rectangle.size.x() == 0 || rectangle.size.y() == 0)
            return (*this)(Line{{corners[0], corners[2]}});
        return (*this)(Polygon{{corners.begin(), corners.end()}});
    }

    Shape operator()(const Ellipse& ellipse) const
    {
        if (onlyShifts())
            return Ellipse{point(ellipse.centre), ellipse.size, ellipse.angle};
        const Vec2 along = way(direction(ellipse.angle));
        const Vec2 across = way(perpendicular(direction(ellipse.angle)));
        if (std::abs(dot(unit(along), unit(across))) < negligible)
            return oblong(ellipse, along, across);
        // The images of the axes are conjugate diameters, and this turn of them gives the new axes.
        const Vec2 first = along * ellipse.size.x();
        const Vec2 second = across * ellipse.size.y();
        const Vec2 turn = direction(
            degreesOf({{dot(first, first) - dot(second, second), 2 * dot(first, second)}}) / 2);
        return oblong(Ellipse{ellipse.centre, {{1, 1}}}, first * turn.x() + second * turn.y(),
                      second * turn.x() - first * turn.y());
    }

    Shape operator()(const Circle& circle) const
    {
        const bool staysRound = std::abs(length(x) - length(y)) < negligible * length(x)
                             && std::abs(dot(unit(x), unit(y))) < negligible;
        if (!staysRound && !circle.z)
            return (*this)(Ellipse{circle.centre, Vec2{2, 2} * circle.radius});
        const double factor = tidied(std::sqrt(std::abs(cross(x, y))), 1);
        const double radius = circle.radius * factor;
        return Circle{point(circle.centre), factor == 1 ? radius : tidied(radius, radius),
                      circle.z};
    }

    Shape operator()(Polygon polygon) const
    {
        map(polygon.points);
        for (std::vector<Vec2>& hole : polygon.holes)
            map(hole);
        return polygon;
    }

    Shape operator()(Line line) const
    {
        map(line.points);
        return line;
    }

    Shape operator()(Doorway doorway) const
    {
        map(doorway.points);
        doorway.width = std::min(doorway.width, length(doorway.points[1] - doorway.points[0]));
        return doorway;
    }
};

Shape mapped(const Shape& shape, Mapping mapping)
{
    mapping.scale = magnitude(skeletonBounds(shape));
    return std::visit(mapping, shape);
}

struct Extent {
    static Box of(const auto& points)
    {
        Box box;
        for (const Vec2& point : points)
            box = box.united({point, point});
        return box;
    }

    Box operator()(const Rectangle& rectangle) const { return of(cornersOf(rectangle)); }
    Box operator()(const Circle& circle) const { return Box::around(circle.centre, circle.radius); }
    Box operator()(const auto& outline) const { return of(outline.points); }

    Box operator()(const Ellipse& ellipse) const
    {
        const Vec2 along = direction(ellipse.angle) * (ellipse.size.x() / 2);
        const Vec2 across = perpendicular(direction(ellipse.angle)) * (ellipse.size.y() / 2);
        const Vec2 reach
            = Vec2::of([&](int axis) { return std::hypot(along[axis], across[axis]); });
        return {ellipse.centre - reach, ellipse.centre + reach};
    }
};

} // namespace

double degreesOf(const Vec2& way)
{
    return std::atan2(way.y(), way.x()) * 180 / std::numbers::pi;
}

double tidied(double value, double scale)
{
    if (!(scale > 1e-10 && scale < 1e12))
        return value;
    // Dividing by an exact power of ten gives the double that the decimal would be read as.
    double power = 1;
    while (scale * power < 1e11)
        power *= 10;
    return std::round(value * power) / power + 0.0; // no negative zero
}

Shape moved(const Shape& shape, const Vec2& offset)
{
    return mapped(shape, {.shift = offset});
}

Shape turned(const Shape& shape, const Vec2& pivot, double degrees)
{
    const Vec2 turn = direction(degrees);
    return turn == Vec2{1, 0}
             ? shape
             : mapped(shape, {.pivot = pivot, .x = turn, .y = perpendicular(turn)});
}

Shape stretched(const Shape& shape, const Vec2& pivot, const Vec2& factors, double degrees)
{
    if (factors == Vec2{1, 1})
        return shape;
    const Vec2 along = direction(degrees);
    const Vec2 across = perpendicular(along);
    const auto image = [&](int axis) {
        return along * (along[axis] * factors.x()) + across * (across[axis] * factors.y());
    };
    return mapped(shape, {.pivot = pivot, .x = image(0), .y = image(1)});
}

Box skeletonBounds(const Shape& shape)
{
    return std::visit(Extent{}, shape);
}

Box bounds(const Shape& shape)
{
    const auto* line = std::get_if<Line>(&shape);
    const auto* doorway = std::get_if<Doorway>(&shape);
    const double thickness = line ? line->thickness : doorway ? doorway->thickness : 0;
    return skeletonBounds(shape).padded(thickness / 2);
}

} // namespace volery
