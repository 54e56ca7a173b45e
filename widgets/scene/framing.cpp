#include "widgets/scene/framing.h"

#include "volery/metrics/averages.h"

#include <algorithm>
#include <numbers>

namespace volery {

namespace {

constexpr double fitMargin = 14; ///< Pixels round a world that is fitted into the picture.
constexpr double roomRoundFlock = 1.15;
constexpr double radiansInDegree = std::numbers::pi / 180;

void orbit(Camera& camera, const ViewSettings& view)
{
    const double azimuth = view.azimuth * radiansInDegree;
    const double elevation = view.elevation * radiansInDegree;
    camera.hasPerspective = true;
    camera.right = {{-std::sin(azimuth), std::cos(azimuth), 0}};
    camera.back = lifted(Vec2{{std::cos(azimuth), std::sin(azimuth)}} * std::cos(elevation),
                         std::sin(elevation));
    camera.up = cross(camera.back, camera.right);
}

/// The least width of view that shows the point at this offset from the centre.
double widthToShow(const Camera& camera, const Vec3& offset)
{
    const auto along = [&](int axis, const Vec3& direction) {
        return 2 * std::abs(dot(offset, direction))
             / std::max(camera.size[axis] - 2 * fitMargin, 1.0);
    };
    const double width = camera.size.x() * std::max(along(0, camera.right), along(1, camera.up));
    return camera.hasPerspective ? width + dot(offset, camera.back) / Camera::distancePerWidth
                                 : width;
}

/// From the middle of the world to points round it. With perspective they lie on the upright
/// cylinder round its box, so that the picture does not pulse as the camera orbits.
std::vector<Vec3> reachesOf(const World& world, const Camera& camera)
{
    const Vec3 half = world.size / 2.0;
    if (!camera.hasPerspective)
        return {half};
    constexpr int directions = 72;
    const Vec2 right = flat(camera.right) * length(flat(half));
    std::vector<Vec3> reaches;
    for (int index = 0; index < directions; ++index) {
        const double angle = 2 * std::numbers::pi * index / directions;
        const Vec2 rim = right * std::cos(angle) + perpendicular(right) * std::sin(angle);
        reaches.insert(reaches.end(), {lifted(rim, half.z()), lifted(rim, -half.z())});
    }
    return reaches;
}

/// Perspective enlarges the near side of the world, so the camera aims off its middle by this much
/// to leave as much room above it as below.
Vec3 aimFor(const std::vector<Vec3>& reaches, const Camera& camera)
{
    if (!camera.hasPerspective)
        return {};
    const double slope = (camera.size.y() / 2) / (camera.size.x() * Camera::distancePerWidth);
    double above = 0;
    double below = 0;
    for (const Vec3& reach : reaches) {
        above = std::max(above, slope * dot(reach, camera.back) + dot(reach, camera.up));
        below = std::max(below, slope * dot(reach, camera.back) - dot(reach, camera.up));
    }
    return camera.up * ((above - below) / 2);
}

double widthOfFlock(const Camera& camera, const State& state)
{
    double width = 0;
    for (int row = 0; row < state.agents.count; ++row)
        width = std::max(width, widthToShow(camera, state.position(row) - camera.centre));
    return width * roomRoundFlock;
}

} // namespace

bool followsFlock(const ViewSettings& view, const World& world)
{
    return view.follow.value_or(world.edges == Edges::Open);
}

std::optional<int> rowOf(const std::optional<std::int64_t>& id, const State& state)
{
    for (int row = 0; id && row < state.agents.count; ++row) {
        if (state.agents.id[row] == *id)
            return row;
    }
    return std::nullopt;
}

std::optional<std::int64_t> pickedIn(const ViewSettings& view)
{
    return view.followAgent ? view.followAgent : view.inspectAgent;
}

Camera cameraFor(const ViewSettings& view, const State& state, const Vec2& size)
{
    const World& world = state.scenario->world;
    Camera camera{.centre = view.centre.value_or(world.size / 2.0), .size = size};
    if (world.dimensions() == 2)
        camera.centre[2] = 0;
    else if (!view.fromAbove)
        orbit(camera, view);

    const std::vector<Vec3> reaches = reachesOf(world, camera);
    const Vec3 aim = aimFor(reaches, camera);
    if (!view.centre)
        camera.centre += aim;
    double width = 0;
    for (const Vec3& reach : reaches)
        width = std::max(width, widthToShow(camera, reach - aim));
    width = view.width.value_or(width);

    if (const auto row = rowOf(view.followAgent, state)) {
        camera.centre = state.position(*row);
    } else if (followsFlock(view, world) && state.agents.count > 0) {
        // Along an axis that a wrapped flock fills, there is nothing to follow.
        camera.centre = state.origin
                      + centroid(state.agents, Wrapping(world), Workers(1)).centreOr(camera.centre);
        // A flock that splits would leave nothing but empty ground round its centre.
        if (!view.width && world.edges == Edges::Open)
            width = std::max(width, widthOfFlock(camera, state));
    }
    camera.scale = size.x() / width;
    return camera;
}

std::optional<AgentId> agentAt(const Vec2& pixel, double reach, const Camera& camera,
                               const State& state)
{
    std::optional<AgentId> closest;
    for (int row = 0; row < state.agents.count; ++row) {
        const auto seen = camera.project(state.position(row));
        if (seen && length(seen->pixel - pixel) <= reach) {
            reach = length(seen->pixel - pixel);
            closest = state.agents.id[row];
        }
    }
    return closest;
}

} // namespace volery
