#pragma once

#include "volery/geometry/box.h"
#include "volery/geometry/shapes/shape.h"

#include <string_view>

namespace volery {

/// Where the two axes and the origin go.
struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin;

    Vec2 along(const Vec2& offset) const { return x * offset.x() + y * offset.y(); }
    Vec2 operator()(const Vec2& point) const { return along(point) + origin; }
    Affine operator*(const Affine& inner) const
    {
        return {along(inner.x), along(inner.y), (*this)(inner.origin)};
    }
};

/// Nothing if `text` is not a list of transforms.
std::optional<Affine> parseSvgTransform(std::string_view text);

/// In user units; a percentage is of `whole`.
std::optional<double> parseSvgLength(std::string_view text, double whole);

std::optional<Box> parseViewBox(std::string_view text);

/// Puts `viewBox` in `viewport`, as the value of `preserveAspectRatio` says.
Affine viewTransform(const Box& viewBox, const Box& viewport, std::string_view aspect);

struct SvgPath {
    std::vector<Line> subpaths; ///< Without thickness, and without points that repeat.
    bool isFaulty = false;      ///< What follows the fault is left out, as viewers do.
};

/// Follows curves to within `tolerance` after `transform`, but never closer than 0.1% of a curve's
/// size nor less close than 2%. Throws InputError if there are too many vertices.
SvgPath parseSvgPath(std::string_view data, const Affine& transform, double tolerance);

} // namespace volery
