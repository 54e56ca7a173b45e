#include "widgets/scene/camera.h"

#include <algorithm>
#include <numbers>

namespace volery {

namespace {

constexpr double margin = 14; ///< Pixels round a world that is fitted into the picture.
constexpr double roomRoundFlock = 1.15;

/// The mean on one axis, which is taken round the circle if the edges wrap.
double middleOf(const State& state, int axis)
{
    const std::vector<float>& column = state.agents.position.axes[axis];
    const World& world = state.scenario->world;
    const int count = state.agents.count;
    if (world.edges != Edges::Wrap) {
        double sum = 0;
        for (int row = 0; row < count; ++row)
            sum += column[row];
        return state.origin[axis] + sum / count;
    }
    const double radiansPerUnit = 2 * std::numbers::pi / world.size[axis];
    Vec2 sum;
    for (int row = 0; row < count; ++row) {
        const double angle = column[row] * radiansPerUnit;
        sum += {{std::cos(angle), std::sin(angle)}};
    }
    return (std::atan2(-sum.y(), -sum.x()) + std::numbers::pi) / radiansPerUnit;
}

/// The size of the box about `centre` that holds every agent.
Vec2 extentOfFlock(const State& state, const Vec2& centre)
{
    Vec2 reach;
    for (int row = 0; row < state.agents.count; ++row) {
        const Vec2 offset = flat(state.position(row)) - centre;
        reach = Vec2::of([&](int axis) { return std::max(reach[axis], std::abs(offset[axis])); });
    }
    return reach * 2.0;
}

double scaleToFit(const Vec2& extent, const Vec2& picture)
{
    const auto along
        = [&](int axis) { return std::max(picture[axis] - 2 * margin, 1.0) / extent[axis]; };
    return std::min(along(0), along(1));
}

} // namespace

bool followsFlock(const ViewSettings& view, const World& world)
{
    return view.follow.value_or(world.edges == Edges::Open);
}

Camera cameraFor(const ViewSettings& view, const State& state, const Vec2& size)
{
    const World& world = state.scenario->world;
    Camera camera{.centre = flat(view.centre.value_or(world.size / 2.0)),
                  .scale = view.width ? size.x() / *view.width : scaleToFit(flat(world.size), size),
                  .size = size};
    if (!followsFlock(view, world) || state.agents.count == 0)
        return camera;

    camera.centre = {{middleOf(state, 0), middleOf(state, 1)}};
    if (!view.width && world.edges == Edges::Open) {
        // A flock that splits would leave nothing but empty ground round its centre.
        const Vec2 extent = extentOfFlock(state, camera.centre) * roomRoundFlock;
        camera.scale = std::min(camera.scale, scaleToFit(extent, size));
    }
    return camera;
}

} // namespace volery
