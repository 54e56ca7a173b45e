#include "volery/engine/compiled_scenario.h"
#include "volery/geometry/shapes/outline.h"
#include "widgets/scene/layers.h"

#include <algorithm>

namespace volery {

namespace {

// In pixels.
constexpr double glyphStroke = 0.9;
constexpr double smallestObstacle = 2.5;

/// Four spokes round `centre`, the first from `inner` to `outer`.
void paintSpokes(Canvas& canvas, const Vec2& centre, Vec2 inner, Vec2 outer, Colour colour)
{
    for (int spoke = 0; spoke < 4; ++spoke) {
        canvas.stroke(centre + inner, centre + outer, glyphStroke, colour);
        inner = perpendicular(inner);
        outer = perpendicular(outer);
    }
}

bool isHeeded(const Marker& marker, const Scene& scene)
{
    const std::vector<MarkerKind>& kinds
        = scene.state.compiled->behaviour->declaration().schema.markers;
    // An obstacle is solid under every behaviour.
    return marker.kind == MarkerKind::Obstacle || std::ranges::count(kinds, marker.kind) > 0;
}

Colour markerColour(const Marker& marker, const Scene& scene)
{
    const SceneStyle& style = scene.style;
    const Colour colour = marker.kind == MarkerKind::Obstacle ? style.wall
                        : marker.kind == MarkerKind::Predator ? style.danger
                        : marker.kind == MarkerKind::Food     ? style.growth
                                                              : style.lure;
    return isHeeded(marker, scene) ? colour : mixed(style.ground, colour, 0.3);
}

/// An attractor pulls at any distance, whatever its radius.
bool hasReach(const Marker& marker)
{
    return marker.kind != MarkerKind::Attractor && marker.radius > 0;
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

} // namespace

void paintCircle(Canvas& canvas, const Vec2& centre, double radius, Colour colour)
{
    canvas.outline(rings(Circle{centre, radius}, curveTolerance).front(), glyphStroke, colour);
}

void paintMarkerRadii(Canvas& canvas, const Scene& scene)
{
    for (const Marker& marker : scene.state.scenario->markers) {
        const Vec2 centre = flat(marker.position);
        const Colour colour = markerColour(marker, scene);
        if (marker.kind == MarkerKind::Obstacle) {
            const Vec2 at = scene.camera.toScreen(centre);
            canvas.stroke(at, at, std::max(marker.radius * scene.camera.scale, smallestObstacle),
                          colour);
        } else if (hasReach(marker)) {
            paintArea(canvas, scene, Circle{centre, marker.radius}, colour, 0.6);
        }
    }
}

void paintMarkerStems(Canvas& canvas, const Scene& scene)
{
    const double floor = heightsShown(scene).min;
    for (const Marker& marker : scene.state.scenario->markers) {
        const auto stem
            = scene.camera.project(lifted(flat(marker.position), floor), marker.position);
        if (!stem)
            continue;
        const Colour colour = mixed(scene.style.ground, markerColour(marker, scene), 0.45);
        canvas.dashes(stem->front(), stem->back(), 0.5, colour);
        canvas.stroke(stem->front(), stem->front(), 2, colour);
    }
}

void paintMarkerBall(Canvas& canvas, const Scene& scene, const Marker& marker)
{
    const auto seen = scene.camera.project(marker.position);
    if (!seen)
        return;
    const double radius = marker.radius * scene.camera.scale * seen->magnification;
    const Colour colour = markerColour(marker, scene);
    if (marker.kind == MarkerKind::Obstacle)
        canvas.ball(seen->pixel, std::max(radius, smallestObstacle), colour);
    else if (hasReach(marker))
        canvas.ball(seen->pixel, radius, colour.withOpacity(0.3));
}

void paintMarkerSigns(Canvas& canvas, const Scene& scene)
{
    for (const Marker& marker : scene.state.scenario->markers) {
        const auto seen = scene.camera.project(marker.position);
        if (marker.kind == MarkerKind::Obstacle || !seen)
            continue;
        // The backing keeps a sign legible in the crowd or the trail that it may draw.
        const double backing = marker.kind == MarkerKind::Food ? 5.5 : 10.5;
        if (isHeeded(marker, scene))
            canvas.stroke(seen->pixel, seen->pixel, backing, scene.style.ground.withOpacity(0.65));
        paintSign(canvas, seen->pixel, marker.kind, markerColour(marker, scene));
    }
}

} // namespace volery
