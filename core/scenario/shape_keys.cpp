#include "volery/geometry/box.h"
#include "volery/scenario/vocabulary.h"

namespace volery {
namespace {

using namespace form;

Shape blankShape(const Value& kind)
{
    if (isEmpty(kind))
        throw Refusal("is missing. Allowed: " + listed(shapeNames(), "or") + '.');
    const std::array<Shape, std::variant_size_v<Shape>> shapes{Rectangle{}, Ellipse{}, Circle{},
                                                               Polygon{},   Line{},    Doorway{}};
    return shapes[choiceIndex(kind, shapeNames())];
}

struct Ends : ListOf<Point2> {
    std::array<Vec2, 2> read(const Value& value) const
    {
        const std::vector<Vec2> points = ListOf::read(value);
        if (points.size() != 2)
            throw wrongValue("the two ends of the wall", value);
        return {points[0], points[1]};
    }
};

Vec2 middleOf(std::span<const Vec2> points)
{
    Box box;
    for (const Vec2& point : points)
        box = box.united({point, point});
    return points.empty() ? Vec2{} : box.middle();
}

void shift(std::span<Vec2> points, const Vec2& offset)
{
    for (Vec2& point : points)
        point = Point2{}.read(Point2::write(point + offset));
}

/// Lets a path move a shape made of points as it would any other: by the middle of its box.
template <typename Outline>
Key centreKey(Outline& outline)
{
    const auto get = [&outline] { return Point2::write(middleOf(outline.points)); };
    const auto set = [&outline](const Value& centre) {
        const Vec2 offset = Point2{}.read(centre) - middleOf(outline.points);
        shift(outline.points, offset);
        if constexpr (std::is_same_v<Outline, Polygon>) {
            for (std::vector<Vec2>& hole : outline.holes)
                shift(hole, offset);
        }
    };
    return {.name = "centre", .get = get, .set = set, .stated = false, .derived = true};
}

/// A rectangle or an ellipse.
template <typename Oblong>
Keys measurements(Oblong& oblong)
{
    return {
        requiredKey("centre", oblong.centre, Point2{}),
        requiredKey("size", oblong.size, Point2{limits::length}),
        optionalKey("angle", oblong.angle, Number{limits::angle}),
    };
}

Keys measurements(Circle& circle)
{
    const auto getCentre = [&circle] {
        const Point3 form{.dimensions = circle.z ? 3 : 2};
        return form.write(lifted(circle.centre, circle.z.value_or(0)));
    };
    const auto setCentre = [&circle](const Value& value) {
        if (isEmpty(value))
            throw missingValue();
        const Vec3 centre = Point3{}.read(value);
        circle.centre = flat(centre);
        circle.z = elementsOf(value).size() == 3 ? std::optional(centre.z()) : std::nullopt;
    };
    return {
        {.name = "centre", .get = getCentre, .set = setCentre, .required = true},
        requiredKey("radius", circle.radius, Number{limits::length}),
    };
}

Keys measurements(Polygon& polygon)
{
    return {
        requiredKey("points", polygon.points, ListOf<Point2>{}),
        optionalKey("holes", polygon.holes, ListOf<ListOf<Point2>>{}),
        centreKey(polygon),
    };
}

Keys measurements(Line& line)
{
    return {
        requiredKey("points", line.points, ListOf<Point2>{}),
        statedKey("thickness", line.thickness, Number{limits::length}),
        optionalKey("closed", line.closed, Flag{}),
        centreKey(line),
    };
}

Keys measurements(Doorway& doorway)
{
    return {
        requiredKey("points", doorway.points, Ends{}),
        statedKey("thickness", doorway.thickness, Number{limits::length}),
        requiredKey("width", doorway.width, Number{limits::length}),
        statedKey("at", doorway.at, Number{{0, 1}}, Doorway{}.at),
        centreKey(doorway),
    };
}

} // namespace

const std::vector<std::string>& shapeNames()
{
    static const std::vector<std::string> names{"rectangle", "ellipse", "circle",
                                                "polygon",   "line",    "doorway"};
    return names;
}

Keys shapeKeys(Shape& shape)
{
    const auto getKind = [&shape] { return Value{shapeNames()[shape.index()]}; };
    const auto setKind = [&shape](const Value& kind) {
        if (Shape blank = blankShape(kind); blank.index() != shape.index())
            shape = std::move(blank);
    };
    return concatenated({{.name = "shape", .get = getKind, .set = setKind, .decisive = true}},
                        std::visit([](auto& kind) { return measurements(kind); }, shape));
}

Key regionKey(std::optional<Shape>& region)
{
    const auto get = [&region] { return region ? Value{writeKeys(shapeKeys(*region))} : Value{}; };
    const auto set = [&region](const Value& table) {
        Shape shape;
        if (!isEmpty(table))
            readKeys([&] { return shapeKeys(shape); }, table);
        region = isEmpty(table) ? std::nullopt : std::optional(std::move(shape));
    };
    const auto parts = [&region]() -> Keys {
        if (region)
            return shapeKeys(*region);
        const auto begin = [&region](const Value& kind) { region = blankShape(kind); };
        return {{.name = "shape", .get = [] { return Value{}; }, .set = begin, .decisive = true}};
    };
    return {.name = "region", .get = get, .set = set, .parts = parts};
}

} // namespace volery
