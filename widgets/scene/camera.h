#pragma once

#include "volery/engine/state.h"
#include "volery/geometry/box.h"

namespace volery {

/// Where a point of the world appears.
struct Projection {
    Vec2 pixel;
    double magnification = 1; ///< Compared with a point as far away as the camera's centre.
};

/// Looks at a world straight down and without perspective, or from anywhere with it. Screen points
/// are logical pixels from the top left. Everything is reckoned from `centre` in double precision,
/// so that what is far from the origin stays sharp.
struct Camera {
    Vec3 centre;      ///< The world point in the middle of the picture.
    double scale = 1; ///< Pixels per unit of length, at the centre's distance.
    Vec2 size;        ///< Of the picture.
    bool hasPerspective = false;
    Vec3 right{1, 0, 0};
    Vec3 up{0, 1, 0};
    Vec3 back{0, 0, 1}; ///< From the centre towards the viewer.

    /// Without perspective, heights do not matter.
    Vec2 toScreen(const Vec2& point) const
    {
        const Vec2 offset = (point - flat(centre)) * scale;
        return size / 2.0 + Vec2{{offset.x(), -offset.y()}};
    }

    Box boxOnScreen(const Box& box) const
    {
        return Box::between(toScreen(box.low), toScreen(box.high));
    }

    /// Nothing for a point behind the viewer.
    std::optional<Projection> project(const Vec3& point) const;

    /// The part of a segment, or of a flat polygon, that lies in front of the viewer.
    std::optional<std::array<Vec2, 2>> project(const Vec3& from, const Vec3& to) const;
    std::vector<Vec2> project(const std::vector<Vec3>& polygon) const;

    /// The point under `pixel` that is as far away as `level`, or as the centre.
    Vec3 toWorld(const Vec2& pixel, const Vec3& level) const;
    Vec3 toWorld(const Vec2& pixel) const { return toWorld(pixel, centre); }

    /// Of the part of the world in view, at the centre's distance.
    double width() const { return size.x() / scale; }

    /// With perspective: how far the viewer stands from the centre, and where.
    double distance() const { return distancePerWidth * width(); }
    Vec3 eye() const { return centre + back * distance(); }

    /// How much nearer to the viewer than the centre a point is.
    double nearness(const Vec3& point) const { return dot(point - centre, back); }

    static constexpr double distancePerWidth = 1.15;
};

} // namespace volery
