#pragma once

#include "volery/io/drawings/svg_geometry.h"
#include "volery/io/drawings/svg_paint.h"

namespace volery {

/// What an element takes over from those round it.
struct SvgContext {
    Affine transform;
    SvgPaint paint;
    Vec2 viewport; ///< What percentages are of.
    double tolerance = 0;

    /// Along `axis`; nothing if it is not set. Throws InputError if it is not a length.
    std::optional<double> length(const SvgElement& element, std::string_view name, int axis) const;
    Vec2 point(const SvgElement& element, std::string_view x, std::string_view y) const;
};

bool isSvgShape(const SvgElement& element);

struct SvgShapes {
    std::vector<Shape> shapes;
    bool isFaulty = false; ///< Its points are, and those after the fault are left out.
};

/// What the element's fill and stroke cover. Rectangles, circles and ellipses keep their kind where
/// they can, and strokes alone are lines. Throws InputError.
SvgShapes shapesOf(const SvgElement& element, const SvgContext& context, bool isFilled,
                   bool isStroked);

} // namespace volery
