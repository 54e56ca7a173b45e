#pragma once

#include "volery/geometry/box_index.h"
#include "volery/geometry/shapes/figure.h"

#include <functional>
#include <memory>
#include <ranges>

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

    /// `base` is a set of the first of the shapes, which this one adds to; it must outlive
    /// this. `find` spares working a shape's pieces out again. Both must be for the same world and
    /// origin.
    ShapeSet(std::span<const Shape> shapes, const World& world, const Vec2& origin,
             const ShapeSet* base = nullptr, const std::function<Known(int shape)>& find = {});

    int shapeCount() const { return firstShape_ + static_cast<int>(shapes_.size()); }
    int pieceCount() const { return firstPiece_ + static_cast<int>(pieces_.size()); }

    /// How many of the pieces are those of its base. They come first.
    int basePieceCount() const { return firstPiece_; }

    const Piece& piece(int number) const
    {
        const ShapeSet* set = this;
        while (number < set->firstPiece_)
            set = set->base_;
        return set->pieces_[number - set->firstPiece_];
    }

    /// Those from number `first` on.
    auto pieces(int first = 0) const
    {
        return std::views::iota(first, pieceCount())
             | std::views::transform([this](int number) -> const Piece& { return piece(number); });
    }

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
            if (member(shape).area->contains(point))
                visit(shape);
        });
    }

    /// Whether a polygon or rectangle has `point` inside it.
    bool encloses(const Vec2& point) const
    {
        return areaIndex_.any({point, point},
                              [&](int shape) { return member(shape).area->contains(point); });
    }

    /// Calls `visit(piece, hit)` for the pieces that the way comes within `margin` of, at shares up
    /// to `limit`. It may lower `limit` as it goes.
    template <typename Visit>
    void forEachHit(const Vec2& from, const Vec2& way, double margin, const double& limit,
                    const Visit& visit) const
    {
        index_.forEachAlong(
            from, way, margin + roundingError(magnitude(from)), limit, [&](int number) {
                if (const auto hit = approach(piece(number).body, from, way, margin, limit))
                    visit(number, *hit);
            });
    }

private:
    struct Member {
        int firstPiece = 0;
        int pieceCount = 0;
        std::shared_ptr<const Area> area; ///< The inside of a polygon or rectangle, or null.
    };

    const Member& member(int shape) const
    {
        return shape < firstShape_ ? base_->member(shape) : shapes_[shape - firstShape_];
    }

    void add(Figure figure, const World& world);
    void add(const ShapeSet& previous, int shape);

    const ShapeSet* base_;
    int firstShape_; ///< The number of the first of its own, which alone it stores.
    int firstPiece_;
    std::vector<Piece> pieces_;
    std::vector<Member> shapes_;
    BoxIndex index_;
    BoxIndex areaIndex_;
};

} // namespace volery
