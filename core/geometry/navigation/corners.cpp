#include "volery/geometry/navigation/corners.h"

#include "volery/base/progress.h"
#include "volery/geometry/angle.h"
#include "volery/geometry/edges.h"

namespace volery {
namespace {

/// Unit vectors from `first` anticlockwise to `last`, at most half a turn apart.
struct Fan {
    Vec2 first;
    Vec2 last;

    Vec2 middle() const { return unit(first + last + perpendicular(first - last)); }

    /// Widens it to take in `spoke`. False if that would take half a turn or more.
    bool include(const Vec2& spoke)
    {
        const bool afterFirst = cross(first, spoke) > 0;
        const bool beforeLast = cross(spoke, last) > 0;
        if (afterFirst == beforeLast)
            return dot(spoke, first + last) > 0;
        (afterFirst ? last : first) = spoke;
        return dot(first, last) > 0 || cross(first, last) > 1e-9;
    }
};

/// The line that routes follow round a wall's end, a joint or a whole round wall.
struct Bend {
    Oval curve;
    double standoff = 0;
    bool isRound = false;

    Vec2 tangent(const Vec2& spoke) const { return unit(curve.offset(perpendicular(spoke))); }
};

/// The ends of an arc and, between them, the point where their tangents meet.
using Triangle = std::array<Vec2, 3>;

class CornerFinder {
public:
    explicit CornerFinder(const Solids& solids)
        : walls_(solids.walls())
        , world_(solids.world())
        , inside_(footprint(world_))
    {
    }

    std::vector<Corner> run() &&
    {
        for (int piece = 0; piece < walls_.pieceCount(); ++piece) {
            if (piece % 1024 == 1023)
                reportProgress("Finding corners", piece / static_cast<double>(walls_.pieceCount()));
            const Convex& body = walls_.piece(piece).body;
            if (const auto* oval = std::get_if<Oval>(&body)) {
                coverAllRound(bendRound(*oval, body));
                continue;
            }
            const auto& [from, to, radius] = std::get<Capsule>(body);
            coverEnd(piece, from, radius);
            if (to != from)
                coverEnd(piece, to, radius);
        }
        return std::move(corners_);
    }

private:
    static Bend bendRound(const Oval& oval, const Convex& body)
    {
        const double gap = standoff(Vec2{magnitude(oval.centre) + oval.major, 0})
                         + magnitude(bounds(body).size()) * 0x1p-30 + 1024 * roundingError(body);
        return {{oval.centre, oval.axis, oval.major + gap, oval.minor + gap}, gap, oval.major > 0};
    }

    /// All the strokes that meet at `end` share its corners, which the first of them makes.
    void coverEnd(int piece, const Vec2& end, double radius)
    {
        const Convex& body = walls_.piece(piece).body;
        const double tolerance = touchingDistance(body);
        // Beyond a wrapped edge a stroke is cut off, so it says nothing of what is free there.
        const bool isCut = world_.edges == Edges::Wrap && radius == 0
                        && !inside_.padded(-tolerance).contains(end);
        if (isCut && !inside_.padded(tolerance).contains(end))
            return;

        std::optional<Fan> strokes;
        const auto include = [&](const Vec2& point) {
            if (magnitude(point - end) <= tolerance)
                return true;
            const Vec2 spoke = unit(point - end);
            if (!strokes)
                strokes = {spoke, spoke};
            return strokes->include(spoke);
        };
        const bool needless = walls_.index().any(Box::around(end, tolerance), [&](int number) {
            const auto* other = std::get_if<Capsule>(&walls_.piece(number).body);
            if (!other || proximity(*other, end).distance + radius > tolerance)
                return false;
            if (number < piece && other->radius == radius
                && (other->from == end || other->to == end))
                return true;
            return !isCut
                && (other->radius > radius + tolerance || !include(other->from)
                    || !include(other->to));
        });
        if (needless)
            return;

        const Bend bend = bendRound({end, {1, 0}, radius, radius}, body);
        if (strokes)
            cover(bend, {perpendicular(strokes->last), -perpendicular(strokes->first)});
        else
            coverAllRound(bend);
    }

