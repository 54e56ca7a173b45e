#include "widgets/scene/layers.h"
#include "widgets/scene/round_numbers.h"

#include <algorithm>

namespace volery {

namespace {

constexpr double widestFloorCell = 90; ///< Pixels.
constexpr int mostShadows = 20'000;

/// The floor fades away with distance, since a grid that reached the horizon would shimmer there.
void paintGrid(Canvas& canvas, const Scene& scene, double height)
{
    const Camera& camera = scene.camera;
    const World& world = scene.state.scenario->world;
    const bool isOpen = world.edges == Edges::Open;
    const double cell = roundStep(widestFloorCell / camera.scale);
    const double reach = camera.width() * (isOpen ? 0.62 : 1.6);
    const int cells = int(reach / cell) + 1;
    const Vec2 middle
        = Vec2::of([&](int axis) { return std::round(camera.centre[axis] / cell) * cell; });
    const auto onFloor = [&](const Vec2& point) {
        return Vec2::of([&](int axis) {
            return isOpen ? point[axis] : std::clamp(point[axis], 0.0, world.size[axis]);
        });
    };
    const auto strengthAt = [&](const Vec2& point) {
        const double share = length(point - flat(camera.centre)) / reach;
        return std::max(1 - share * share, 0.0);
    };

    for (const Vec2& along : {Vec2{1, 0}, Vec2{0, 1}}) {
        const Vec2 across{{along.y(), along.x()}};
        for (int line = -cells; line <= cells; ++line) {
            for (int piece = -cells; piece < cells; piece += 2) {
                const Vec2 start = middle + (across * line + along * piece) * cell;
                const Vec2 from = onFloor(start);
                const Vec2 to = onFloor(start + along * (2 * cell));
                if (from == to || dot(from - start, across) != 0
                    || strengthAt(from) + strengthAt(to) == 0)
                    continue;
                if (const auto ends = camera.project(lifted(from, height), lifted(to, height)))
                    canvas.streak(*ends, {strengthAt(from), strengthAt(to)}, 0.5,
                                  scene.style.floorGrid);
            }
        }
    }
}

} // namespace

void paintFloor(Canvas& canvas, const Scene& scene)
{
    const World& world = scene.state.scenario->world;
    if (world.edges != Edges::Open) {
        const Vec3& size = world.size;
        canvas.facet(scene.camera.project(std::vector<Vec3>{
                         {}, {{size.x(), 0, 0}}, {{size.x(), size.y(), 0}}, {{0, size.y(), 0}}}),
                     scene.style.ground);
    }
    paintGrid(canvas, scene, heightsShown(scene).min);
}

// The flock's plan on the floor tells its depth better than any shading can.
void paintShadows(Canvas& canvas, const Scene& scene)
{
    const Agents& agents = scene.state.agents;
    if (scene.frameData.agentOpacity == 0 || agents.count == 0)
        return;
    const double floor = heightsShown(scene).min;
    const double radius = std::max(dartLength(scene) * 0.22, 1.0);
    const auto oneIn = AgentId(agents.count / mostShadows + 1);
    const Colour colour = scene.style.shadow.withOpacity(
        std::clamp(5 / std::sqrt(double(agents.count)), 0.05, 0.3));
    for (int row = 0; row < agents.count; ++row) {
        if (agents.id[row] % oneIn != 0)
            continue;
        if (const auto seen = scene.camera.project(lifted(flat(scene.state.position(row)), floor)))
            canvas.speck(seen->pixel, radius * std::min(seen->magnification, 2.0), colour);
    }
}

// The lines mean what the border's do from above.
void paintBox(Canvas& canvas, const Scene& scene)
{
    const World& world = scene.state.scenario->world;
    if (world.edges == Edges::Open)
        return;
    const auto corner = [&](int bits) {
        return Vec3::of([&](int axis) { return (bits >> axis & 1) * world.size[axis]; });
    };
    const Colour colour = world.edges == Edges::Remove ? scene.style.danger : scene.style.border;
    for (int from = 0; from < 8; ++from) {
        for (const int to : {from | 1, from | 2, from | 4}) {
            const auto ends = scene.camera.project(corner(from), corner(to));
            if (!ends || to == from)
                continue;
            if (world.edges == Edges::Reflect)
                canvas.stroke(ends->front(), ends->back(), hairline, colour);
            else
                canvas.dashes(ends->front(), ends->back(), 0.5, colour);
        }
    }
}

} // namespace volery
