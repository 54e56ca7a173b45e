#include "volery/geometry/shapes/outline.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace volery {
namespace {

// Shamos and Hoey's sweep-line algorithm: a line moves from left to right and keeps the sides that
// it cuts in order. The leftmost crossing is between two sides that are neighbours in that order.
// Points are taken from left to right and then upward, so that a vertical side is no special case.

struct Side {
    Vec2 left;
    Vec2 right;
    bool isFloor = false; ///< The area lies above it.

    /// Positive above the side and negative below.
    double height(const Vec2& point) const { return cross(right - left, point - left); }

    bool separatesEndsOf(const Side& other) const
    {
        const double first = height(other.left);
        const double second = height(other.right);
        return (first < 0 && second > 0) || (first > 0 && second < 0);
    }

    /// For a side that starts no further left: positive if it runs above this one.
    double rise(const Side& later) const
    {
        const double start = height(later.left);
        return start != 0 ? start : height(later.right);
    }
};

struct Below {
    bool operator()(const Side* a, const Side* b) const
    {
        return b->left < a->left ? b->rise(*a) < 0 : a->rise(*b) > 0;
    }
};

struct SideEnd {
    Vec2 point;
    bool starts = false;
    int side = 0;

    auto operator<=>(const SideEnd&) const = default;
};

std::optional<Vec2> crossing(const Side& a, const Side& b)
{
    if (!a.separatesEndsOf(b) || !b.separatesEndsOf(a))
        return {};
    const double share = a.height(b.left) / (a.height(b.left) - a.height(b.right));
    return b.left + (b.right - b.left) * share;
}

class SweepLine {
public:
    explicit SweepLine(const std::vector<Side>& sides)
        : sides_(sides)
        , places_(sides.size(), cut_.end())
    {
    }

    /// False if this end starts a side that lies along another.
    bool pass(const SideEnd& sideEnd)
    {
        auto& place = places_[sideEnd.side];
        if (sideEnd.starts) {
            bool isNew = false;
            std::tie(place, isNew) = cut_.insert(&sides_[sideEnd.side]);
            noteNewNeighbour(place);
            noteNewNeighbour(std::next(place));
            return isNew;
        }
        noteNewNeighbour(cut_.erase(place));
        place = cut_.end();
        return true;
    }

    /// Looks at the sides that came together at `point`, once all the ends there have passed.
    std::optional<Vec2> intersectionAfter(const Vec2& point)
    {
        for (const std::ptrdiff_t side : unchecked_) {
            const auto place = places_[side];
            if (place == cut_.end())
                continue;
            const Side* below = place == cut_.begin() ? nullptr : *std::prev(place);
            if (const auto found = below ? crossing(*below, **place) : std::nullopt)
                return found;
            // Sides with the area above them and below them alternate, unless rings cross at a
            // corner or a hole is astray.
            if ((*place)->isFloor == (below && below->isFloor) && !misordered_)
                misordered_ = point;
        }
        unchecked_.clear();
        return {};
    }

    /// Reported last, since a plain crossing causes it too and tells the user more.
    std::optional<Vec2> misordered() const { return misordered_; }

private:
    using Cut = std::set<const Side*, Below>;

    void noteNewNeighbour(Cut::iterator upper)
    {
        if (upper != cut_.end())
            unchecked_.push_back(*upper - sides_.data());
    }

    const std::vector<Side>& sides_;
    Cut cut_;
    std::vector<Cut::iterator> places_;
    std::vector<std::ptrdiff_t> unchecked_; ///< Sides with a new neighbour below.
    std::optional<Vec2> misordered_;
};

std::vector<Side> sidesOf(const std::vector<Ring>& rings)
{
    std::vector<Side> sides;
    for (const Ring& ring : rings) {
        forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
            if (from != to)
                sides.push_back(from < to ? Side{from, to, true} : Side{to, from, false});
        });
    }
    return sides;
}

