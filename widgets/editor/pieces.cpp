#include "widgets/editor/pieces.h"

#include "volery/geometry/shapes/outline.h"
#include "volery/geometry/shapes/transform.h"
#include "volery/scenario/lists.h"

namespace volery {

namespace {

std::optional<Shape> shapeOf(const Group& group)
{
    return group.region;
}
std::optional<Shape> shapeOf(const Marker& marker)
{
    return Circle{flat(marker.position), marker.radius};
}
std::optional<Shape> shapeOf(const Ramp& /*ramp*/)
{
    return std::nullopt;
}
std::optional<Shape> shapeOf(const auto& item)
{
    return item.shape;
}

void reshape(Group& group, const Shape& shape)
{
    group.region = shape;
}

void reshape(Marker& marker, const Shape& shape)
{
    const auto* circle = std::get_if<Circle>(&shape);
    const Vec2 centre = circle ? circle->centre : std::get<Ellipse>(shape).centre;
    marker.position = lifted(centre, marker.position.z());
    marker.radius = circle ? circle->radius : marker.radius;
}

void reshape(Ramp& /*ramp*/, const Shape& /*shape*/) { }
void reshape(auto& item, const Shape& shape)
{
    item.shape = shape;
}

} // namespace

std::set<ItemReference> layoutOf(const Scenario& scenario)
{
    std::set<ItemReference> items;
    for (const ItemKind kind : {ItemKind::Wall, ItemKind::Marker, ItemKind::Zone}) {
        withList(scenario, kind, [&](const auto& list) {
            for (const auto& item : list)
                items.insert({kind, item.id});
        });
    }
    return items;
}

Pieces piecesOf(const Scenario& scenario, const std::set<ItemReference>& items)
{
    Pieces pieces;
    for (const ItemReference& reference : items) {
        withList(scenario, reference.kind, [&](const auto& list) {
            const auto* item = findItem(list, reference.id);
            if (std::optional<Shape> shape = item ? shapeOf(*item) : std::nullopt)
                pieces.push_back({reference, std::move(*shape)});
        });
    }
    return pieces;
}

Item itemOf(const Piece& piece, const Scenario& scenario)
{
    return withList(scenario, piece.item.kind, [&](const auto& list) -> Item {
        auto item = itemWithId(list, piece.item.id);
        reshape(item, piece.shape);
        return item;
    });
}

ItemReference referenceTo(const Item& item)
{
    return std::visit(
        []<typename T>(const T& one) {
            return ItemReference{kindOf<T>, one.id};
        },
        item);
}

Box skeletonBounds(const Pieces& pieces)
{
    Box box;
    for (const auto& [item, shape] : pieces) {
        box = box.united(item.kind == ItemKind::Marker
                             ? Box::around(chainsOf(shape).front().points.front(), 0)
                             : skeletonBounds(shape));
    }
    return box;
}

std::vector<Chain> chainsOf(const Shape& shape)
{
    if (const auto* line = std::get_if<Line>(&shape))
        return {{line->points, line->closed}};
    if (const auto* doorway = std::get_if<Doorway>(&shape))
        return {{{doorway->points[0], doorway->points[1]}}};
    if (const auto* circle = std::get_if<Circle>(&shape))
        return {{{circle->centre}}};
    if (const auto* ellipse = std::get_if<Ellipse>(&shape))
        return {{{ellipse->centre}}};
    std::vector<Chain> chains;
    for (Ring& ring : rings(shape, 0))
        chains.push_back({std::move(ring), true});
    return chains;
}

Vec2 closestOnSegment(const Vec2& point, const Vec2& from, const Vec2& to)
{
    const Vec2 way = to - from;
    const double square = dot(way, way);
    return from + way * (square > 0 ? std::clamp(dot(point - from, way) / square, 0.0, 1.0) : 0);
}

} // namespace volery
