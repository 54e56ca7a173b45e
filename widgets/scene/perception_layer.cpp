#include "widgets/scene/inspection_legend.h"
#include "widgets/scene/layers.h"

#include <algorithm>
#include <numbers>
#include <ranges>
#include <unordered_set>

namespace volery {

namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

/// How strongly one agent's perception is drawn.
struct Emphasis {
    double wash = 0;
    double edge = 0;
    double line = 0;
    double lineRadius = 0;
    std::size_t neighboursPerLine = 1;
};

/// From a point of the world to its copies across wrapped edges, itself included, that come within
/// `reach` of the world. Seen from above, heights do not matter.
std::vector<Vec3> shiftsFor(const Vec3& point, double reach, const Scene& scene)
{
    const World& world = scene.state.scenario->world;
    std::vector<Vec3> shifts(1);
    for (int axis = 0; world.edges == Edges::Wrap && axis < (scene.camera.hasPerspective ? 3 : 2);
         ++axis) {
        const double period = world.size[axis];
        // A neighbour is perceived the shortest way, so from one copy at most on each axis.
        if (std::min(point[axis], period - point[axis]) >= reach)
            continue;
        for (Vec3 shift : std::vector(shifts)) {
            shift[axis] = point[axis] < period / 2 ? period : -period;
            shifts.push_back(shift);
        }
    }
    return shifts;
}

/// The part of a segment that lies in a wrapped world's box.
std::optional<std::pair<Vec3, Vec3>> withinBox(const Vec3& from, const Vec3& way, const Vec3& size)
{
    // A box is flat, so the segment is clipped in plan and then in height.
    auto part = Box{{}, flat(size)}.clip(flat(from), flat(way));
    if (part)
        part = Box{{}, {size.z(), 0}}.clip({from.z(), 0}, {way.z(), 0}, *part);
    if (!part || part->begin == part->end)
        return std::nullopt;
    return std::pair(from + way * part->begin, from + way * part->end);
}

/// Paints what one agent perceives.
class SightPainter {
public:
    SightPainter(Canvas& canvas, const Scene& scene, const SteeringBreakdown& breakdown,
                 const Emphasis& emphasis)
        : canvas_(canvas)
        , scene_(scene)
        , breakdown_(breakdown)
        , emphasis_(emphasis)
    {
    }

    void paintRadii() const
    {
        for (const SteeringBreakdown::Sight& sight : std::views::reverse(breakdown_.sights)) {
            if (sight.radius <= 0)
                continue;
            if (scene_.camera.hasPerspective) {
                paintSphere(breakdown_.position, sight);
                continue;
            }
            const World& world = scene_.state.scenario->world;
            const bool wrapsOntoItself
                = world.edges == Edges::Wrap
               && 2 * sight.radius > std::min(world.size.x(), world.size.y());
            for (const Vec3& shift : shiftsFor(breakdown_.position, sight.radius, scene_)) {
                const Vec3 centre = breakdown_.position + shift;
                if (wrapsOntoItself)
                    canvas_.clip(nearestTo(centre));
                if (world.dimensions() == 2)
                    paintSector(centre, sight);
                else
                    paintSphere(centre, sight);
            }
            if (wrapsOntoItself)
                canvas_.clip(worldBox(scene_));
        }
    }

    /// Each neighbour gets one line, in the colour of the shortest radius that takes it in.
    void paintLines() const
    {
        std::unordered_set<AgentId> linked;
        for (const SteeringBreakdown::Sight& sight : breakdown_.sights) {
            const Colour colour = scene_.style.ink(sight.colour, true);
            const std::vector<Vec3> shifts = shiftsFor(breakdown_.position, sight.radius, scene_);
            for (std::size_t index = 0; index < sight.ids.size(); ++index) {
                const AgentId id = sight.ids[index];
                if (id % emphasis_.neighboursPerLine == 0 && linked.insert(id).second)
                    paintLink(sight.offsets[index], shifts, colour);
            }
        }
    }

private:
    /// The part of a wrapped world to which the way from this copy of the agent is the shortest.
    Box nearestTo(const Vec3& copy) const
    {
        const Vec3& size = scene_.state.scenario->world.size;
        const auto edge = [&](int axis, double side) {
            return std::clamp(copy[axis] + side * size[axis] / 2, 0.0, size[axis]);
        };
        return scene_.camera.boxOnScreen({{edge(0, -1), edge(1, -1)}, {edge(0, 1), edge(1, 1)}});
    }

    void paintLink(const Vec3& offset, const std::vector<Vec3>& shifts, Colour colour) const
    {
        const auto paint = [&](const Vec3& from, const Vec3& to) {
            if (const auto ends = scene_.camera.project(from, to))
                canvas_.streak(*ends, {emphasis_.line, emphasis_.line}, emphasis_.lineRadius,
                               colour);
        };
        for (const Vec3& shift : shifts) {
            const Vec3 from = breakdown_.position + shift;
            if (shifts.size() == 1 || !scene_.camera.hasPerspective)
                paint(from, from + offset);
            else if (const auto part = withinBox(from, offset, scene_.state.scenario->world.size))
                paint(part->first, part->second);
        }
    }

