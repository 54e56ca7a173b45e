#pragma once

#include "volery/geometry/shapes/outline.h"

#include <span>

// Polygons that these make pass `fault`, have no needless points, and have about ten significant
// digits, so that round numbers stay round. Curves are followed to within 1% of their radius.
// A failure throws std::runtime_error.

namespace volery {

/// False for lines without thickness, and for shapes that are flat.
bool hasArea(const Shape& shape);

/// The area that `shapes` cover. Those without area add nothing.
std::vector<Polygon> united(std::span<const Shape> shapes);

/// What the area of `cutters` leaves of `shape`: itself if it is untouched. A line without
/// thickness leaves lines. So does a thick one that is cut clean through, with new round caps that
/// touch the cutters; if it is only nicked, it leaves polygons.
std::vector<Shape> subtracted(const Shape& shape, std::span<const Shape> cutters);

enum class FillRule { NonZero, EvenOdd };

/// Snap rounding makes sides meet that miss by a rounding error. It takes seconds for a million
/// points, and outlines that follow a grid of pixels do not need it.
enum class SnapRounding { On, Off };

/// What `rings` enclose, however they cross.
std::vector<Polygon> filled(const std::vector<Ring>& rings, FillRule rule,
                            SnapRounding snapping = SnapRounding::On);

/// All that the outline of `polygon` winds round, less its holes: a bow tie gives two triangles.
std::vector<Polygon> repaired(const Polygon& polygon);

/// Those of `points`, with both ends, that keep the chain within `tolerance` of where it was.
std::vector<Vec2> simplified(std::span<const Vec2> points, double tolerance);

/// The same for rings of three points or more, without making any of them cross. It calls
/// `reportProgress`.
std::vector<Ring> simplifiedRings(const std::vector<Ring>& rings, double tolerance);

} // namespace volery
