#pragma once

#include "volery/geometry/box_index.h"
#include "volery/geometry/shapes/figure.h"

#include <functional>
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

    /// The set that has a shape's pieces already, and the shape's number there.
    struct Known {
        const ShapeSet* set = nullptr;
        int shape = 0;
    };

    /// `base` is a set of the first of the shapes, whose index this one adds to; it must outlive
    /// this. `find` spares working a shape's pieces out again. Both must be for the same world and
    /// origin.
    ShapeSet(std::span<const Shape> shapes, const World& world, const Vec2& origin,
             const ShapeSet* base = nullptr, const std::function<Known(int shape)>& find = {});

    int shapeCount() const { return static_cast<int>(shapes_.size()); }
    const std::vector<Piece>& pieces() const { return pieces_; }

    /// How many of the pieces are those of its base. They come first.
    int basePieceCount() const { return basePieceCount_; }

    /// Its items are numbers of pieces.
    const BoxIndex& index() const { return index_; }

    /// Its items are the numbers of the shapes that have an inside: polygons and rectangles.
    const BoxIndex& areaIndex() const { return areaIndex_; }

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
    int basePieceCount_ = 0;
    BoxIndex index_;
    BoxIndex areaIndex_;
};

} // namespace volery
