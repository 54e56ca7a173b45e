#include "volery/geometry/shapes/lattice.h"

#include "volery/base/progress.h"
#include "volery/geometry/shapes/area.h"
#include "volery/geometry/shapes/transform.h"

#include <stdexcept>

// Within this file lengths are in steps of the lattice, unless they come from a shape.

namespace volery {
namespace {

using geos::context;
using geos::Geometry;
using geos::make;

constexpr double step = 1;
constexpr double sliverWidth = 4 * step;
constexpr int sidesPerQuarter = 8;

/// Operations also return the lines and points where areas touch, and refuse such mixtures.
Geometry areasOf(const Geometry& geometry)
{
    std::vector<GEOSGeometry*> parts;
    for (const GEOSGeometry* polygon : geos::polygonsIn(geometry.get()))
        parts.push_back(make(GEOSGeom_clone_r, polygon).release());
    return make(GEOSGeom_createCollection_r, GEOS_MULTIPOLYGON, parts.data(),
                static_cast<unsigned>(parts.size()));
}

Geometry unionOf(std::vector<Geometry> parts)
{
    if (parts.size() == 1)
        return std::move(parts.front());
    Geometry all = areasOf(geos::collection(std::move(parts)));
    const bool areApart = GEOSisValid_r(context(), all.get()) == 1;
    return areApart ? std::move(all) : areasOf(make(GEOSUnaryUnionPrec_r, all.get(), step));
}

Geometry buffered(const Geometry& geometry, double margin)
{
    const Geometry exact = make(GEOSBuffer_r, geometry.get(), margin, sidesPerQuarter);
    return areasOf(make(GEOSGeom_setPrecision_r, exact.get(), step, 0));
}

/// Far enough in that snapping cannot have moved a side past it, unless the face is a sliver.
Vec2 pointWithin(const GEOSGeometry* face)
{
    Geometry point = make(GEOSPointOnSurface_r, face);
    double depth = 0;
    GEOSDistance_r(context(), point.get(), make(GEOSBoundary_r, face).get(), &depth);
    if (depth < step) {
        const Geometry core = make(GEOSBuffer_r, face, -step, 1);
        if (!geos::polygonsIn(core.get()).empty())
            point = make(GEOSPointOnSurface_r, core.get());
    }
    return geos::pointsOf(point.get()).at(0);
}

/// Cuts the plane into faces along the rings, and keeps those that the rule fills.
Geometry facesFilled(const std::vector<Ring>& rings, FillRule rule, SnapRounding snapping)
{
    std::vector<Geometry> loops;
    for (Ring ring : rings) {
        ring.push_back(ring.front());
        loops.push_back(geos::chain(ring));
    }
    const Geometry crossing = geos::collection(std::move(loops));
    const Geometry net = snapping == SnapRounding::On
                           ? make(GEOSUnaryUnionPrec_r, crossing.get(), step)
                           : make(GEOSNode_r, crossing.get());
    const GEOSGeometry* const lines = net.get();
    const Geometry faces = make(GEOSPolygonize_r, &lines, 1U);

    const Area original(rings);
    std::vector<Geometry> kept;
    const std::vector<const GEOSGeometry*> all = geos::polygonsIn(faces.get());
    for (std::size_t done = 0; done < all.size(); ++done) {
        reportProgress("Filling the outlines", done, all.size());
        const GEOSGeometry* face = all[done];
        const Vec2 point = pointWithin(face);
        int winding = 0;
        for (const auto& [across, sense] : original.crossings(1, point.y()))
            winding += across > point.x() ? sense : 0;
        if (rule == FillRule::NonZero ? winding != 0 : winding % 2 != 0)
            kept.push_back(make(GEOSGeom_clone_r, face));
    }
    return unionOf(std::move(kept));
}

void dropFlat(std::vector<Ring>& rings)
{
    for (Ring& ring : rings)
        ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    std::erase_if(rings, [](const Ring& ring) { return ring.size() < 3; });
}

/// Null unless the rings are a proper polygon as they are, which most are.
Geometry ifValid(const std::vector<Ring>& rings)
{
    if (std::ranges::any_of(rings, [](const Ring& ring) { return ring.size() < 3; }))
        return {};
    Geometry polygon = geos::polygon(rings);
    return GEOSisValid_r(context(), polygon.get()) == 1 ? std::move(polygon) : nullptr;
}

bool isSliver(const Ring& ring)
{
    double twiceArea = 0;
    double perimeter = 0;
    forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
        twiceArea += cross(from - ring.front(), to - from);
        perimeter += length(to - from);
    });
    return std::abs(twiceArea) < sliverWidth * perimeter;
}

/// Where rings touch, both keep the point, or rounding could make them cross there.
std::vector<Ring> withoutNeedlessPoints(std::vector<Ring> rings)
{
    std::vector<Vec2> all;
    for (const Ring& ring : rings)
        all.insert(all.end(), ring.begin(), ring.end());
    std::ranges::sort(all);
    const auto isNeedless = [&](const Vec2& before, const Vec2& point, const Vec2& after) {
        return std::abs(cross(point - before, after - before)) <= 2 * step * length(after - before)
            && std::ranges::equal_range(all, point).size() == 1;
    };
    for (Ring& ring : rings) {
        Ring kept;
        for (const Vec2& point : ring) {
            while (kept.size() >= 2 && isNeedless(kept[kept.size() - 2], kept.back(), point))
                kept.pop_back();
            kept.push_back(point);
        }
        while (kept.size() > 3) {
            if (isNeedless(kept[kept.size() - 2], kept.back(), kept.front()))
                kept.pop_back();
            else if (isNeedless(kept.back(), kept.front(), kept[1]))
                kept.erase(kept.begin());
            else
                break;
        }
        ring = std::move(kept);
    }
    return rings;
}

