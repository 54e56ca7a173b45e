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

Colour markerColour(MarkerKind kind, const SceneStyle& style)
{
    if (kind == MarkerKind::Predator)
        return style.danger;
    return kind == MarkerKind::Food ? style.growth : style.lure;
}

/// Each kind has a sign of its own, so that none is told by colour alone.
void paintSign(Canvas& canvas, const Vec2& at, MarkerKind kind, Colour colour)
{
    if (kind == MarkerKind::Goal || kind == MarkerKind::Predator)
        paintCircle(canvas, at, 8, colour);
    if (kind == MarkerKind::Attractor)
        paintSpokes(canvas, at, {{6, 0}}, {{8.5, 0}}, colour);
    if (kind == MarkerKind::Predator)
        paintSpokes(canvas, at, {}, {{3, 3}}, colour);
    else
        canvas.stroke(at, at, 3.5, colour);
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

void paintMarkerRadii(Canvas& canvas, const Scene& scene)
{
    for (const Marker& marker : scene.state.scenario->markers) {
        const Vec2 centre = flat(marker.position);
        if (marker.kind == MarkerKind::Obstacle) {
            const Vec2 at = scene.camera.toScreen(centre);
            canvas.stroke(at, at, std::max(marker.radius * scene.camera.scale, 2.5),
                          scene.style.wall);
        } else if (marker.kind != MarkerKind::Attractor && marker.radius > 0) {
            paintArea(canvas, scene, Circle{centre, marker.radius},
                      markerColour(marker.kind, scene.style), 0.6);
        }
    }
}

void paintMarkerSigns(Canvas& canvas, const Scene& scene)
{
    for (const Marker& marker : scene.state.scenario->markers) {
        if (marker.kind == MarkerKind::Obstacle)
            continue;
        // The backing keeps a sign legible in the crowd that it may draw.
        const Vec2 at = scene.camera.toScreen(flat(marker.position));
        canvas.stroke(at, at, 10.5, scene.style.ground.withOpacity(0.65));
        paintSign(canvas, at, marker.kind, markerColour(marker.kind, scene.style));
    }
}

} // namespace volery
