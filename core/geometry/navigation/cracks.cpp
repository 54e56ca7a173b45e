#include "volery/geometry/navigation/cracks.h"

#include "volery/base/progress.h"
#include "volery/geometry/edges.h"
#include "volery/geometry/shapes/touch.h"

namespace volery {
namespace {

class CrackFinder {
public:
    CrackFinder(const Solids& solids, double width)
        : walls_(solids.walls())
        , inside_(footprint(solids.world()))
        , width_(width)
    {
    }

    std::vector<Crack> run() &&
    {
        const auto pieces = walls_.pieces();
        std::vector<int> near;
        for (int piece = 0; piece < std::ssize(pieces); ++piece) {
            if (piece % 256 == 255)
                reportProgress("Finding cracks", piece / static_cast<double>(pieces.size()));
            near.clear();
            const auto note = [&](int other) {
                if (other > piece)
                    near.push_back(other);
            };
            const auto [from, to, radius] = capsuleRound(pieces[piece].body);
            walls_.index().forEachAlong(from, to - from, radius + width_, 1.0, note);
            std::ranges::sort(near);
            near.erase(std::unique(near.begin(), near.end()), near.end());
            for (const int other : near)
                lookBetween(pieces[piece], pieces[other]);
            lookAtEdges(pieces[piece]);
        }
        return std::move(cracks_);
    }

private:
    static Vec2 closestOn(const Convex& body, const Vec2& point)
    {
        const auto [distance, normal] = proximity(body, point);
        return point - normal * distance;
    }

    /// Of two strokes that do not cross, one comes closest with an end.
    static std::pair<Vec2, Vec2> closestPoints(const Capsule& a, const Capsule& b)
    {
        std::pair<Vec2, Vec2> best;
        double least = Box::endless;
        for (const auto& [own, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
            for (const Vec2& end : {own->from, own->to}) {
                const auto [distance, normal] = proximity(*other, end);
                if (distance - own->radius < least) {
                    least = distance - own->radius;
                    best = {end - normal * own->radius, end - normal * distance};
                }
            }
        }
        return best;
    }

    void lookBetween(const ShapeSet::Piece& a, const ShapeSet::Piece& b)
    {
        if (sharedPoint(a.body, b.body, touchingDistance(a.body) + touchingDistance(b.body)))
            return;
        const auto* first = std::get_if<Capsule>(&a.body);
        const auto* second = std::get_if<Capsule>(&b.body);
        if (first && second) {
            const auto [from, to] = closestPoints(*first, *second);
            if (length(to - from) < width_ && isNarrowest(from, to))
                add({from, to, {a.shape, b.shape}});
        } else if (const auto between = sharedPoint(a.body, b.body, width_)) {
            const Vec2 from = closestOn(a.body, *between);
            const Vec2 to = closestOn(b.body, from);
            if (length(to - from) < 2 * width_)
                add({from, to, {a.shape, b.shape}});
        }
    }

    void lookAtEdges(const ShapeSet::Piece& piece)
    {
        const Box box = bounds(piece.body);
        for (const int axis : {0, 1}) {
            for (const double gap : {std::min(0.0, inside_.low[axis] - box.low[axis]),
                                     std::max(0.0, inside_.high[axis] - box.high[axis])}) {
                if (std::abs(gap) <= touchingDistance(piece.body) || std::abs(gap) >= width_)
                    continue;
                Vec2 outward;
                outward[axis] = gap < 0 ? -1 : 1;
                const Vec2 from = furthestOn(piece.body, outward);
                Vec2 to = from;
                to[axis] = gap < 0 ? inside_.low[axis] : inside_.high[axis];
                if (isNarrowest(from, to))
                    add({from, to, {piece.shape, piece.shape}});
            }
        }
    }

    static Vec2 furthestOn(const Convex& body, const Vec2& way)
    {
        if (const auto* oval = std::get_if<Oval>(&body)) {
            const Vec2 spoke = unit(
                Vec2{oval->major * dot(oval->axis, way), oval->minor * cross(oval->axis, way)});
            return oval->centre + oval->axis * (oval->major * spoke.x())
                 + perpendicular(oval->axis) * (oval->minor * spoke.y());
        }
        const auto& [from, to, radius] = std::get<Capsule>(body);
        return (dot(to - from, way) > 0 ? to : from) + way * radius;
    }

    /// Whether no wall reaches into the disc on this diameter. That rules out the strokes of one
    /// finely drawn curve, which are close together with no gap between them.
    bool isNarrowest(const Vec2& from, const Vec2& to) const
    {
        const Vec2 middle = (from + to) / 2;
        const double radius = length(to - from) / 2;
        return !walls_.index().any(Box::around(middle, radius), [&](int piece) {
            const Convex& body = walls_.piece(piece).body;
            return proximity(body, middle).distance < radius - touchingDistance(body);
        });
    }

    void add(const Crack& crack)
    {
        const Vec2 middle = (crack.from + crack.to) / 2;
        if (inside_.contains(middle) && !walls_.shapeAt(middle))
            cracks_.push_back(crack);
    }

    const ShapeSet& walls_;
    Box inside_;
    double width_;
    std::vector<Crack> cracks_;
};

} // namespace

std::vector<Crack> cracksIn(const Solids& solids, double width)
{
    std::vector<Crack> cracks = CrackFinder(solids, width).run();

    // Each of the strokes that meet at a corner finds the crack there.
    const auto ends = [](const Crack& crack) { return std::minmax({crack.from, crack.to}); };
    std::ranges::stable_sort(cracks, {}, ends);
    cracks.erase(std::ranges::unique(cracks, {}, ends).begin(), cracks.end());
    return cracks;
}

} // namespace volery
