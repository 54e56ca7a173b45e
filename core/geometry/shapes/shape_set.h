#pragma once

#include "volery/geometry/box_index.h"
#include "volery/geometry/shapes/figure.h"

#include <memory>

namespace volery {

/// Shapes compiled for finding what is near a point or along a way: the walls, or the exits.
/// If the edges wrap they are clipped, and answers hold for points in the world.
class ShapeSet {
public:
    struct Piece {
        Convex body;
        int shape = 0;
        int original = 0; ///< Its own number, unless it is a cut face's copy on another edge.
    };

    /// Takes over the pieces of each shape that `previous` has too, with the same result. That is a
    /// set of the `previousShapes`, in the same world and from the same origin.
    ShapeSet(std::span<const Shape> shapes, const World& world, const Vec2& origin,
             const ShapeSet* previous = nullptr, std::span<const Shape> previousShapes = {});

    const std::vector<Piece>& pieces() const { return pieces_; }

    /// Its items are numbers of pieces.
    const BoxIndex& index() const { return index_; }

    /// A quick test that may err towards true.
    bool mayOverlap(const Box& box) const { return index_.any(box) || areaIndex_.any(box); }

    /// The first of the shapes that `point` is in or on.
    std::optional<int> shapeAt(const Vec2& point) const;

    /// Calls `visit` with the number of each polygon or rectangle that has `point` inside it.
    template <typename Visit>
    void forEachEnclosing(const Vec2& point, const Visit& visit) const
    {
        areaIndex_.forEach({point, point}, [&](int shape) {
            if (shapes_[shape].area->contains(point))
                visit(shape);
        });
    }

    /// Calls `visit(piece, hit)` for the pieces that the way comes within `margin` of, at shares up
    /// to `limit`. It may lower `limit` as it goes.
    template <typename Visit>
    void forEachHit(const Vec2& from, const Vec2& way, double margin, const double& limit,
                    const Visit& visit) const
    {
        index_.forEachAlong(
            from, way, margin + roundingError(magnitude(from)), limit, [&](int piece) {
                if (const auto hit = approach(pieces_[piece].body, from, way, margin, limit))
                    visit(piece, *hit);
            });
    }

private:
    struct Member {
        int firstPiece = 0;
        int pieceCount = 0;
        std::shared_ptr<const Area> area; ///< The inside of a polygon or rectangle, or null.
    };

    void add(Figure figure, const World& world);
    void add(const ShapeSet& previous, int shape);

    std::vector<Piece> pieces_;
    std::vector<Member> shapes_;
    BoxIndex index_;
    BoxIndex areaIndex_; ///< Its items are numbers of shapes.
};

} // namespace volery
