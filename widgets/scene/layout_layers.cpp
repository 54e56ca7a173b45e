#include "volery/geometry/outline.h"
#include "widgets/scene/scene.h"

#include <algorithm>

namespace volery {

namespace {

// In pixels.
constexpr double curveTolerance = 0.1;
constexpr double hairline = 0.55;
constexpr double thinnestLine = 1;
constexpr double glyphStroke = 0.9;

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

/// A wash of `colour` with a line round it.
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

void paintCircle(Canvas& canvas, const Vec2& centre, double radius, Colour colour)
{
    canvas.outline(rings(Circle{centre, radius}, curveTolerance).front(), glyphStroke, colour);
}

/// Four spokes round `centre`, the first from `inner` to `outer`.
void paintSpokes(Canvas& canvas, const Vec2& centre, Vec2 inner, Vec2 outer, Colour colour)
{
    for (int spoke = 0; spoke < 4; ++spoke) {
        canvas.stroke(centre + inner, centre + outer, glyphStroke, colour);
        inner = perpendicular(inner);
        outer = perpendicular(outer);
    }
}

// Each kind has a sign of its own, so that none is told by colour alone.
void paintMarker(Canvas& canvas, const Scene& scene, const Marker& marker)
{
    const SceneStyle& style = scene.style;
    const Vec2 at = scene.camera.toScreen(flat(marker.position));
    const auto paintReach = [&](Colour colour) {
        if (marker.radius > 0)
            paintArea(canvas, scene, Circle{flat(marker.position), marker.radius}, colour, 0.6);
    };
    switch (marker.kind) {
    case MarkerKind::Goal:
        paintReach(style.lure);
        paintCircle(canvas, at, 8, style.lure);
        canvas.stroke(at, at, 3.5, style.lure);
        break;
    case MarkerKind::Attractor:
        paintSpokes(canvas, at, {{6, 0}}, {{9.5, 0}}, style.lure);
        canvas.stroke(at, at, 3, style.lure);
        break;
    case MarkerKind::Obstacle:
        canvas.stroke(at, at, std::max(marker.radius * scene.camera.scale, 2.5), style.wall);
        break;
    case MarkerKind::Predator:
        paintReach(style.danger);
        paintCircle(canvas, at, 8, style.danger);
        paintSpokes(canvas, at, {}, {{3, 3}}, style.danger);
        break;
    case MarkerKind::Food:
        paintReach(style.growth);
        canvas.stroke(at, at, 4, style.growth);
        break;
    }
}

Colour wallColour(const WallSettings& settings, const SceneStyle& style)
{
    const Colour solid
        = settings.contact == Contact::Remove ? mixed(style.wall, style.danger, 0.7) : style.wall;
    return settings.enabled ? solid : mixed(style.ground, solid, 0.2);
}

} // namespace

void paintZones(Canvas& canvas, const Scene& scene)
{
    for (const Zone& zone : scene.state.scenario->zones) {
        const Colour colour = zone.kind == ZoneKind::Source ? scene.style.growth
                            : zone.kind == ZoneKind::Exit   ? scene.style.danger
                                                            : scene.style.neutral;
        paintArea(canvas, scene, zone.shape, colour, 1);
    }
}

void paintWalls(Canvas& canvas, const Scene& scene)
{
    const Scenario& scenario = *scene.state.scenario;
    const Colour colour = wallColour(scenario.wallSettings, scene.style);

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

void paintMarkers(Canvas& canvas, const Scene& scene)
{
    for (const Marker& marker : scene.state.scenario->markers)
        paintMarker(canvas, scene, marker);
}

} // namespace volery
