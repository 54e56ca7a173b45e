#include "volery/geometry/walls/covered_pieces.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/walls/surface.h"

namespace volery {
namespace {

/// Too close to a wall for an agent to be put there.
bool isCovered(const ShapeSet& walls, const Vec2& point)
{
    const double margin = skin(point) / 4;
    return walls.encloses(point) || walls.index().any(Box::around(point, margin), [&](int piece) {
        return proximity(walls.piece(piece).body, point).distance <= margin;
    });
}

/// Between the stretches that bodies cover, a line is wholly inside a polygon or wholly outside
/// all.
bool isCovered(const ShapeSet& walls, const Vec2& from, const Vec2& to, double margin)
{
    const Vec2 way = to - from;
    std::vector<Stretch> covered{{1, 1}};
    walls.forEachHit(from, way, margin, 1, [&](int piece, const Hit<2>& first) {
        const auto last = approach(walls.piece(piece).body, to, -way, margin);
        covered.push_back({first.share, last ? 1 - last->share : first.share});
    });
    std::ranges::sort(covered, {}, &Stretch::begin);
    double reached = 0;
    for (const auto& [begin, end] : covered) {
        if (begin > reached && !walls.encloses(from + way * ((reached + begin) / 2)))
            return false;
        reached = std::max(reached, end);
    }
    return true;
}

/// The skin of a side is as good as a thin rectangle.
bool isSideCovered(const ShapeSet& walls, const Capsule& side)
{
    const double depth
        = std::max(skin(side.from), skin(side.to)) + 64 * roundingError(Convex(side));
    const Vec2 along = unit(side.to - side.from) * depth;
    const Vec2 left = perpendicular(along);
    const std::array corners{side.from - along - left, side.to + along - left,
                             side.to + along + left, side.from - along + left};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        if (!isCovered(walls, corners[index], corners[(index + 1) % corners.size()], depth / 4))
            return false;
    }
    return true;
}

} // namespace

bool isPieceCovered(const Solids& solids, int piece)
{
    const ShapeSet& walls = solids.walls();
    const Convex& body = walls.piece(piece).body;
    const Surface surface(&body);
    const Box box = surface.bounds();
    if (solids.world().edges == Edges::Wrap && !footprint(solids.world()).encloses(box))
        return false;
    if (const Capsule round = capsuleRound(body); round.radius == 0 && round.from != round.to)
        return isSideCovered(walls, round);

    // A bare arc of the skin either ends where another skin crosses it, or goes all the way round.
    const std::vector<Vec3> landmarks = surface.landmarks(lifted(box.low), 2);
    const auto isAnyBare = [&](std::initializer_list<Surface> meeting) {
        return std::ranges::any_of(landmarks, [&](const Vec3& landmark) {
            const auto point = closestOnAll(meeting, landmark, landmark);
            return point && !isCovered(walls, flat(*point));
        });
    };
    if (isAnyBare({surface}))
        return false;
    std::vector<int> tried{piece};
    return !walls.index().any(box, [&](int number) {
        if (std::ranges::count(tried, number) > 0)
            return false;
        tried.push_back(number);
        const Surface other(&walls.piece(number).body);
        return surface.mayMeet(other) && isAnyBare({surface, other});
    });
}

} // namespace volery
