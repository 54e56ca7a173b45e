#include "volery/io/drawings/arrangement.h"

#include "volery/base/error.h"
#include "volery/base/progress.h"
#include "volery/geometry/shapes/booleans.h"
#include "volery/geometry/shapes/shape_set.h"
#include "volery/geometry/shapes/transform.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/ranges.h"
#include "volery/scenario/unique_names.h"

#include <fmt/core.h>

#include <functional>

namespace volery {
namespace {

/// Scales and moves shapes with their thickness, and drops the digits that are rounding errors.
struct Placement {
    double scale = 1;
    Vec2 offset;
    double reach = 1; ///< The size of the numbers on the way.

    double scaled(double length) const { return tidied(length * scale, length * scale); }

    void operator()(Vec2& point) const
    {
        point
            = Vec2::of([&](int axis) { return tidied(point[axis] * scale + offset[axis], reach); });
    }

    void operator()(std::vector<Vec2>& points) const { std::ranges::for_each(points, *this); }

    void operator()(Polygon& polygon) const
    {
        (*this)(polygon.points);
        std::ranges::for_each(polygon.holes, *this);
    }

    void operator()(Line& line) const
    {
        (*this)(line.points);
        line.thickness = scaled(line.thickness);
    }

    void operator()(Doorway& doorway) const
    {
        std::ranges::for_each(doorway.points, *this);
        doorway.thickness = scaled(doorway.thickness);
        doorway.width = scaled(doorway.width);
    }

    void operator()(Circle& circle) const
    {
        (*this)(circle.centre);
        circle.radius = scaled(circle.radius);
    }

    template <typename RectangleOrEllipse>
    void operator()(RectangleOrEllipse& shape) const
    {
        (*this)(shape.centre);
        shape.size = {scaled(shape.size.x()), scaled(shape.size.y())};
    }
};

std::string wallName(const Drawing::Part& part)
{
    std::string name = part.label.empty() ? part.id : part.label;
    std::ranges::replace_if(
        name, [](unsigned char sign) { return sign == '.' || sign < ' ' || sign == 0x7f; }, '_');
    const bool isNumber = !name.empty() && name.find_first_not_of("0123456789") == name.npos;
    return isNumber ? "wall-" + name : name;
}

std::vector<Wall> placedWalls(const Drawing& drawing, const PartChoice& chosen,
                              const Placement& place)
{
    std::vector<Wall> walls;
    for (std::size_t index = 0; index < drawing.parts.size(); ++index) {
        reportProgress("Placing the walls", index, drawing.parts.size());
        if (!chosen[index])
            continue;
        const std::string name = wallName(drawing.parts[index]);
        for (Shape shape : drawing.parts[index].shapes) {
            std::visit(place, shape);
            const auto* polygon = std::get_if<Polygon>(&shape);
            if (polygon == nullptr || !fault(shape)) {
                walls.push_back({0, name, std::move(shape)});
                continue;
            }
            for (Polygon& piece : repaired(*polygon)) // rounding has made it touch itself
                walls.push_back({0, name, std::move(piece)});
        }
    }
    return walls;
}

/// Lines stay walls, and the other shapes are cut out of a solid world.
std::vector<Wall> inverted(std::vector<Wall> walls, const Vec2& worldSize)
{
    const auto isLine = [](const Wall& wall) { return std::holds_alternative<Line>(wall.shape); };
    std::vector<Shape> floors;
    for (const Wall& wall : walls) {
        if (!isLine(wall))
            floors.push_back(wall.shape);
    }
    if (floors.empty())
        throw InputError(
            "A walkable area needs polygons or filled shapes, and there are only lines.");
    std::erase_if(walls, std::not_fn(isLine));
    reportProgress("Cutting out the floor", 0);
    for (Shape& shape : subtracted(Rectangle{worldSize / 2, worldSize}, floors))
        walls.push_back({0, {}, std::move(shape)});
    return walls;
}

double freeShareOf(const std::vector<Wall>& walls, const Vec2& worldSize)
{
    std::vector<Shape> shapes;
    shapes.reserve(walls.size());
    for (const Wall& wall : walls)
        shapes.push_back(wall.shape);
    reportProgress("Measuring the free space", 0);
    const ShapeSet solid(shapes, {lifted(worldSize), Edges::Reflect}, {});

    // A Fibonacci lattice, whose points line up with no grid of walls.
    constexpr int samples = 10'946;
    constexpr int stride = 6'765;
    int free = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const Vec2 share = Vec2{sample + 0.5, sample * stride % samples + 0.5} / samples;
        free += solid.shapeAt({share.x() * worldSize.x(), share.y() * worldSize.y()}) ? 0 : 1;
    }
    return static_cast<double>(free) / samples;
}

void checkWorldSize(const Vec2& size)
{
    const auto [least, most] = std::minmax(size.x(), size.y());
    if (!(least >= limits::worldSide.min && most <= limits::worldSide.max))
        throw InputError(fmt::format("The world would be {:g} by {:g}, but each side must be from "
                                     "{:g} to {:g}. Choose another scale.",
                                     size.x(), size.y(), limits::worldSide.min,
                                     limits::worldSide.max));
}

/// With `frame`, in the drawing's units, as what the world is to show.
WallArrangement arrangeWithin(const Box& frame, const Drawing& drawing, const PartChoice& chosen,
                              const ImportOptions& options)
{
    const Vec2 size = frame.size();
    Placement place{options.fit ? std::min(options.fit->x() / size.x(), options.fit->y() / size.y())
                                : options.scale};
    place.reach
        = std::max(magnitude(frame) * place.scale, magnitude(options.world.value_or(Vec2{})));
    const Vec2 worldSize = options.world.value_or(
        Vec2::of([&](int axis) { return tidied(size[axis] * place.scale, place.reach); }));
    checkWorldSize(worldSize);
    if (!options.keepsOrigin)
        place.offset = (options.world ? (worldSize - size * place.scale) / 2 : Vec2{})
                     - frame.low * place.scale;

    WallArrangement result{placedWalls(drawing, chosen, place), worldSize, place.scale,
                           place.offset};
    if (options.isWalkable)
        result.walls = inverted(std::move(result.walls), worldSize);

    for (ItemId id = 0; Wall & wall : result.walls) {
        wall.id = id++;

        if (!(magnitude(bounds(wall.shape)) <= limits::coordinate.max))
            throw InputError(
                fmt::format("A wall would reach beyond {:g}.", limits::coordinate.max));
    }
    makeNamesUnique(result.walls, {});
    result.freeShare = freeShareOf(result.walls, worldSize);
    return result;
}

} // namespace