    /// The points `centre + first * cos + second * sin`, from one angle to another.
    std::vector<Vec3> arc(const Vec3& centre, const Vec3& first, const Vec3& second, double from,
                          double to) const
    {
        const double pixels = std::max(length(first) * scene_.camera.scale, 1.0);
        const int pieces = int(std::clamp((to - from) * std::sqrt(pixels) * 0.8, 4.0, 360.0));
        std::vector<Vec3> points;
        for (int index = 0; index <= pieces; ++index) {
            const double angle = std::lerp(from, to, double(index) / pieces);
            points.push_back(centre + first * std::cos(angle) + second * std::sin(angle));
        }
        return points;
    }

    void paintCurve(const std::vector<Vec3>& points, double strength, Colour colour) const
    {
        const double opacity = emphasis_.edge * strength;
        for (std::size_t index = 1; index < points.size(); ++index) {
            if (const auto ends = scene_.camera.project(points[index - 1], points[index]))
                canvas_.streak(*ends, {opacity, opacity}, emphasis_.lineRadius + 0.1, colour);
        }
    }

    void paintWash(const std::vector<Vec3>& outline, Colour colour) const
    {
        if (emphasis_.wash > 0)
            canvas_.facet(scene_.camera.project(outline), colour.withOpacity(emphasis_.wash));
    }

    void paintSector(const Vec3& centre, const SteeringBreakdown::Sight& sight) const
    {
        const Colour colour = scene_.style.ink(sight.colour, true);
        const double half = sight.fieldOfView / 2 * radiansPerDegree;
        const Vec3 ahead = breakdown_.heading * sight.radius;
        std::vector<Vec3> outline
            = arc(centre, ahead, lifted(perpendicular(flat(ahead))), -half, half);
        if (sight.fieldOfView < 360) { // A fan from the centre fills it, convex or not.
            outline.insert(outline.begin(), centre);
            outline.push_back(centre);
        }
        paintWash(outline, colour);
        paintCurve(outline, 1, colour);
    }

    /// Its outline, and the cone that bounds the field of view.
    void paintSphere(const Vec3& centre, const SteeringBreakdown::Sight& sight) const
    {
        constexpr double round = 2 * std::numbers::pi;
        const Camera& camera = scene_.camera;
        const Colour colour = scene_.style.ink(sight.colour, true);
        const auto circle = [&](const Vec3& axis, double cosine) {
            const Vec3 first
                = unit(cross(axis, std::abs(axis.z()) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}))
                * (sight.radius * std::sqrt(1 - cosine * cosine));
            return arc(centre + axis * (sight.radius * cosine), first, cross(axis, first), 0,
                       round);
        };

        const Vec3 toEye = camera.hasPerspective ? camera.eye() - centre : camera.back;
        const double nearness = camera.hasPerspective ? sight.radius / length(toEye) : 0;
        if (nearness < 1) {
            const std::vector<Vec3> outline = circle(unit(toEye), nearness);
            paintWash(outline, colour);
            paintCurve(outline, 1, colour);
        }
        if (camera.hasPerspective && emphasis_.wash > 0)
            paintCurve(circle({0, 0, 1}, 0), 0.3, colour);
        if (sight.fieldOfView >= 360)
            return;
        const std::vector<Vec3> rim
            = circle(breakdown_.heading, std::cos(sight.fieldOfView / 2 * radiansPerDegree));
        paintCurve(rim, 0.8, colour);
        constexpr std::size_t ribs = 8;
        for (std::size_t rib = 0; emphasis_.wash > 0 && rib < ribs; ++rib)
            paintCurve({centre, rim[rib * (rim.size() - 1) / ribs]}, 0.25, colour);
    }

    Canvas& canvas_;
    const Scene& scene_;
    const SteeringBreakdown& breakdown_;
    Emphasis emphasis_;
};

/// Where a point that may lie beyond a wrapped edge appears.
std::optional<Projection> projectWrapped(Vec3 point, const Scene& scene)
{
    const World& world = scene.state.scenario->world;
    for (int axis = 0; world.edges == Edges::Wrap && axis < world.dimensions(); ++axis)
        point[axis] -= std::floor(point[axis] / world.size[axis]) * world.size[axis];
    return scene.camera.project(point);
}