/// In a form that does not depend on how it was made.
Polygon polygonOf(std::vector<Ring> rings)
{
    rings = oriented(std::move(rings));
    for (Ring& ring : rings)
        std::ranges::rotate(ring, std::ranges::min_element(ring));
    std::sort(rings.begin() + 1, rings.end());
    return {rings.front(), {rings.begin() + 1, rings.end()}};
}

} // namespace

Lattice::Lattice(const Box& bounds)
{
    const double reach = bounds.isEmpty() ? 1 : magnitude(bounds);
    if (!(reach < 1e30))
        throw std::runtime_error("The shapes could not be combined: a point is too far away.");
    while (reach / units_ >= 1e10)
        units_ *= 10;
    while (reach * steps_ < 1e9 && steps_ < 1e22)
        steps_ *= 10;
}

double Lattice::spacing() const
{
    return units_ / steps_;
}

Vec2 Lattice::toLattice(const Vec2& point) const
{
    if (!std::isfinite(point.x()) || !std::isfinite(point.y()))
        throw std::runtime_error("The shapes could not be combined: a point is not a number.");
    return Vec2::of([&](int axis) { return std::round(point[axis] * steps_ / units_); });
}

Vec2 Lattice::fromLattice(const Vec2& point) const
{
    return point * units_ / steps_ + Vec2{}; // adding 0 makes -0 plain
}

Polygon Lattice::fromLattice(Polygon polygon) const
{
    const auto convert = [this](Ring& ring) {
        for (Vec2& point : ring)
            point = fromLattice(point);
    };
    convert(polygon.points);
    std::ranges::for_each(polygon.holes, convert);
    return polygon;
}

Lattice::Patch Lattice::filled(const std::vector<Ring>& rings, FillRule rule,
                               SnapRounding snapping) const
{
    std::vector<Ring> onLattice = toLattice(rings);
    dropFlat(onLattice);
    if (onLattice.empty())
        return unionOf({});
    Patch simple = onLattice.size() == 1 ? ifValid(onLattice) : nullptr;
    return simple ? std::move(simple) : facesFilled(onLattice, rule, snapping);
}

Lattice::Patch Lattice::covered(const Shape& shape) const
{
    std::vector<Patch> parts;
    const auto stroke = [&](std::vector<Vec2> points, double radius) {
        if (radius > 0 && points.size() >= 2)
            parts.push_back(
                buffered(geos::chain(toLattice(std::move(points))), radius / spacing()));
    };
    if (const auto* line = std::get_if<Line>(&shape)) {
        stroke(line->points, line->thickness / 2);
        if (line->closed && line->points.size() > 2)
            stroke({line->points.back(), line->points.front()}, line->thickness / 2);
        return unionOf(std::move(parts));
    }
    if (std::holds_alternative<Doorway>(shape)) {
        for (const auto& [from, to, radius] : capsules(shape))
            stroke({from, to}, radius);
        return unionOf(std::move(parts));
    }

    const std::vector<Ring> outline = rings(shape, magnitude(bounds(shape).size()) / 1000);
    if (outline.size() == 1)
        return filled(outline, FillRule::NonZero);
    if (Patch simple = ifValid(toLattice(outline)))
        return simple;
    for (const Ring& hole : std::span(outline).subspan(1))
        parts.push_back(filled({hole}, FillRule::NonZero));
    return difference(filled({outline.front()}, FillRule::NonZero), unionOf(std::move(parts)));
}

Lattice::Patch Lattice::covered(std::span<const Shape> shapes) const
{
    std::vector<Patch> parts;
    parts.reserve(shapes.size());
    for (const Shape& shape : shapes)
        parts.push_back(covered(shape));
    return unionOf(std::move(parts));
}

Lattice::Patch Lattice::grown(const Patch& patch, double margin) const
{
    return buffered(patch, margin / spacing());
}

Lattice::Patch Lattice::difference(const Patch& patch, const Patch& cutter)
{
    return areasOf(make(GEOSDifferencePrec_r, patch.get(), cutter.get(), step));
}

Lattice::Patch Lattice::intersection(const Patch& patch, const Patch& other)
{
    return areasOf(make(GEOSIntersectionPrec_r, patch.get(), other.get(), step));
}

double Lattice::area(const Patch& patch) const
{
    double result = 0;
    GEOSArea_r(context(), patch.get(), &result);
    return result * spacing() * spacing();
}

std::vector<Polygon> Lattice::polygons(const Patch& patch) const
{
    std::vector<Polygon> result;
    for (const GEOSGeometry* part : geos::polygonsIn(patch.get())) {
        std::vector<Ring> outline = geos::ringsOf(part);
        if (isSliver(outline.front()))
            continue;
        std::erase_if(outline, isSliver);
        Polygon polygon = fromLattice(polygonOf(withoutNeedlessPoints(outline)));
        if (fault(polygon)) { // a side was straightened across a point that it all but touched
            polygon = fromLattice(polygonOf(outline));
            if (const auto reason = fault(polygon))
                throw std::runtime_error("The shapes could not be combined: " + *reason + ".");
        }
        result.push_back(std::move(polygon));
    }
    std::ranges::sort(result, {}, &Polygon::points);
    return result;
}

} // namespace volery
