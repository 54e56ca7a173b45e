#include "volery/geometry/shapes/outline.h"
#include "widgets/scene/layers.h"

#include <algorithm>
#include <numbers>

namespace volery {

namespace {

/// A side is drawn with an upright edge where the outline turns by more than about 25 degrees.
constexpr double smoothestCorner = 0.9;

/// Shapes that reach from the floor to the ceiling. They are of glass, so that no agent is lost
/// from sight.
struct Prism {
    std::vector<Ring> rings; ///< With the inside on their left.
    Colour colour;
    double opacity = 0;
};

struct Side {
    Vec2 from;
    Vec2 to;
    bool beginsAtCorner = false;
    bool endsAtCorner = false;
    const Prism* prism = nullptr;
    double nearness = 0;
};

Ring ringRound(const Capsule& capsule)
{
    if (capsule.radius == 0)
        return {capsule.from, capsule.to};
    constexpr int piecesPerCap = 8;
    const Vec2 along = capsule.from == capsule.to ? Vec2{1, 0} : unit(capsule.to - capsule.from);
    Ring ring;
    for (const double end : {1.0, -1.0}) {
        for (int piece = 0; piece <= piecesPerCap; ++piece) {
            const double angle = std::numbers::pi * piece / piecesPerCap;
            const Vec2 outwards = along * std::sin(angle) - perpendicular(along) * std::cos(angle);
            ring.push_back((end > 0 ? capsule.to : capsule.from)
                           + outwards * (end * capsule.radius));
        }
    }
    return ring;
}

std::vector<Prism> prismsOf(const Scene& scene)
{
    const Scenario& scenario = *scene.state.scenario;
    std::vector<Prism> prisms;
    const auto add = [&](const Shape& shape, Colour colour, double opacity) {
        if (auto outline = rings(shape, 2 * curveTolerance / scene.camera.scale); !outline.empty())
            prisms.push_back({oriented(std::move(outline)), colour, opacity});
        for (const Capsule& capsule : capsules(shape))
            prisms.push_back({{ringRound(capsule)}, colour, opacity});
    };
    for (const Zone& zone : scenario.zones)
        add(zone.shape, zoneColour(zone, scene.style), 0.12);
    for (const Wall& wall : scenario.walls)
        add(wall.shape, wallColour(scene), scenario.wallSettings.enabled ? 0.55 : 0.2);
    return prisms;
}

/// Those that face the viewer, farthest first.
std::vector<Side> sidesInSight(const std::vector<Prism>& prisms, const Camera& camera)
{
    const Vec2 eye = flat(camera.eye());
    std::vector<Side> sides;
    for (const Prism& prism : prisms) {
        for (const Ring& ring : prism.rings) {
            const auto at = [&](std::size_t index) { return ring[index % ring.size()]; };
            const auto isCorner = [&](std::size_t index) {
                return dot(unit(at(index) - at(index - 1)), unit(at(index + 1) - at(index)))
                     < smoothestCorner;
            };
            for (std::size_t index = 1; index <= ring.size(); ++index) {
                const Vec2 from = at(index);
                const Vec2 to = at(index + 1);
                if (cross(to - from, eye - from) < 0)
                    sides.push_back({from, to, isCorner(index), isCorner(index + 1), &prism,
                                     -length((from + to) / 2.0 - eye)});
            }
        }
    }
    std::ranges::sort(sides, {}, &Side::nearness);
    return sides;
}

void paintEdge(Canvas& canvas, const Scene& scene, const Prism& prism, const Vec3& from,
               const Vec3& to)
{
    if (const auto ends = scene.camera.project(from, to))
        canvas.stroke(ends->front(), ends->back(), hairline,
                      mixed(scene.style.ground, prism.colour, 0.4 + prism.opacity));
}

void paintEnds(Canvas& canvas, const Scene& scene, const std::vector<Prism>& prisms, double height,
               double strength)
{
    for (const Prism& prism : prisms) {
        std::vector<std::vector<Vec2>> area;
        for (const Ring& ring : prism.rings) {
            std::vector<Vec3> raised;
            for (const Vec2& point : ring)
                raised.push_back(lifted(point, height));
            area.push_back(scene.camera.project(raised));
        }
        canvas.fill(area, prism.colour.withOpacity(prism.opacity * strength));
    }
}

void paintSides(Canvas& canvas, const Scene& scene, const std::vector<Side>& sides,
                const Range& heights)
{
    // The light comes over the viewer's left shoulder, wherever the viewer stands.
    const Vec2 right = flat(scene.camera.right);
    const Vec2 light = unit(-perpendicular(right) - right);
    for (const Side& side : sides) {
        const double lit = 0.5 - 0.5 * dot(perpendicular(unit(side.to - side.from)), light);
        canvas.facet(scene.camera.project(
                         std::vector{lifted(side.from, heights.min), lifted(side.to, heights.min),
                                     lifted(side.to, heights.max), lifted(side.from, heights.max)}),
                     mixed(scene.style.beyond, side.prism->colour, 0.3 + 0.55 * lit)
                         .withOpacity(side.prism->opacity));
    }
}

} // namespace

void paintPrisms(Canvas& canvas, const Scene& scene)
{
    const std::vector<Prism> prisms = prismsOf(scene);
    const std::vector<Side> sides = sidesInSight(prisms, scene.camera);
    const Range heights = heightsShown(scene);
    const bool isFromAbove = scene.camera.eye().z() > (heights.min + heights.max) / 2;
    const double farEnd = isFromAbove ? heights.min : heights.max;
    const double nearEnd = isFromAbove ? heights.max : heights.min;

    paintEnds(canvas, scene, prisms, farEnd, 0.3);
    paintSides(canvas, scene, sides, heights);
    paintEnds(canvas, scene, prisms, nearEnd, 1);
    for (const Side& side : sides) {
        const auto upright = [&](const Vec2& at) {
            paintEdge(canvas, scene, *side.prism, lifted(at, farEnd), lifted(at, nearEnd));
        };
        paintEdge(canvas, scene, *side.prism, lifted(side.from, farEnd), lifted(side.to, farEnd));
        if (side.beginsAtCorner)
            upright(side.from);
        if (side.endsAtCorner)
            upright(side.to);
    }
    for (const Prism& prism : prisms) {
        for (const Ring& ring : prism.rings) {
            forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
                paintEdge(canvas, scene, prism, lifted(from, nearEnd), lifted(to, nearEnd));
            });
        }
    }
}

} // namespace volery