    void coverAllRound(const Bend& bend)
    {
        cover(bend, {{1, 0}, {-1, 0}});
        cover(bend, {{-1, 0}, {1, 0}});
    }

    void cover(const Bend& bend, const Fan& arc)
    {
        const double cosine = dot(arc.first, arc.last);
        const bool isTooWide = cosine < (bend.isRound ? 0.92 : -0.01); // 23 and 91 degrees
        if (!isTooWide) {
            const Vec2 apex = bend.curve.at((arc.first + arc.last) / (1 + cosine));
            const Triangle gap{bend.curve.at(arc.first), apex, bend.curve.at(arc.last)};
            if (isPieceCovered(bend, gap))
                return;
            if (length(apex - bend.curve.at(arc.middle())) <= bend.standoff || !isCrowded(gap))
                return add(bend, arc, gap);
        }
        cover(bend, {arc.first, arc.middle()});
        cover(bend, {arc.middle(), arc.last});
    }

    static Box boxRound(const Triangle& gap)
    {
        return Box::between(gap[0], gap[2]).united({gap[1], gap[1]});
    }

    bool isPieceCovered(const Bend& bend, const Triangle& gap) const
    {
        if (!inside_.padded(2 * bend.standoff).overlaps(boxRound(gap)))
            return true;
        return walls_.index().any({gap[1], gap[1]}, [&](int piece) {
            return std::ranges::all_of(gap, [&](const Vec2& point) {
                return proximity(walls_.piece(piece).body, point).distance < 0;
            });
        });
    }

    /// Whether another wall, or the world's edge, reaches into `gap`.
    bool isCrowded(const Triangle& gap) const
    {
        const Box box = boxRound(gap);
        if (!inside_.encloses(box))
            return true;
        return walls_.index().any(box, [&](int piece) {
            const Convex& body = walls_.piece(piece).body;
            const auto hasOnLeft = [&](int from, int to) {
                return cross(gap[to] - gap[from], anchor(body) - gap[from]) > 0;
            };
            return (hasOnLeft(0, 1) && hasOnLeft(1, 2) && hasOnLeft(2, 0))
                || approach(body, gap[1], gap[0] - gap[1], 0)
                || approach(body, gap[1], gap[2] - gap[1], 0);
        });
    }

    void add(const Bend& bend, const Fan& arc, const Triangle& gap)
    {
        constexpr Vec2 spread{1, 1e-3};
        const Vec2 position = flat(wrapped(world_, lifted(gap[1])));
        if (!inside_.contains(position) || walls_.shapeAt(position))
            return;
        Corner corner{.position = position,
                      .arriving = rotated(bend.tangent(arc.first), {spread.x(), -spread.y()}),
                      .leaving = rotated(bend.tangent(arc.last), spread),
                      .standoff = bend.standoff,
                      .reach = std::max(length(gap[0] - gap[1]), length(gap[2] - gap[1]))
                             + 4 * bend.standoff};
        if (bend.isRound) {
            corner.curve = bend.curve;
            corner.curve->centre += position - gap[1];
        } else if (mergeWithLast(corner, bend.tangent(arc.first), bend.tangent(arc.last))) {
            return;
        }
        corners_.push_back(corner);
    }

    /// A curve drawn with very many points needs only those that stick out by a part of the
    /// standoff.
    bool mergeWithLast(const Corner& corner, const Vec2& arriving, const Vec2& leaving)
    {
        if (corners_.empty())
            return false;
        Corner& last = corners_.back();
        const Vec2 offset = corner.position - last.position;
        const double bulge
            = std::max(std::abs(cross(arriving, offset)), std::abs(cross(leaving, offset)));
        if (last.curve || bulge > corner.standoff / 4 || dot(last.arriving, leaving) < 0.99
            || dot(last.leaving, arriving) < 0.99)
            return false;
        if (cross(corner.arriving, last.arriving) > 0)
            last.arriving = corner.arriving;
        if (cross(last.leaving, corner.leaving) > 0)
            last.leaving = corner.leaving;
        return true;
    }

    const ShapeSet& walls_;
    World world_;
    Box inside_;
    std::vector<Corner> corners_;
};

} // namespace

std::vector<Corner> cornersOf(const Solids& solids)
{
    return CornerFinder(solids).run();
}

} // namespace volery
