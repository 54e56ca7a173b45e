#include "volery/geometry/outline.h"
#include "widgets/scene/layers.h"

#include <algorithm>

namespace volery {

namespace {

constexpr double thinnestLine = 1; ///< Pixels.

using Rings = std::vector<std::vector<Vec2>>;

Rings ringsOnScreen(const Shape& shape, const Camera& camera)
{
    Rings result = rings(shape, curveTolerance / camera.scale);
    for (std::vector<Vec2>& ring : result) {
        for (Vec2& point : ring)
            point = camera.toScreen(point);
    }
    return result;
}

void paintStrokes(Canvas& canvas, const Camera& camera, const Shape& shape, Colour colour)
{
    for (const Capsule& capsule : capsules(shape)) {
        canvas.stroke(camera.toScreen(capsule.from), camera.toScreen(capsule.to),
                      std::max(capsule.radius * camera.scale, thinnestLine), colour);
    }
}

} // namespace

Colour wallColour(const Scene& scene)
{
    const WallSettings& settings = scene.state.scenario->wallSettings;
    const SceneStyle& style = scene.style;
    const Colour solid
        = settings.contact == Contact::Remove ? mixed(style.wall, style.danger, 0.7) : style.wall;
    return settings.enabled ? solid : mixed(style.ground, solid, 0.2);
}

Colour zoneColour(const Zone& zone, const SceneStyle& style)
{
    return zone.kind == ZoneKind::Source ? style.growth
         : zone.kind == ZoneKind::Exit   ? style.danger
                                         : style.neutral;
}

void paintArea(Canvas& canvas, const Scene& scene, const Shape& shape, Colour colour,
               double strength)
{
    const Rings area = ringsOnScreen(shape, scene.camera);
    canvas.fill(area, colour.withOpacity(0.13 * strength));
    // Opaque, since translucent strokes would show where they overlap.
    const Colour edge = mixed(scene.style.ground, colour, 0.6 * strength);
    for (const std::vector<Vec2>& ring : area)
        canvas.outline(ring, hairline, edge);
    paintStrokes(canvas, scene.camera, shape, edge);
}

void paintZones(Canvas& canvas, const Scene& scene)
{
    for (const Zone& zone : scene.state.scenario->zones)
        paintArea(canvas, scene, zone.shape, zoneColour(zone, scene.style), 1);
}

void paintWalls(Canvas& canvas, const Scene& scene)
{
    const Scenario& scenario = *scene.state.scenario;
    const Colour colour = wallColour(scene);

    // All fills and then all strokes, so that any number of walls takes a few draw calls.
    Rings edges;
    for (const Wall& wall : scenario.walls) {
        Rings area = ringsOnScreen(wall.shape, scene.camera);
        canvas.fill(area, colour);
        std::ranges::move(area, std::back_inserter(edges));
    }
    for (const std::vector<Vec2>& ring : edges)
        canvas.outline(ring, hairline, colour);
    for (const Wall& wall : scenario.walls)
        paintStrokes(canvas, scene.camera, wall.shape, colour);
}

} // namespace volery
