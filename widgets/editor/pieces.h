#pragma once

#include "volery/geometry/box.h"
#include "volery/scenario/scenario.h"

#include <QString>

#include <set>

namespace volery {

/// An item as the editor handles it. A marker is the circle of its radius, and a group is its start
/// region.
struct Piece {
    ItemReference item;
    Shape shape;
    bool operator==(const Piece&) const = default;
};

using Pieces = std::vector<Piece>;

/// All walls, markers and zones.
std::set<ItemReference> layoutOf(const Scenario& scenario);

/// Those of `items` that have a shape.
Pieces piecesOf(const Scenario& scenario, const std::set<ItemReference>& items);

/// The piece's item, with the piece's shape. A marker takes its place and, from a circle, its
/// radius.
Item itemOf(const Piece& piece, const Scenario& scenario);

/// Of the middles of lines and markers, and of everything else as it is.
Box skeletonBounds(const Pieces& pieces);

/// An open or closed chain of the points that define a shape.
struct Chain {
    std::vector<Vec2> points;
    bool isClosed = false;

    std::size_t sides() const { return isClosed ? points.size() : points.size() - 1; }
    const Vec2& end(std::size_t side) const { return points[(side + 1) % points.size()]; }
};

/// Corners and sides, a polygon's holes after its outline. Round shapes have just their centre.
std::vector<Chain> chainsOf(const Shape& shape);

Vec2 closestOnSegment(const Vec2& point, const Vec2& from, const Vec2& to);

} // namespace volery
