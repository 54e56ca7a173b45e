#include "graphs.h"
#include "support.h"
#include "volery/geometry/edges.h"
#include "volery/geometry/walls/collision.h"

#include <numbers>

namespace volery {
namespace {

/// Shortest lengths through the given points, with every pair tried that is in sight.
std::vector<double> lengthsThrough(const Layout& layout, const std::vector<Vec2>& points)
{
    const Solids solids(layout);
    const int periods = layout.world.edges == Edges::Wrap ? 1 : 0;
    std::vector<double> lengths(points.size(), Box::endless);
    std::vector<bool> settled(points.size());
    lengths[0] = 0;
    for (std::size_t next = 0; next < points.size();) {
        const std::size_t here = std::exchange(next, points.size());
        settled[here] = true;
        for (std::size_t other = 0; other < points.size(); ++other) {
            for (int x = -periods; x <= periods && !settled[other]; ++x) {
                for (int y = -periods; y <= periods; ++y) {
                    const Vec2 to = points[other]
                                  + Vec2{x * layout.world.size.x(), y * layout.world.size.y()};
                    const double whole = lengths[here] + length(to - points[here]);
                    if (whole < lengths[other]
                        && !meetsWall(solids, lifted(points[here]), lifted(to)))
                        lengths[other] = whole;
                }
            }
            if (!settled[other]
                && lengths[other] < (next < points.size() ? lengths[next] : Box::endless))
                next = other;
        }
    }
    return lengths;
}

/// The first, for a goal, is well clear of the walls. Others that fall in one move to its surface.
std::vector<Vec2> freePoints(const Layout& layout, Chance& dice, int tries)
{
    const Terrain terrain({.world = layout.world, .walls = layout.walls});
    std::vector<Vec2> points;
    const Solids solids(layout);
    while (points.empty()) {
        const Vec3f goal = dice.pointIn(layout.world);
        if (solids.isFree(goal, 0) && solids.clearance(widened(goal), 0, 1) > 0.5)
            points.push_back(flat(widened(goal)));
    }
    for (; tries > 1; --tries) {
        if (const auto point = terrain.nearestFree(dice.pointIn(layout.world), 0))
            points.push_back(flat(widened(*point)));
    }
    return points;
}

TEST(Route, EqualsASearchOfAllPairsAmongThinWalls)
{
    int detours = 0;
    for (int seed = 0; seed < 24; ++seed) {
        Chance dice(seed);
        Layout layout = layoutOf(static_cast<Edges>(seed % 4), {});
        std::vector<Vec2> points = freePoints(layout, dice, 30);
        for (int wall = 0; wall < 40; ++wall) {
            const Vec2 middle{dice.between(15, 85), dice.between(15, 85)};
            const Vec2 half = polar(dice.between(2, 14), dice.between(0, 180));
            layout.walls.emplace_back(Line{{middle - half, middle + half}});
            for (const Vec2& arm : {half, -half}) {
                for (const Vec2& side : {perpendicular(arm), -perpendicular(arm)})
                    points.push_back(middle + arm + unit(arm + side) * 1e-5);
            }
        }
        const std::vector<double> lengths = lengthsThrough(layout, points);
        const Route route = routeOn(graphOf(layout), points[0]);
        for (int start = 1; start < 30; ++start) {
            const auto way = route.from(points[start]);
            ASSERT_EQ(way.has_value(), lengths[start] < Box::endless) << seed << " " << start;
            if (way) {
                EXPECT_NEAR(way->length, lengths[start], 5e-3) << seed << " " << start;
                detours += way->isDirect ? 0 : 1;
            }
        }
    }
    EXPECT_GT(detours, 400);
}

/// Follows the route in short steps, and gives the length walked if it arrives without a bump.
std::optional<double> walk(const Layout& layout, const Route& route, Vec2 point, double stride)
{
    const Solids solids(layout);
    double walked = 0;
    for (int step = 0; step < 100'000; ++step) {
        const auto way = route.from(point);
        if (!way || way->isDirect)
            return way ? std::optional(walked + way->length) : std::nullopt;
        double size = stride;
        while (meetsWall(solids, lifted(point), lifted(point + way->direction * size))) {
            if (size < 1e-9)
                return std::nullopt;
            size /= 2;
        }
        point = flat(wrapped(layout.world, lifted(point + way->direction * size)));
        walked += size;
    }
    return std::nullopt;
}

TEST(Route, CanBeWalkedAndIsNeverBeatenAmongShapesOfEveryKind)
{
    int walks = 0;
    for (int seed = 0; seed < 60; ++seed) {
        Chance dice(seed);
        Layout layout = layoutOf(static_cast<Edges>(seed % 4), {});
        for (int wall = 0; wall < 14; ++wall)
            layout.walls.push_back(dice.shape({dice.between(0, 100), dice.between(0, 100)}, 22));
        const std::vector<Vec2> points = freePoints(layout, dice, 150);
        const std::vector<double> lengths = lengthsThrough(layout, points);
        const Route route = routeOn(graphOf(layout), points.at(0));
        for (std::size_t start = 1; start < points.size(); ++start) {
            const auto way = route.from(points[start]);
            ASSERT_LE(way ? way->length : Box::endless, lengths[start] * 1.01 + 0.1)
                << seed << " " << start;
            if (way && !way->isDirect && start % 16 == 0) {
                const double walked = walk(layout, route, points[start], 0.1).value_or(-1);
                EXPECT_NEAR(walked, way->length, 0.02 * way->length + 1) << seed << " " << start;
                ++walks;
            }
        }
    }
    EXPECT_GT(walks, 150);
}

/// Rooms of side 1, joined as a tree. Gives how many doors lie between each room and the first.
std::vector<int> buildMaze(Layout& layout, int side, double thickness)
{
    Chance dice(1);
    layout.world.size = {1.0 * side, 1.0 * side, 0};
    std::vector<int> doors(static_cast<std::size_t>(side) * side);
    for (int room = 1; room < side * side; ++room) {
        const int row = room / side;
        const Vec2 corner{1.0 * (room % side), 1.0 * row};
        const bool opensDown = corner.x() == 0 || (row > 0 && dice.below(2) == 0);
        doors[room] = doors[opensDown ? room - side : room - 1] + 1;
        layout.walls.emplace_back(
            Line{{corner, corner + (opensDown ? Vec2{0, 1} : Vec2{1, 0})}, thickness});
    }
    return doors;
}

TEST(Route, SolvesAMazeOfTenThousandWallsWithFewLinks)
{
    for (const double thickness : {0.0, 0.2}) {
        Layout layout = layoutOf(Edges::Reflect, {});
        const std::vector<int> doors = buildMaze(layout, 100, thickness);
        const auto map = graphOf(layout);
        const Route route = routeOn(map, {0.5, 0.5});
        for (int room = 0; room < 10'000; ++room) {
            const int row = room / 100;
            const auto way = route.from({room % 100 + 0.5, row + 0.5});
            ASSERT_TRUE(way) << room;
            ASSERT_LE(way->length, doors[room] + 1e-6);
            ASSERT_GE(way->length, doors[room] / std::numbers::sqrt2 - 1e-6);
        }
        EXPECT_NEAR(walk(layout, route, {99.5, 99.5}, 0.02).value_or(-1),
                    route.from({99.5, 99.5})->length, 2);

        std::size_t links = 0;
        for (int corner = 0; corner < std::ssize(map->corners()); ++corner)
            links += map->linksTo(corner).size();
        EXPECT_LT(links, 20 * layout.walls.size());
    }
}

TEST(Route, GoesRoundAFinelyDrawnCurveCheaply)
{
    const auto map
        = graphOf(layoutOf(Edges::Open, {Polygon{regularPolygon({50, 50}, 30, 20'000)}}));
    const Route route = routeOn(map, {110, 50});
    for (int degrees = 125; degrees <= 180; degrees += 5) {
        const double arc = 30 * (degrees - 120) * std::numbers::pi / 180;
        EXPECT_NEAR(route.from(Vec2{50, 50} + polar(60, degrees)).value().length,
                    2 * std::sqrt(2700.0) + arc, 2e-3);
    }
    EXPECT_LT(map->corners().size(), 20'000U / 2);
    std::size_t sightings = 0;
    for (int cell = 0; cell < std::ssize(map->partition().cells()); ++cell)
        sightings += map->seenFrom(cell).size();
    EXPECT_LT(sightings, map->corners().size() * map->partition().cells().size() / 10);
}

TEST(Route, KeepsFewLinksAndNearlyTheShortestWayAmongScatteredSpecks)
{
    Chance dice(2);
    Layout layout = layoutOf(Edges::Reflect, {Line{{{50, 0}, {50, 90}}}});
    for (int speck = 0; speck < 2000; ++speck) {
        const Vec2 point{dice.between(1, 99), dice.between(1, 99)};
        layout.walls.emplace_back(Line{{point, point + polar(0.05, dice.between(0, 360))}});
    }
    const auto map = graphOf(layout);
    for (int corner = 0; corner < std::ssize(map->corners()); ++corner)
        ASSERT_LT(map->linksTo(corner).size(), 150U);
    const Route route = routeOn(map, {90, 10});
    for (int start = 0; start < 200; ++start) {
        const Vec2 point{dice.between(0, 49), dice.between(0, 80)};
        const double shortest = length(Vec2{50, 90} - point) + length(Vec2{40, 80});
        EXPECT_NEAR(route.from(point).value().length, shortest, 0.01 * shortest);
    }
}

} // namespace
} // namespace volery
