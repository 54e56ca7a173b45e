#include "widgets/editor/pieces.h"

#include "volery/geometry/shapes/outline.h"
#include "volery/geometry/shapes/transform.h"
#include "volery/scenario/lists.h"
#include "widgets/panels/item_settings.h"

namespace volery {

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
    for (const ItemReference& item : items) {
        const Marker* marker
            = item.kind == ItemKind::Marker ? findItem(scenario.markers, item.id) : nullptr;
        if (marker)
            pieces.push_back({item, Circle{flat(marker->position), marker->radius}});
        else if (const Shape* shape = shapeIn(scenario, item))
            pieces.push_back({item, *shape});
    }
    return pieces;
}

Item itemOf(const Piece& piece, const Scenario& scenario)
{
    return withList(scenario, piece.item.kind, [&](const auto& list) -> Item {
        auto item = itemWithId(list, piece.item.id);
        if constexpr (requires { item.shape; }) {
            item.shape = piece.shape;
        } else if constexpr (requires { item.region; }) {
            item.region = piece.shape;
        } else if constexpr (requires { item.radius; }) {
            const auto* circle = std::get_if<Circle>(&piece.shape);
            const Vec2 centre = circle ? circle->centre : std::get<Ellipse>(piece.shape).centre;
            item.position = lifted(centre, item.position.z());
            item.radius = circle ? circle->radius : item.radius;
        }
        return item;
    });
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