std::vector<SideEnd> endsOf(const std::vector<Side>& sides)
{
    std::vector<SideEnd> ends;
    ends.reserve(2 * sides.size());
    for (int i = 0; i < std::ssize(sides); ++i) {
        ends.push_back({sides[i].left, true, i});
        ends.push_back({sides[i].right, false, i});
    }
    std::ranges::sort(ends);
    return ends;
}

/// A place where an outer ring and its holes fail to bound an area: sides cross or lie along each
/// other, or a hole is outside the area. Rings may touch at points. Takes O(n log n) time.
std::optional<Vec2> findSelfIntersection(std::vector<Ring> rings)
{
    const std::vector<Side> sides = sidesOf(oriented(std::move(rings)));
    const std::vector<SideEnd> ends = endsOf(sides);
    SweepLine line(sides);
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const Vec2& point = ends[i].point;
        if (!line.pass(ends[i]))
            return point;
        if (i + 1 < ends.size() && ends[i + 1].point == point)
            continue;
        if (const auto found = line.intersectionAfter(point))
            return found;
    }
    return line.misordered();
}

using Fault = std::optional<std::string>;

Fault negative(std::string_view what, double value)
{
    if (value >= 0)
        return {};
    return fmt::format("{} must be 0 or more, not {}", what, value);
}

Fault faultOf(const Rectangle& rectangle)
{
    return negative("a rectangle's size", std::min(rectangle.size.x(), rectangle.size.y()));
}

Fault faultOf(const Ellipse& ellipse)
{
    return negative("an ellipse's size", std::min(ellipse.size.x(), ellipse.size.y()));
}

Fault faultOf(const Circle& circle)
{
    return negative("a circle's radius", circle.radius);
}

Fault faultOf(const Line& line)
{
    if (line.points.size() < 2)
        return fmt::format("a line needs at least 2 points, not {}", line.points.size());
    return negative("a line's thickness", line.thickness);
}

Fault faultOf(const Doorway& doorway)
{
    const double whole = length(doorway.points[1] - doorway.points[0]);
    if (whole == 0)
        return "a doorway needs 2 different points";
    if (doorway.width > whole)
        return fmt::format("the doorway's opening ({:g}) is wider than its wall ({:g})",
                           doorway.width, whole);
    if (!(doorway.at >= 0 && doorway.at <= 1))
        return fmt::format("a doorway's 'at' must be from 0 to 1, not {}", doorway.at);
    if (Fault thickness = negative("a doorway's thickness", doorway.thickness))
        return thickness;
    return negative("a doorway's width", doorway.width);
}

Fault faultOf(const Ring& ring, std::string_view what)
{
    int sides = 0;
    bool finite = true;
    forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
        sides += from == to ? 0 : 1;
        finite = finite && std::isfinite(from.x()) && std::isfinite(from.y());
    });
    if (!finite)
        return fmt::format("the points of {} must be finite", what);
    if (sides < 3)
        return fmt::format("{} needs at least 3 different points", what);
    return {};
}

Fault faultOf(const Polygon& polygon)
{
    if (Fault outer = faultOf(polygon.points, "a polygon"))
        return outer;
    for (const Ring& hole : polygon.holes) {
        if (Fault inner = faultOf(hole, "a hole"))
            return inner;
    }
    if (const auto place = findSelfIntersection({polygon.points}))
        return fmt::format("the polygon crosses itself or runs back along itself at [{:g}, {:g}]",
                           place->x(), place->y());
    if (polygon.holes.empty())
        return {};
    if (const auto place = findSelfIntersection(rings(polygon, 0)))
        return fmt::format("a hole must lie inside the polygon and cross neither itself nor "
                           "another hole; see [{:g}, {:g}]",
                           place->x(), place->y());
    return {};
}

} // namespace

std::optional<std::string> fault(const Shape& shape)
{
    return std::visit([](const auto& kind) { return faultOf(kind); }, shape);
}

} // namespace volery
