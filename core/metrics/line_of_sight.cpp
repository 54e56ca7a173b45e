#include "volery/metrics/line_of_sight.h"

#include "volery/engine/compiled_scenario.h"
#include "volery/geometry/edges.h"
#include "volery/geometry/walls/solids.h"

namespace volery {
namespace {

/// More than a line of sight between the boxes can be off by, since its offset is rounded to
/// floats.
double sightMargin(const Box& a, const Box& b)
{
    const Box both = a.united(b);
    return 0x1p-22 * magnitude(both.size()) + 64 * roundingError(magnitude(both));
}

/// Whether every way from one box to the other crosses the segment. Where a way crosses its line
/// changes steadily with either end, so the corners are the worst cases.
bool separates(const Vec2& from, const Vec2& to, const Box& a, const Box& b)
{
    const double whole = length(to - from);
    if (whole == 0)
        return false;
    const Vec2 along = (to - from) / whole;
    const double side = cross(along, a.middle() - from) < 0 ? -1 : 1;
    const auto cornersOf = [&](const Box& box, double up) {
        std::array corners{box.low, box.high, Vec2{box.low.x(), box.high.y()},
                           Vec2{box.high.x(), box.low.y()}};
        for (Vec2& corner : corners)
            corner = {dot(along, corner - from), up * cross(along, corner - from)};
        return corners;
    };

    const double margin = sightMargin(a, b) + 64 * roundingError(magnitude(from) + whole);
    const std::array ends = cornersOf(b, -side);
    for (const Vec2& start : cornersOf(a, side)) {
        for (const Vec2& end : ends) {
            // At a shallow angle, a small error in height moves the crossing a long way.
            const double rise = start.y() + end.y();
            const double crossing = start.x() * end.y() + end.x() * start.y();
            const double slack = margin * (rise + std::abs(end.x() - start.x()));
            if (std::min(start.y(), end.y()) <= margin || crossing < slack
                || crossing > whole * rise - slack)
                return false;
        }
    }
    return true;
}

/// A rectangle that all ways between two boxes pass through from end to end. A chain of wall that
/// crosses it from side to side therefore meets them all, however it bends.
class Corridor {
public:
    Corridor(const Solids& solids, const Box& eyes, const Box& targets)
        : solids_(solids)
        , start_(eyes.middle())
        , along_(unit(targets.middle() - start_))
    {
        const auto reach = [](const Box& box, const Vec2& way) {
            return (std::abs(way.x()) * box.size().x() + std::abs(way.y()) * box.size().y()) / 2;
        };
        const double margin = sightMargin(eyes, targets);
        const Vec2 across = perpendicular(along_);
        halfWidth_ = std::max(reach(eyes, across), reach(targets, across)) + margin;
        inside_
            = {{reach(eyes, along_) + margin, -Box::endless},
               {length(targets.middle() - start_) - reach(targets, along_) - margin, Box::endless}};
    }

    /// From a point of a wall, whose copy moved by `shift` is on the middle line.
    bool isCrossedFrom(const Vec2& point, const Vec2& shift) const
    {
        return inside_.contains(local(point + shift)) && footprint(solids_.world()).contains(point)
            && reachesSide(point, shift, 1) && reachesSide(point, shift, -1);
    }

private:
    Vec2 local(const Vec2& point) const
    {
        return {dot(along_, point - start_), cross(along_, point - start_)};
    }

    bool reachesSide(Vec2 point, Vec2 shift, double side) const
    {
        constexpr int mostPieces = 32;
        bool hasWrapped = false;
        for (int piece = 0; piece < mostPieces; ++piece) {
            if (side * local(point + shift).y() > halfWidth_)
                return true;
            const std::optional<Vec2> next = furthestFrom(point, shift, side);
            const Vec2 jump = next || hasWrapped ? Vec2{} : jumpAcrossEdge(point);
            hasWrapped = jump != Vec2{};
            if (!next && !hasWrapped)
                return false;
            point = next.value_or(point + jump);
            shift -= jump;
        }
        return false;
    }

    /// As far to one side as a straight way within one piece of wall leads, if that is any further.
    std::optional<Vec2> furthestFrom(const Vec2& point, const Vec2& shift, double side) const
    {
        const ShapeSet& walls = solids_.walls();
        const Vec2 here = local(point + shift);
        const double touching = 64 * roundingError(magnitude(point) + magnitude(start_));
        std::optional<Vec2> furthest;
        double most = touching;
        walls.index().forEach(Box::around(point, touching), [&](int piece) {
            const Convex& body = walls.piece(piece).body;
            if (proximity(body, point).distance > touching + touchingDistance(body))
                return;
            const Capsule spine = capsuleRound(body);
            for (const Vec2& end : {spine.from, spine.to}) {
                const Vec2 way = local(end + shift) - here;
                auto part = footprint(solids_.world()).clip(point, end - point);
                part = part ? inside_.clip(here, way, *part) : part;
                if (part && side * way.y() * part->end > most) {
                    most = side * way.y() * part->end;
                    furthest = point + (end - point) * part->end;
                }
            }
        });
        return furthest;
    }

