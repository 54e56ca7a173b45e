#include "widgets/viewport/navigation.h"

#include "widgets/scene/framing.h"

#include <algorithm>

namespace volery {

namespace {

constexpr Range viewWidths{1e-3, 1e12};
constexpr double degreesPerPixel = 0.375;

} // namespace

bool followsAnything(const ViewSettings& view, const World& world)
{
    return view.followAgent || followsFlock(view, world);
}

ViewSettings withoutFollowing(ViewSettings view, const Camera& camera)
{
    view.follow = false;
    view.followAgent.reset();
    view.centre = camera.centre;
    view.width = camera.width();
    return view;
}

ViewSettings fitted(ViewSettings view)
{
    view.centre.reset();
    view.width.reset();
    view.follow.reset();
    view.followAgent.reset();
    return view;
}

ViewSettings panned(ViewSettings view, const World& world, const Camera& camera, const Vec2& moved)
{
    if (followsAnything(view, world))
        view = withoutFollowing(view, camera);
    view.centre = camera.toWorld(camera.size / 2.0 - moved);
    return view;
}

ViewSettings orbited(ViewSettings view, const Vec2& moved)
{
    view.azimuth = std::remainder(view.azimuth - moved.x() * degreesPerPixel, 360);
    view.elevation = std::clamp(view.elevation + moved.y() * degreesPerPixel, -90.0, 90.0);
    return view;
}

ViewSettings zoomed(ViewSettings view, const World& world, const Camera& camera, const Vec2& pixel,
                    double factor)
{
    view.width = std::clamp(camera.width() / factor, viewWidths.min, viewWidths.max);
    if (!followsAnything(view, world)) {
        const Vec3 anchor = camera.toWorld(pixel);
        view.centre = anchor + (camera.centre - anchor) * (*view.width / camera.width());
    }
    return view;
}

} // namespace volery
