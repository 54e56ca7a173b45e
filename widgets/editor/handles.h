#pragma once

#include "widgets/editor/pieces.h"

namespace volery {

/// Something to drag on the selection.
struct Handle {
    enum class Kind { Scale, Turn, Vertex, NewVertex, Jamb, Opening, Radius };

    Kind kind = Kind::Scale;
    Vec2 point;            ///< The point of the shape that it moves.
    Vec2 shown;            ///< Where it is drawn, clear of the others.
    Vec2 side;             ///< To scale: -1, 0 or 1 along each axis of the frame.
    std::size_t chain = 0; ///< With `index`, the vertex, or the place for a new one.
    std::size_t index = 0;
};

struct Handles {
    std::vector<Vec2> frame; ///< Its four corners, if there is one.
    std::vector<Handle> all; ///< Later ones lie on top.
};

/// `pixel` is the length that one pixel covers. Vertices that are crowded or outside `view` get
/// none.
Handles handlesOf(const Pieces& pieces, const Box& view, double pixel);

struct Pull {
    Vec2 to;                 ///< For the handle's point.
    double step = 0;         ///< What lengths are rounded to, and the least that they can be.
    double angleStep = 1;    ///< Degrees.
    bool keepsShape = false; ///< Scale both axes alike.
    bool fromCentre = false;
};

struct Pulled {
    Pieces pieces;
    QString dimensions;
};

Pulled pulled(Pieces pieces, const Handle& handle, const Pull& pull);

/// The handle for a new vertex on the side that is within `reach` of `point`, if the shape has one
/// there.
std::optional<Handle> newVertexAt(const Shape& shape, const Vec2& point, double reach);

/// Nothing if too few would be left. A hole that is down to two goes altogether.
std::optional<Shape> withoutVertex(Shape shape, const Handle& vertex);

// For the dimensions beside the pointer.
QString sizeText(const Vec2& size);
QString wayText(const Vec2& way);
QString pointText(const Vec2& point);

} // namespace volery
