#include "widgets/scene/camera.h"

namespace volery {

namespace {

/// Nothing is drawn nearer to the viewer than this share of the way from the centre.
constexpr double nearest = 0.95;

double magnificationAt(const Camera& camera, const Vec3& point)
{
    return camera.hasPerspective ? 1 / (1 - camera.nearness(point) / camera.distance()) : 1;
}

/// Negative for a point that is too near to be drawn.
double clearance(const Camera& camera, const Vec3& point)
{
    return camera.hasPerspective ? nearest * camera.distance() - camera.nearness(point) : 1;
}

/// Where the segment crosses from what is drawn to what is not.
Vec3 crossing(const Camera& camera, const Vec3& from, const Vec3& to)
{
    const double before = clearance(camera, from);
    return from + (to - from) * (before / (before - clearance(camera, to)));
}

Projection projected(const Camera& camera, const Vec3& point)
{
    const Vec3 offset = point - camera.centre;
    const double magnification = magnificationAt(camera, point);
    const Vec2 across{{dot(offset, camera.right), -dot(offset, camera.up)}};
    return {camera.size / 2.0 + across * (camera.scale * magnification), magnification};
}

} // namespace

std::optional<Projection> Camera::project(const Vec3& point) const
{
    if (clearance(*this, point) < 0)
        return std::nullopt;
    return projected(*this, point);
}

std::optional<std::array<Vec2, 2>> Camera::project(const Vec3& from, const Vec3& to) const
{
    const bool showsFrom = clearance(*this, from) >= 0;
    const bool showsTo = clearance(*this, to) >= 0;
    if (!showsFrom && !showsTo)
        return std::nullopt;
    return std::array{projected(*this, showsFrom ? from : crossing(*this, from, to)).pixel,
                      projected(*this, showsTo ? to : crossing(*this, from, to)).pixel};
}

std::vector<Vec2> Camera::project(const std::vector<Vec3>& polygon) const
{
    std::vector<Vec2> pixels;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Vec3& from = polygon[index];
        const Vec3& to = polygon[(index + 1) % polygon.size()];
        const bool showsFrom = clearance(*this, from) >= 0;
        if (showsFrom)
            pixels.push_back(projected(*this, from).pixel);
        if (showsFrom != (clearance(*this, to) >= 0))
            pixels.push_back(projected(*this, crossing(*this, from, to)).pixel);
    }
    return pixels;
}

Vec3 Camera::toWorld(const Vec2& pixel, const Vec3& level) const
{
    const Vec2 offset = (pixel - size / 2.0) / (scale * magnificationAt(*this, level));
    return centre + right * offset.x() - up * offset.y() + back * nearness(level);
}

} // namespace volery
