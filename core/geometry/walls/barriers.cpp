#include "volery/geometry/walls/barriers.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/edges.h"

#include <set>

namespace volery {
namespace {

/// Corners of a polygon of `sides` round an ellipse, which keeps `margin` from it: `count` of them,
/// anticlockwise from the side that touches the end of `axis`.
void addCornersRound(const Oval& oval, double margin, int sides, int count,
                     std::vector<Vec2>& corners)
{
    const double step = 360.0 / sides;
    const double outward = 1 / direction(step / 2).x();
    const Oval grown{oval.centre, oval.axis, oval.major + margin, oval.minor + margin};
    for (int corner = 0; corner < count; ++corner)
        corners.push_back(grown.at(direction(step * (corner + 0.5)) * outward));
}

void addCornersRound(const Convex& body, std::vector<Vec2>& corners)
{
    constexpr int roundSides = 16;
    const double margin = 0x1p-20 * magnitude(bounds(body)) + touchingDistance(body);
    if (const auto* oval = std::get_if<Oval>(&body))
        return addCornersRound(*oval, margin, roundSides, roundSides, corners);
    const auto& [from, to, radius] = std::get<Capsule>(body);
    const Vec2 left = from == to ? Vec2{0, 1} : perpendicular(unit(to - from));
    const int sides = radius == 0 ? 4 : radius > length(to - from) ? roundSides : 8;
    addCornersRound(Oval{from, left, radius, radius}, margin, sides, sides / 2, corners);
    addCornersRound(Oval{to, -left, radius, radius}, margin, sides, sides / 2, corners);
}

} // namespace

Barriers::Barriers(const Solids& solids, Exceptions exceptions)
    : solids_(solids)
    , exceptions_(std::move(exceptions))
{
}

bool Barriers::block(Vec3 from, const Vec3& way) const
{
    constexpr int mostLegs = 8;
    const World& world = solids_.world();
    const ShapeSet& walls = solids_.walls();
    Vec3 to = from + way;
    for (int leg = 0; leg < mostLegs; ++leg) {
        const auto edge = world.edges == Edges::Wrap ? departure(world, from, to) : std::nullopt;
        const Vec3 part = (to - from) * (edge ? edge->share : 1);
        bool met = false;
        double limit = 1;
        walls.forEachHit(flat(from), flat(part), 0, limit, [&](int piece, const Hit<2>&) {
            met = met || !excepts(walls.piece(piece).shape);
            limit = met ? 0 : 1;
        });
        solids_.obstacles().forEach(
            Box::between(flat(from), flat(from + part)), exceptions_.group, [&](const Ball& ball) {
                met = met || (!excepts(ball) && approach(ball, from, part, 0));
            });
        if (met || !edge)
            return met;
        from += part;
        carryAcross(world, *edge, from, to);
    }
    return true;
}

std::vector<Vec3> Barriers::turningPoints(double z) const
{
    const ShapeSet& walls = solids_.walls();
    Box covered;
    for (const ShapeSet::Piece& piece : walls.pieces()) {
        if (excepts(piece.shape))
            covered = covered.united(bounds(piece.body));
    }
    for (const Ball* ball : exceptions_.balls)
        covered = covered.united(Box::around(flat(ball->centre), ball->radius));

    std::set<int> pieces;
    walls.index().forEach(covered, [&](int piece) {
        if (!excepts(walls.piece(piece).shape))
            pieces.insert(piece);
    });
    std::vector<Vec2> corners;
    for (const int piece : pieces)
        addCornersRound(walls.piece(piece).body, corners);
    solids_.obstacles().forEach(covered, exceptions_.group, [&](const Ball& ball) {
        if (!excepts(ball))
            addCornersRound(Capsule{flat(ball.centre), flat(ball.centre), ball.radius}, corners);
    });
    std::ranges::sort(corners);
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());

    const World& world = solids_.world();
    std::vector<Vec3> points;
    for (const Vec2& corner : corners) {
        const Vec3 point = wrapped(world, lifted(corner, z));
        if (covered.contains(flat(point)) && isInside(world, rounded(point))
            && !solids_.isFree(rounded(point), exceptions_.group) && !block(point, {}))
            points.push_back(point);
    }
    return points;
}

} // namespace volery
