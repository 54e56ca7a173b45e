#include "volery/geometry/shapes/booleans.h"

#include "volery/geometry/shapes/area.h"
#include "volery/geometry/shapes/lattice.h"
#include "volery/geometry/shapes/transform.h"

namespace volery {
namespace {

using Patch = Lattice::Patch;
using Chain = std::vector<Vec2>;

Box boundsOfAll(std::span<const Shape> shapes)
{
    Box box;
    for (const Shape& shape : shapes)
        box = box.united(bounds(shape));
    return box;
}

Area areaOf(const std::vector<Polygon>& polygons)
{
    std::vector<Ring> all;
    for (const Polygon& polygon : polygons) {
        all.push_back(polygon.points);
        all.insert(all.end(), polygon.holes.begin(), polygon.holes.end());
    }
    return Area(all);
}

/// The middle of a line or doorway. A closed chain ends where it starts.
std::vector<Chain> spinesOf(const Shape& shape)
{
    std::vector<Chain> spines;
    for (const auto& [from, to, radius] : capsules(shape)) {
        if (spines.empty() || std::holds_alternative<Doorway>(shape))
            spines.push_back({from});
        spines.back().push_back(to);
    }
    return spines;
}

/// The points of the segment between which it is wholly in `area` or wholly out, with its ends.
Chain stations(const Vec2& from, const Vec2& to, const Area& area, const Lattice& lattice)
{
    const Vec2 way = to - from;
    std::vector<double> shares;
    if (Box::between(from, to).overlaps(area.bounds())) {
        for (const Area::Side& side : area.sides()) {
            const double first = cross(way, side.from - from);
            const double second = cross(way, side.to - from);
            if (first != second && first * second <= 0) {
                const Vec2 point = side.from + (side.to - side.from) * (first / (first - second));
                shares.push_back(dot(point - from, way) / dot(way, way));
            }
        }
    }
    std::ranges::sort(shares);
    const double least = 4 * lattice.spacing();
    Chain points{from};
    for (const double share : shares) {
        const Vec2 point = lattice.snapped(from + way * share);
        if (share > 0 && share < 1 && length(point - points.back()) > least
            && length(to - point) > least)
            points.push_back(point);
    }
    points.push_back(to);
    return points;
}

struct Pieces {
    std::vector<Chain> kept;
    std::vector<Chain> lost;
};

/// A stretch that only runs along the border of `area` is kept.
void cut(const Chain& spine, const Area& area, const Lattice& lattice, Pieces& pieces)
{
    std::vector<std::pair<bool, Chain>> runs;
    for (std::size_t i = 1; i < spine.size(); ++i) {
        const Chain points = stations(spine[i - 1], spine[i], area, lattice);
        const Vec2 aside = perpendicular(unit(spine[i] - spine[i - 1])) * (4 * lattice.spacing());
        for (std::size_t k = 1; k < points.size(); ++k) {
            const Vec2 middle = (points[k - 1] + points[k]) / 2;
            const bool isLost = area.contains(middle + aside) && area.contains(middle - aside);
            if (runs.empty() || runs.back().first != isLost)
                runs.push_back({isLost, {points[k - 1]}});
            else if (k > 1)
                runs.back().second.pop_back();
            runs.back().second.push_back(points[k]);
        }
    }
    if (runs.size() > 1 && spine.front() == spine.back()
        && runs.front().first == runs.back().first) {
        Chain& last = runs.back().second;
        last.insert(last.end(), runs.front().second.begin() + 1, runs.front().second.end());
        runs.erase(runs.begin());
    }
    for (auto& [isLost, chain] : runs)
        (isLost ? pieces.lost : pieces.kept).push_back(std::move(chain));
}

Pieces cut(const Shape& line, const Patch& cutter, const Lattice& lattice)
{
    const Area area = areaOf(lattice.polygons(cutter));
    Pieces pieces;
    for (const Chain& spine : spinesOf(line))
        cut(spine, area, lattice, pieces);
    return pieces;
}

std::vector<Shape> linesAlong(const std::vector<Chain>& chains, double thickness)
{
    std::vector<Shape> lines;
    lines.reserve(chains.size());
    for (const Chain& chain : chains)
        lines.emplace_back(Line{chain, thickness});
    return lines;
}

/// Whether some of the wall round `stretch` still joins its ends.
bool isBridged(const Chain& stretch, double radius, const Patch& cutter, const Lattice& lattice)
{
    const Patch rest = Lattice::difference(lattice.covered(Line{stretch, 2 * radius}), cutter);
    return std::ranges::any_of(lattice.polygons(rest), [&](const Polygon& part) {
        const Area area = areaOf({part});
        return area.contains(stretch.front()) && area.contains(stretch.back());
    });
}

/// Lines in place of `rest`, if they differ from it only by having their cut ends rounded off.
std::optional<std::vector<Shape>> asLines(const Shape& line, double radius, const Patch& cutter,
                                          const Patch& rest, double areaCut, const Lattice& lattice)
{
    const Pieces pieces = cut(line, lattice.grown(cutter, radius), lattice);
    std::vector<Shape> lines = linesAlong(pieces.kept, 2 * radius);
    const Patch kept = lattice.covered(lines);
    const bool isClose
        = !pieces.lost.empty() && lattice.area(rest) - lattice.area(kept) <= areaCut / 2
       && lattice.polygons(Lattice::difference(rest, lattice.grown(kept, 2 * radius))).empty()
       && std::ranges::none_of(pieces.lost, [&](const Chain& stretch) {
              return isBridged(stretch, radius, cutter, lattice);
          });
    return isClose ? std::optional(std::move(lines)) : std::nullopt;
}

} // namespace

bool hasArea(const Shape& shape)
{
    if (const std::vector<Capsule> strokes = capsules(shape); !strokes.empty())
        return strokes.front().radius > 0;
    if (std::holds_alternative<Polygon>(shape))
        return !fault(shape) || !united({&shape, 1}).empty();
    if (const auto* rectangle = std::get_if<Rectangle>(&shape))
        return rectangle->size.x() > 0 && rectangle->size.y() > 0;
    if (const auto* ellipse = std::get_if<Ellipse>(&shape))
        return ellipse->size.x() > 0 && ellipse->size.y() > 0;
    const auto* circle = std::get_if<Circle>(&shape);
    return circle != nullptr && circle->radius > 0;
}

std::vector<Polygon> united(std::span<const Shape> shapes)
{
    const Lattice lattice(boundsOfAll(shapes));
    return lattice.polygons(lattice.covered(shapes));
}

std::vector<Shape> subtracted(const Shape& shape, std::span<const Shape> cutters)
{
    const Box box = bounds(shape);
    std::vector<Shape> near;
    std::ranges::copy_if(cutters, std::back_inserter(near),
                         [&](const Shape& cutter) { return bounds(cutter).overlaps(box); });
    if (near.empty())
        return {shape};
    const Lattice lattice(box.united(boundsOfAll(near)));
    const Patch cutter = lattice.covered(near);

    if (!hasArea(shape)) {
        // A flat rectangle or ellipse is a wall too: the diagonal of its bounds that it lies on.
        Shape line = shape;
        if (const std::vector<Ring> outline = rings(shape, magnitude(box.size()));
            !outline.empty()) {
            const auto [first, last] = std::ranges::minmax(outline.front());
            line = Line{{first, last}};
        }
        const Pieces pieces = cut(line, cutter, lattice);
        return pieces.lost.empty() ? std::vector{shape} : linesAlong(pieces.kept, 0);
    }

    const Patch whole = lattice.covered(shape);
    const Patch bite = Lattice::intersection(whole, cutter);
    if (lattice.polygons(bite).empty())
        return {shape};
    const Patch rest = Lattice::difference(whole, cutter);
    if (const std::vector<Capsule> strokes = capsules(shape); !strokes.empty()) {
        if (auto lines
            = asLines(shape, strokes.front().radius, cutter, rest, lattice.area(bite), lattice))
            return std::move(*lines);
    }
    const std::vector<Polygon> polygons = lattice.polygons(rest);
    return {polygons.begin(), polygons.end()};
}

std::vector<Polygon> filled(const std::vector<Ring>& rings, FillRule rule, SnapRounding snapping)
{
    Box box;
    for (const Ring& ring : rings)
        box = box.united(bounds(Line{ring}));
    const Lattice lattice(box);
    return lattice.polygons(lattice.filled(rings, rule, snapping));
}

std::vector<Polygon> repaired(const Polygon& polygon)
{
    const Shape shape = polygon;
    return united({&shape, 1});
}

std::vector<Vec2> simplified(std::span<const Vec2> points, double tolerance)
{
    if (points.size() < 3)
        return {points.begin(), points.end()};
    return geos::pointsOf(geos::make(GEOSSimplify_r, geos::chain(points).get(), tolerance).get());
}

} // namespace volery
