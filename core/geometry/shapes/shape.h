#pragma once

#include "volery/geometry/vector.h"

#include <optional>
#include <variant>
#include <vector>

namespace volery {

// Shapes as users describe walls, zones and start regions. In 3D they extend through all z.
// Angles are in degrees, anticlockwise.

struct Rectangle {
    Vec2 centre;
    Vec2 size;
    double angle = 0;
    bool operator==(const Rectangle&) const = default;
};

struct Ellipse {
    Vec2 centre;
    Vec2 size; ///< Whole widths, as of the rectangle round it.
    double angle = 0;
    bool operator==(const Ellipse&) const = default;
};

struct Circle {
    Vec2 centre;
    double radius = 0;
    std::optional<double> z; ///< Makes a start region a ball.
    bool operator==(const Circle&) const = default;
};

struct Polygon {
    std::vector<Vec2> points;
    std::vector<std::vector<Vec2>> holes;
    bool operator==(const Polygon&) const = default;
};

/// A chain of segments with round caps and joints.
struct Line {
    std::vector<Vec2> points;
    double thickness = 0;
    bool closed = false;
    bool operator==(const Line&) const = default;
};

/// A straight line with a gap.
struct Doorway {
    std::array<Vec2, 2> points;
    double thickness = 0;
    double width = 0; ///< The clear opening, between the round caps.
    double at = 0.5;  ///< The middle of the opening, as a share of the way along.
    bool operator==(const Doorway&) const = default;
};

using Shape = std::variant<Rectangle, Ellipse, Circle, Polygon, Line, Doorway>;

} // namespace volery