WallArrangement arrange(const Drawing& drawing, const PartChoice& chosen,
                        const ImportOptions& options)
{
    const Box drawn = boundsOf(drawing, chosen);
    if (drawn.isEmpty())
        throw InputError("Nothing is chosen.");
    Box frame = drawing.pageIsWorld ? *drawing.page : drawn;
    if (options.keepsOrigin) {
        frame = {{}, drawing.page.value_or(drawn).high};
        WallArrangement result = arrangeWithin(frame, drawing, chosen, options);
        const Box world = Box{{}, result.worldSize / result.scale}.padded(magnitude(frame) * 1e-9);
        if (!world.encloses(drawn))
            result.notes.emplace_back("Some of the drawing lies outside the world.");
        return result;
    }
    if (frame.size().x() > 0 && frame.size().y() > 0) {
        WallArrangement result = arrangeWithin(frame, drawing, chosen, options);
        if (options.isWalkable || drawing.pageIsWorld || result.freeShare > 0)
            return result;
    }
    // A lone block or line is an obstacle, and needs a world round it.
    const bool isOnPage
        = drawing.page && drawing.page->encloses(drawn) && drawing.page->size() != drawn.size();
    WallArrangement result
        = arrangeWithin(isOnPage ? *drawing.page : drawn.padded(magnitude(drawn.size()) / 2),
                        drawing, chosen, options);
    result.notes.push_back(fmt::format("The walls leave no space between them, so the world {}.",
                                       isOnPage ? "is the whole page" : "has a margin round them"));
    return result;
}

void makeNamesUnique(std::vector<Wall>& walls, const std::vector<Wall>& others)
{
    UniqueNames names(others);
    for (Wall& wall : walls)
        wall.name = names.claim(wall.name);
}

double lengthFactor(const WallArrangement& arrangement)
{
    const Vec3 usual = World().size;
    const double free
        = arrangement.worldSize.x() * arrangement.worldSize.y() * arrangement.freeShare;
    const double exact = std::sqrt(free / (usual.x() * usual.y()));
    if (exact == 0 || (exact > 1.0 / 3 && exact < 3))
        return 1;
    const double power = std::pow(10, std::floor(std::log10(exact)));
    return tidied(std::round(exact / power) * power, power);
}

Scenario scenarioFor(const WallArrangement& arrangement, const Schemas& schemas)
{
    Scenario scenario;
    scenario.world = {lifted(arrangement.worldSize), Edges::Reflect};
    scenario.walls = arrangement.walls;
    const double factor = lengthFactor(arrangement);
    if (factor == 1)
        return scenario;
    for (const ParameterSchema& parameter : behaviourOf(scenario, schemas).parameters) {
        const double value = parameter.initial * factor;
        if (parameter.unit.starts_with("length") && !parameter.optional && value != 0)
            scenario.parameters[scenario.behaviour][parameter.key]
                = asValue(parameter, std::clamp(tidied(value, value), parameter.allowed.min,
                                                parameter.allowed.max));
    }
    return scenario;
}

} // namespace volery
