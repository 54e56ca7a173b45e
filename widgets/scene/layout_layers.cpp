#include "volery/geometry/shapes/convex.h"
#include "volery/geometry/shapes/transform.h"
#include "widgets/scene/layers.h"

#include <algorithm>

namespace volery {

namespace {

constexpr double thinnestLine = 1; ///< Pixels, as is the next.
constexpr double largestDot = 100; ///< The radius up to which a disc is quicker as one stroke.

using Rings = std::vector<std::vector<Vec2>>;

/// Leaves out points that lie within `curveTolerance` of the side that replaces them.
void thinOut(std::vector<Vec2>& ring)
{
    constexpr std::size_t longestRun = 32;
    const auto isStraight = [&](std::size_t first, std::size_t last) {
        const Capsule side{ring[first], ring[last]};
        return std::all_of(&ring[first + 1], &ring[last], [&](const Vec2& point) {
            return proximity(side, point).distance <= curveTolerance;
        });
    };
    std::size_t kept = 0;
    for (std::size_t first = 0, last = 0; first < ring.size(); first = last) {
        last = first + 1;
        while (last + 1 < ring.size() && last - first < longestRun && isStraight(first, last + 1))
            ++last;
        ring[kept++] = ring[first];
    }
    ring.resize(kept);
}

Rings ringsOnScreen(const Shape& shape, const Camera& camera)
{
    Rings result = rings(shape, curveTolerance / camera.scale);
    for (std::vector<Vec2>& ring : result) {
        for (Vec2& point : ring)
            point = camera.toScreen(point);
        if (std::holds_alternative<Polygon>(shape))
            thinOut(ring);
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

    const Camera& camera = scene.camera;
    const Vec2 reach = camera.size / (2 * camera.scale);
    const Box inView = Box{flat(camera.centre) - reach, flat(camera.centre) + reach}.padded(
        2 * thinnestLine / camera.scale);

    // Kind by kind, so that any number of walls takes a few draw calls.
    Rings edges;
    std::vector<const Shape*> polygons;
    std::vector<const Shape*> lines;
    std::vector<const Circle*> dots;
    for (const Wall& wall : scenario.walls) {
        const Shape& shape = wall.shape;
        if (!bounds(shape).overlaps(inView))
            continue;
        if (std::holds_alternative<Polygon>(shape)) {
            polygons.push_back(&shape);
        } else if (const auto* circle = std::get_if<Circle>(&shape);
                   circle && circle->radius * camera.scale < largestDot) {
            dots.push_back(circle);
        } else if (!std::holds_alternative<Line>(shape)
                   && !std::holds_alternative<Doorway>(shape)) {
            edges.push_back(std::move(ringsOnScreen(shape, camera).front()));
            canvas.facet(edges.back(), colour);
        } else {
            lines.push_back(&shape);
        }
    }
    for (const Shape* polygon : polygons) {
        Rings area = ringsOnScreen(*polygon, camera);
        canvas.fill(area, colour);
        std::ranges::move(area, std::back_inserter(edges));
    }
    for (const std::vector<Vec2>& ring : edges)
        canvas.outline(ring, hairline, colour);
    for (const Shape* line : lines)
        paintStrokes(canvas, camera, *line, colour);
    for (const Circle* circle : dots) {
        const Vec2 centre = camera.toScreen(circle->centre);
        canvas.stroke(centre, centre, circle->radius * camera.scale + hairline, colour);
    }
}

} // namespace volery
