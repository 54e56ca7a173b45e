#include "widgets/editor/snapping.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/shapes/transform.h"
#include "widgets/scene/round_numbers.h"

namespace volery {

namespace {

constexpr double vertexReach = 9; ///< Pixels, as are the next three.
constexpr double sideReach = 6;
constexpr double levelReach = 5;
constexpr double widestGridCell = 30;

/// The nearest vertex and side of the layout that are within reach of a point.
class SnapTargets {
public:
    SnapTargets(const Vec2& point, double pixel)
        : point_(point)
        , toVertex_(vertexReach * pixel)
        , toSide_(sideReach * pixel)
        , within_(Box::around(point, toVertex_))
    {
    }

    void consider(const Shape& shape)
    {
        if (!skeletonBounds(shape).overlaps(within_))
            return;
        for (const Chain& chain : chainsOf(shape)) {
            for (const Vec2& each : chain.points) {
                if (const double distance = length(each - point_); distance < toVertex_) {
                    toVertex_ = distance;
                    vertex = each;
                }
            }
            for (std::size_t index = 0; index < chain.sides(); ++index) {
                const Vec2& from = chain.points[index];
                const Vec2& to = chain.end(index);
                if (const double distance = length(closestOnSegment(point_, from, to) - point_);
                    distance < toSide_ && from != to) {
                    toSide_ = distance;
                    side = {from, to};
                }
            }
        }
    }

    std::optional<Vec2> vertex;
    std::optional<std::array<Vec2, 2>> side;

private:
    Vec2 point_;
    double toVertex_;
    double toSide_;
    Box within_;
};

SnapTargets surroundingsOf(const Vec2& point, double pixel, const Scenario& scenario,
                           const std::set<ItemReference>& ignored)
{
    SnapTargets near(point, pixel);
    const Vec2 size = flat(scenario.world.size);
    if (scenario.world.edges != Edges::Open)
        near.consider(Rectangle{size / 2.0, size});
    for (const Wall& wall : scenario.walls) {
        if (!ignored.contains({ItemKind::Wall, wall.id}))
            near.consider(wall.shape);
    }
    for (const Zone& zone : scenario.zones) {
        if (!ignored.contains({ItemKind::Zone, zone.id}))
            near.consider(zone.shape);
    }
    return near;
}

/// The unit vector that a stroke along `way` is held to, if any.
std::optional<Vec2> heldDirection(const Vec2& way, const Snaps& snaps, double pixel)
{
    if (snaps.toAngles)
        return direction(roundedTo(degreesOf(way), snappedAngle));
    const double offLevel = std::min(std::abs(way.x()), std::abs(way.y()));
    if (snaps.toVertices && offLevel < levelReach * pixel && magnitude(way) > 8 * offLevel)
        return direction(roundedTo(degreesOf(way), 90.0));
    return std::nullopt;
}

Vec2 tidiedPoint(const Vec2& point)
{
    return Vec2::of([&](int axis) { return tidied(point[axis], magnitude(point)); });
}

/// Round coordinates along an upright or level line, and else a round distance.
Vec2 along(const Vec2& from, const Vec2& heading, const Vec2& point, double step)
{
    if (heading.x() == 0 || heading.y() == 0)
        return Vec2::of([&](int axis) {
            return heading[axis] == 0 ? from[axis] : roundedTo(point[axis], step);
        });
    return tidiedPoint(from + heading * roundedTo(dot(point - from, heading), step));
}

} // namespace

double finestStep(double pixel)
{
    return std::pow(10.0, std::floor(std::log10(2 * pixel)));
}

double stepOf(const Snaps& snaps, double pixel)
{
    return snaps.toGrid ? snaps.gridSpacing.value_or(roundStep(widestGridCell * pixel))
                        : finestStep(pixel);
}

double roundedTo(double value, double step)
{
    return tidied(std::round(value / step) * step, std::max(std::abs(value), step));
}

Vec2 roundedTo(const Vec2& point, double step)
{
    return Vec2::of([&](int axis) { return roundedTo(point[axis], step); });
}

Snapped snapped(const Vec2& point, const std::optional<Vec2>& from, const Snaps& snaps,
                double pixel, const Scenario& scenario, const std::set<ItemReference>& ignored)
{
    const double step = stepOf(snaps, pixel);
    const std::optional<Vec2> held
        = from ? heldDirection(point - *from, snaps, pixel) : std::nullopt;
    const Vec2 wanted = held ? *from + *held * dot(point - *from, *held) : point;
    const SnapTargets near = snaps.toVertices ? surroundingsOf(wanted, pixel, scenario, ignored)
                                              : SnapTargets(wanted, pixel);

    const auto keepsAngle = [&](const Vec2& vertex) {
        return !held || !snaps.toAngles || std::abs(cross(vertex - *from, *held)) < pixel / 1000;
    };
    if (near.vertex && keepsAngle(*near.vertex))
        return {*near.vertex, true};
    if (near.side) {
        const auto [start, end] = *near.side;
        const Vec2 heading = unit(end - start);
        if (!held)
            return {along(start, heading, wanted, step), true};
        // A side that runs almost along the stroke would meet it far away.
        if (const double sine = cross(heading, *held); std::abs(sine) > 0.25) {
            const Vec2 meeting
                = tidiedPoint(start + heading * (cross(*from - start, *held) / sine));
            return {Vec2::of([&](int axis) {
                        return (*held)[axis] == 0 ? (*from)[axis]
                             : heading[axis] == 0 ? start[axis]
                                                  : meeting[axis];
                    }),
                    true};
        }
    }
    return {held ? along(*from, *held, wanted, step) : roundedTo(point, step)};
}

} // namespace volery