/// A disc for each, filled in proportion to its reading, or crossed out if it has none.
void paintSensors(Canvas& canvas, const Scene& scene, const SteeringBreakdown& breakdown,
                  bool isInspected)
{
    const SceneStyle& style = scene.style;
    double strongest = 0;
    for (const Explanation::Sensor& sensor : breakdown.sensors)
        strongest = std::max(strongest, sensor.reading.value_or(0));

    for (const Explanation::Sensor& sensor : breakdown.sensors) {
        const auto seen = projectWrapped(breakdown.position + sensor.offset, scene);
        if (!seen)
            continue;
        const Vec2 at = seen->pixel;
        const double reach = length(sensor.offset) * scene.camera.scale;
        const double radius
            = isInspected ? std::clamp(0.25 * reach, 3.5, 9.0) : std::clamp(0.04 * reach, 1.2, 3.5);
        const Colour colour = sensorColour(breakdown, sensor, style);
        canvas.stroke(at, at, radius + (isInspected ? 1.2 : 0.7), style.ground);
        canvas.stroke(at, at, radius, sensor.reading ? colour : style.danger);
        if (!isInspected)
            continue;
        canvas.stroke(at, at, radius - 1.2, style.ground);
        if (!sensor.reading) {
            for (const Vec2& arm : {Vec2{{1, 1}}, Vec2{{1, -1}}})
                canvas.stroke(at - arm * (0.6 * radius), at + arm * (0.6 * radius), 0.7,
                              style.danger);
        } else if (*sensor.reading > 0) {
            canvas.stroke(at, at, radius * std::sqrt(*sensor.reading / strongest), colour);
        }
    }
}

void paintStalks(Canvas& canvas, const Scene& scene, const SteeringBreakdown& breakdown,
                 bool isInspected)
{
    for (const Explanation::Sensor& sensor : breakdown.sensors) {
        for (const Vec3& shift : shiftsFor(breakdown.position, length(sensor.offset), scene)) {
            const Vec2 from = scene.camera.toScreen(flat(breakdown.position + shift));
            const Vec2 to = scene.camera.toScreen(flat(breakdown.position + shift + sensor.offset));
            if (isInspected)
                canvas.stroke(from, to, 1.7, scene.style.ground.withOpacity(0.8));
            canvas.stroke(from, to, isInspected ? 0.7 : 0.45,
                          scene.style.limit.withOpacity(isInspected ? 1 : 0.6));
        }
    }
}

// Where many lines cross they are fainter, or they would merge into a blot.

Emphasis emphasisOnInspected(const SteeringBreakdown& agent)
{
    const std::size_t perLine = neighboursPerLine(agent);
    double lines = 0;
    for (const SteeringBreakdown::Sight& sight : agent.sights)
        lines = std::max(lines, double(sight.count) / double(perLine));
    return {.wash = 0.09,
            .edge = 0.85,
            .line = 0.6 / std::sqrt(std::max(lines / 25, 1.0)),
            .lineRadius = 0.5,
            .neighboursPerLine = perLine};
}

/// Each of its neighbours has about as many lines as it has itself, and as many curves.
Emphasis emphasisInCrowd(const SteeringBreakdown& breakdown, const Camera& camera)
{
    Emphasis emphasis{.edge = 0.4, .line = 0.4, .lineRadius = 0.4};
    double count = 1;
    for (const SteeringBreakdown::Sight& sight : breakdown.sights) {
        const double radius = sight.radius * camera.scale;
        count = std::max(count, double(sight.count + 1)); // an outer zone may hold fewer
        emphasis.edge = std::clamp(0.1 * radius / count, 0.05, 0.4);
        if (!sight.ids.empty())
            emphasis.line = std::clamp(2.5 * radius / (count * count), 0.015, 0.4);
    }
    return emphasis;
}

} // namespace

void paintPerception(Canvas& canvas, const Scene& scene)
{
    const Inspection* inspection = scene.frameData.inspection.get();
    if (inspection == nullptr)
        return;
    if (!scene.camera.hasPerspective && scene.state.scenario->world.edges == Edges::Wrap)
        canvas.clip(worldBox(scene));

    if (scene.frameData.request.view.showPerception) {
        for (const SteeringBreakdown& breakdown : inspection->crowd) {
            const SightPainter painter(canvas, scene, breakdown,
                                       emphasisInCrowd(breakdown, scene.camera));
            painter.paintRadii();
            painter.paintLines();
            paintStalks(canvas, scene, breakdown, false);
            paintSensors(canvas, scene, breakdown, false);
        }
    }
    if (const std::optional<SteeringBreakdown>& agent = inspection->agent) {
        const SightPainter painter(canvas, scene, *agent, emphasisOnInspected(*agent));
        painter.paintRadii();
        painter.paintLines();
        paintStalks(canvas, scene, *agent, true);
    }
    canvas.clip(std::nullopt);
}

void paintPerceived(Canvas& canvas, const Scene& scene)
{
    const Inspection* inspection = scene.frameData.inspection.get();
    if (inspection == nullptr || !inspection->agent)
        return;
    const std::optional<SteeringBreakdown>& agent = inspection->agent;
    paintSensors(canvas, scene, *agent, true);
    if (agent->sights.empty() || agent->sights.back().count == 0)
        return;
    if (const auto centre = projectWrapped(agent->position + agent->sights.back().centre, scene)) {
        canvas.stroke(centre->pixel, centre->pixel, 5, scene.style.ground);
        canvas.stroke(centre->pixel, centre->pixel, 3.4, scene.style.highlight);
    }
}

} // namespace volery