    /// To the opposite edge, if the point is on one that wraps. Otherwise zero.
    Vec2 jumpAcrossEdge(const Vec2& point) const
    {
        const World& world = solids_.world();
        return Vec2::of([&](int axis) {
            const double period = world.edges == Edges::Wrap ? world.span()[axis] : 0;
            if (std::min(point[axis], period - point[axis]) > roundingError(period))
                return 0.0;
            return point[axis] < period / 2 ? period : -period;
        });
    }

    const Solids& solids_;
    Vec2 start_;
    Vec2 along_;
    double halfWidth_ = 0;
    Box inside_; ///< Between the two boxes, as `local` measures it.
};

/// Offers `test(body, share, copy)` the pieces within `margin` of a way from the world to its copy
/// at `shift`, until it returns true. The way may cross two more copies.
template <typename Test>
bool anyPieceAlong(const ShapeSet& walls, const Vec2& from, const Vec2& way, const Vec2& shift,
                   double margin, const Test& test)
{
    bool found = false;
    double limit = 1;
    for (int x = 0; x <= int(shift.x() != 0); ++x) {
        for (int y = 0; !found && y <= int(shift.y() != 0); ++y) {
            const Vec2 copy{x * shift.x(), y * shift.y()};
            walls.forEachHit(from - copy, way, margin, limit, [&](int piece, const Hit<2>& hit) {
                found = found || test(walls.piece(piece).body, hit.share, copy);
                limit = found ? 0 : limit;
            });
        }
    }
    return found;
}

} // namespace

std::optional<LineOfSight> LineOfSight::in(const State& state)
{
    const WallSettings& settings = state.scenario->wallSettings;
    if (!settings.enabled || !settings.blockSight || state.scenario->walls.empty())
        return std::nullopt;
    return LineOfSight(*state.compiled->terrain);
}

LineOfSight::LineOfSight(const Terrain& terrain)
    : terrain_(&terrain)
{
    if (const World& world = terrain.layout().world; world.edges == Edges::Wrap)
        period_ = footprint(world).high;
}

bool LineOfSight::joins(const Vec3f& from, const Vec3f& to) const
{
    const Vec3 offset = terrain_->layout().world.offset(widened(from), widened(to));
    return !terrain_->blocksSight(from, rounded(offset));
}

bool LineOfSight::hidesAll(const Box& eyes, const Box& targets, const Vec2& shift) const
{
    const Box copies = targets.shifted(shift);
    for (int axis = 0; axis < 2 && period_[axis] > 0; ++axis) {
        if (std::max(copies.low[axis] - eyes.high[axis], eyes.low[axis] - copies.high[axis])
            > period_[axis] / 2)
            return true;
    }
    if (eyes.overlaps(copies))
        return false;

    const Solids& solids = terrain_->solids();
    const Vec2 eye = eyes.middle();
    const Vec2 way = copies.middle() - eye;
    const auto screens = [&](const Convex& body, double share, const Vec2& copy) {
        const auto isBetween = [&](const Vec2& from, const Vec2& to) {
            // What reaches beyond the world's edges is no wall.
            const auto part = footprint(solids.world()).clip(from, to - from);
            return part
                && separates(copy + from + (to - from) * part->begin,
                             copy + from + (to - from) * part->end, eyes, copies);
        };
        // A short, thick piece hides more behind its width than behind its length.
        const auto [from, to, radius] = capsuleRound(body);
        const Vec2 middle = (from + to) / 2;
        const Vec2 across = perpendicular(unit(way)) * radius;
        return isBetween(from, to) || isBetween(middle - across, middle + across)
            || Corridor(solids, eyes, copies).isCrossedFrom(eye - copy + way * share, copy);
    };
    return anyPieceAlong(solids.walls(), eye, way, shift, 0, screens);
}

bool LineOfSight::showsAll(const Vec2& eye, const Box& targets) const
{
    const std::optional<Vec2> shift = commonShift(eye, targets);
    if (!shift)
        return false;
    const Box copies = targets.shifted(*shift);
    const double reach = length(targets.size()) / 2 + sightMargin({eye, eye}, copies);
    return !anyPieceAlong(terrain_->solids().walls(), eye, copies.middle() - eye, *shift, reach,
                          [](const Convex&, double, const Vec2&) { return true; });
}

std::optional<Vec2> LineOfSight::commonShift(const Vec2& eye, const Box& targets) const
{
    Vec2 shift;
    for (int axis = 0; axis < 2 && period_[axis] > 0; ++axis) {
        const double period = period_[axis];
        const double middle = (targets.low[axis] + targets.high[axis]) / 2;
        shift[axis] = period * std::round((eye[axis] - middle) / period);
        if (std::max(targets.high[axis] + shift[axis] - eye[axis],
                     eye[axis] - targets.low[axis] - shift[axis])
            >= period / 2)
            return std::nullopt;
    }
    return shift;
}

} // namespace volery
