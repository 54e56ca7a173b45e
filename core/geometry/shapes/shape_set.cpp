#include "volery/geometry/shapes/shape_set.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/shapes/clipping.h"

namespace volery {
namespace {

/// How far a body's box spreads to the side of it because it is long and slanted.
double slant(const Convex& body)
{
    const auto* capsule = std::get_if<Capsule>(&body);
    if (!capsule)
        return 0;
    const Vec2 along = capsule->to - capsule->from;
    return std::min(std::abs(along.x()), std::abs(along.y()));
}

/// A long slanted piece gets a chain of small boxes, up to a total in proportion to the number of
/// pieces. They are numbered from `first`.
std::vector<BoxTree::Entry> boxesRound(std::span<const ShapeSet::Piece> pieces, int first)
{
    double totalSlant = 0;
    for (const auto& piece : pieces)
        totalSlant += slant(piece.body);
    const double slantPerBox = totalSlant / (static_cast<double>(pieces.size()) / 2 + 64);

    std::vector<BoxTree::Entry> entries;
    entries.reserve(pieces.size());
    for (int item = first; item < first + std::ssize(pieces); ++item) {
        const Convex& body = pieces[item - first].body;
        const double margin = touchingDistance(body);
        if (slant(body) <= slantPerBox) {
            entries.push_back({bounds(body).padded(margin), item});
            continue;
        }
        const auto& [from, to, radius] = std::get<Capsule>(body);
        const int links = static_cast<int>(slant(body) / std::max(slantPerBox, radius)) + 1;
        const Vec2 link = (to - from) / links;
        for (int i = 0; i < links; ++i) {
            const Box box = Box::between(from + link * i, from + link * (i + 1));
            entries.push_back({box.padded(radius + margin), item});
        }
    }
    return entries;
}

} // namespace

ShapeSet::ShapeSet(std::span<const Shape> shapes, const World& world, const Vec2& origin,
                   const ShapeSet* base, const std::function<Known(int shape)>& find)
    : base_(base)
    , firstShape_(base != nullptr ? base->shapeCount() : 0)
    , firstPiece_(base != nullptr ? base->pieceCount() : 0)
{
    std::vector<BoxTree::Entry> areaBoxes;
    for (int shape = shapeCount(); shape < std::ssize(shapes); ++shape) {
        if (const Known known = find ? find(shape) : Known{}; known.set != nullptr)
            add(*known.set, known.shape);
        else
            add(figureOf(shapes[shape], world, origin), world);
        if (shapes_.back().area)
            areaBoxes.push_back({shapes_.back().area->bounds(), shape});
    }
    index_ = BoxIndex(boxesRound(pieces_, firstPiece_), footprint(world),
                      base != nullptr ? &base->index_ : nullptr);
    areaIndex_ = BoxIndex(std::move(areaBoxes), footprint(world),
                          base != nullptr ? &base->areaIndex_ : nullptr);
}

void ShapeSet::add(const ShapeSet& previous, int shape)
{
    const auto& [first, count, area] = previous.member(shape);
    const int start = pieceCount();
    for (int number = first; number < first + count; ++number) {
        const Piece& old = previous.piece(number);
        pieces_.push_back({old.body, shapeCount(), old.original - first + start});
    }
    shapes_.push_back({start, count, area});
}

void ShapeSet::add(Figure figure, const World& world)
{
    const int shape = shapeCount();
    const int start = pieceCount();
    const std::vector<Capsule> faces
        = world.edges == Edges::Wrap ? clip(figure, footprint(world)) : std::vector<Capsule>{};
    for (const Convex& body : figure.bodies)
        pieces_.push_back({body, shape, pieceCount()});
    for (const Capsule& face : faces) {
        const int original = pieceCount();
        pieces_.push_back({face, shape, original});
        for (const Capsule& copy : copiesAcross(face, footprint(world)))
            pieces_.push_back({copy, shape, original});
    }
    shapes_.push_back({start, pieceCount() - start});
    if (figure.area && !figure.area->sides().empty())
        shapes_.back().area = std::make_shared<const Area>(std::move(*figure.area));
}

std::optional<int> ShapeSet::shapeAt(const Vec2& point) const
{
    std::optional<int> first;
    const auto note = [&](int shape) { first = std::min(shape, first.value_or(shape)); };
    index_.forEach({point, point}, [&](int item) {
        const Piece& near = piece(item);
        if (proximity(near.body, point).distance <= roundingError(near.body))
            note(near.shape);
    });
    forEachEnclosing(point, note);
    return first;
}

} // namespace volery
