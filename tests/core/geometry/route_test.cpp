#include "support.h"
#include "volery/geometry/edges.h"
#include "volery/geometry/route.h"
#include "volery/geometry/sweep.h"

#include <numbers>

namespace volery {
namespace {

Route routeTo(const Layout& layout, const Vec2& goal)
{
    return {std::make_shared<const Roadmap>(layout), goal};
}

/// Expects the way from the first of `points` to the last to bend at the others.
void expectWay(const Layout& layout, const std::vector<Vec2>& points, double tolerance = 2e-3)
{
    double whole = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        whole += length(points[i] - points[i - 1]);
    const auto way = routeTo(layout, points.back()).from(points.front());
    ASSERT_TRUE(way);
    EXPECT_NEAR(way->length, whole, tolerance);
    EXPECT_TRUE(
        isCloseTo(lifted(way->direction), lifted(unit(points[1] - points[0])), tolerance / 10));
}

const Line cup{{{40, 25}, {60, 30}, {60, 70}, {40, 70}}};

TEST(Route, BendsAtTheEndsAndCornersOfWalls)
{
    const Layout layout = layoutOf(Edges::Reflect, {cup});
    expectWay(layout, {{55, 55}, {40, 70}, {60, 70}, {90, 50}});
    expectWay(layout, {{55, 40}, {40, 25}, {60, 30}, {90, 50}});
    expectWay(layout, {{10, 80}, {60, 70}, {90, 50}});
    expectWay(layoutOf(Edges::Remove, {Rectangle{{50, 50}, {20, 40}}}),
              {{30, 45}, {40, 30}, {60, 30}, {70, 50}});
}

TEST(Route, GuidesAnAgentThatSlidesAlongAWall)
{
    const Route route
        = routeTo(layoutOf(Edges::Reflect, {Rectangle{{50, 50}, {20, 40}}}), {70, 50});
    for (int halvings = 0; halvings < 16; ++halvings) {
        const double left = std::ldexp(10, -halvings);
        EXPECT_NEAR(route.from({40 - 1e-6, 70 - left}).value().length, left + 20 + std::sqrt(500.0),
                    1e-3);
    }
}

TEST(Route, IsExactlyStraightToAGoalInSight)
{
    const Route route = routeTo(layoutOf(Edges::Reflect, {cup}), {90, 50});
    const Route::Way way = route.from({70, 13}).value();
    EXPECT_TRUE(way.isDirect);
    EXPECT_EQ(way.direction, unit(Vec2{20, 37}));
    EXPECT_EQ(route.from({90, 50})->direction, Vec2{});
    EXPECT_FALSE(route.from({50, 50})->isDirect);
}

TEST(Route, FindsADoorOfAnyWidthButNotAShutOne)
{
    for (const double width : {30.0, 1.0, 0.01, 0.001}) {
        const Layout layout
            = layoutOf(Edges::Reflect, {Doorway{{{{50, 0}, {50, 100}}}, 0, width, 0.8}});
        expectWay(layout, {{10, 10}, {50, 80 - width / 2}, {90, 10}});
        for (const double thickness : {0.5, 10.0}) {
            const Doorway slanted{{{{31, -5}, {67, 105}}}, thickness, width, 0.7};
            EXPECT_TRUE(routeTo(layoutOf(Edges::Reflect, {slanted}), {90, 10}).from({10, 10}))
                << width << " " << thickness;
        }
    }
    for (const double thickness : {0.0, 10.0}) {
        const Doorway shut{{{{50, 0}, {50, 100}}}, thickness, 0, 0.8};
        EXPECT_FALSE(routeTo(layoutOf(Edges::Reflect, {shut}), {90, 10}).from({10, 10}));
    }
}

TEST(Route, SqueezesBetweenRoundWallsAtAnyAngle)
{
    for (int degrees = 0; degrees < 90; degrees += 7) {
        for (const double gap : {0.005, -0.005}) {
            const Vec2 middle{50, 50};
            const Layout layout = layoutOf(
                Edges::Reflect,
                {Circle{middle + polar(200 + gap / 2, degrees), 200},
                 Ellipse{middle - polar(40 + gap / 2, degrees), {80, 500}, 1.0 * degrees}});
            const Route route = routeTo(layout, middle + polar(40, degrees + 86));
            EXPECT_EQ(route.from(middle + polar(40, degrees - 86)).has_value(), gap > 0) << degrees;
        }
    }
}

TEST(Route, LeavesAlongTheTangentOfACircleWhicheverWayItIsTurned)
{
    for (int degrees = 0; degrees < 360; degrees += 17) {
        for (const double distance : {20.01, 21.0, 40.0}) {
            const Vec2 centre{50, 50};
            const Route route = routeTo(layoutOf(Edges::Reflect, {Circle{centre, 20}}),
                                        centre + polar(40, degrees + 160));
            const Route::Way way = route.from(centre + polar(distance, degrees)).value();

            const double toTangent = std::acos(20 / distance) * 180 / std::numbers::pi;
            const double arc = 20 * (160 - 60 - toTangent) * std::numbers::pi / 180;
            const double whole = std::sqrt(distance * distance - 400) + arc + std::sqrt(1200.0);
            EXPECT_TRUE(
                isCloseTo(lifted(way.direction), lifted(polar(1, degrees + toTangent + 90)), 1e-3));
            EXPECT_GT(way.length, whole);
            EXPECT_LT(way.length, whole * 1.1);
        }
    }
}

TEST(Route, StaysWithinAHoleAndCannotLeaveIt)
{
    const Polygon block{{{10, 10}, {90, 10}, {90, 90}, {10, 90}},
                        {{{20, 20}, {80, 20}, {80, 40}, {40, 40}, {40, 80}, {20, 80}}}};
    const Layout layout = layoutOf(Edges::Reflect, {block});
    expectWay(layout, {{75, 30}, {40, 40}, {30, 75}});
    EXPECT_FALSE(routeTo(layout, {95, 95}).from({30, 30}));
    EXPECT_FALSE(routeTo(layout, {60, 60}).from({30, 30})) << "a goal inside the wall";
    expectWay(layout, {{75, 30}, {40, 40}, {40, 70}}); // a goal on its surface
}

TEST(Route, CrossesWrappedEdgesWhenThatIsShorter)
{
    const Line across{{{50, -20}, {50, 120}}};
    expectWay(layoutOf(Edges::Wrap, {across}), {{40, 50}, {-40, 50}});
    expectWay(layoutOf(Edges::Wrap, {Line{{{50, -20}, {50, 60}}}}), {{45, 10}, {50, 0}, {55, 10}});
    expectWay(layoutOf(Edges::Wrap, {Rectangle{{50, 0}, {10, 120}}}),
              {{40, 10}, {45, 0}, {55, 0}, {60, 10}});
    expectWay(layoutOf(Edges::Wrap, {Line{{{5, 30}, {5, 60}}}}), {{90, 50}, {105, 60}, {115, 50}});
    EXPECT_FALSE(routeTo(layoutOf(Edges::Wrap, {across, Line{{{0, 0}, {0, 100}}}}), {60, 50})
                     .from({40, 50}));
}

TEST(Route, GoesOutsideAnOpenWorldAndIsMeasuredFromItsOrigin)
{
    Layout layout = layoutOf(Edges::Open, {Line{{{1e9, -500}, {1e9, 700}}}});
    layout.origin = {1e9 - 64, 32, 0};
    expectWay(layout, {{-3000, 0}, {64, -532}, {200, 0}}, 0.01);
}

TEST(Route, IsAsCheapAndExactInAWorldABillionWide)
{
    Layout layout = layoutOf(Edges::Reflect, {cup, Circle{{9e8, 9e8}, 1e6}});
    layout.world.size = {1e9, 1e9, 0};
    expectWay(layout, {{55, 55}, {40, 70}, {60, 70}, {90, 50}});
    EXPECT_LT(Roadmap(layout).partition().cells().size(), 20U);
}

TEST(Route, TakesEitherOfTwoEqualWaysAsItLeans)
{
    const Route route = routeTo(layoutOf(Edges::Reflect, {Line{{{50, 20}, {50, 80}}}}), {70, 50});
    EXPECT_GT(route.from({30, 50}, 1)->direction.y(), 0.8);
    EXPECT_LT(route.from({30, 50}, -1)->direction.y(), -0.8);
    EXPECT_GT(route.from({30, 50.1}, -1)->direction.y(), 0.8);
}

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
std::vector<Vec2> freePoints(const Layout& layout, Dice& dice, int tries)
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
        Dice dice(seed);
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
        const Route route = routeTo(layout, points[0]);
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
        for (; meetsWall(solids, lifted(point), lifted(point + way->direction * size)); size /= 2) {
            if (size < 1e-9)
                return std::nullopt;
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
        Dice dice(seed);
        Layout layout = layoutOf(static_cast<Edges>(seed % 4), {});
        for (int wall = 0; wall < 14; ++wall)
            layout.walls.push_back(dice.shape({dice.between(0, 100), dice.between(0, 100)}, 22));
        const std::vector<Vec2> points = freePoints(layout, dice, 150);
        const std::vector<double> lengths = lengthsThrough(layout, points);
        const Route route = routeTo(layout, points.at(0));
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
    Dice dice(1);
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
        const auto map = std::make_shared<const Roadmap>(layout);
        const Route route(map, {0.5, 0.5});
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
    const auto map = std::make_shared<const Roadmap>(
        layoutOf(Edges::Open, {Polygon{regularPolygon({50, 50}, 30, 20'000)}}));
    const Route route(map, {110, 50});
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
    Dice dice(2);
    Layout layout = layoutOf(Edges::Reflect, {Line{{{50, 0}, {50, 90}}}});
    for (int speck = 0; speck < 2000; ++speck) {
        const Vec2 point{dice.between(1, 99), dice.between(1, 99)};
        layout.walls.emplace_back(Line{{point, point + polar(0.05, dice.between(0, 360))}});
    }
    const auto map = std::make_shared<const Roadmap>(layout);
    for (int corner = 0; corner < std::ssize(map->corners()); ++corner)
        ASSERT_LT(map->linksTo(corner).size(), 150U);
    const Route route(map, {90, 10});
    for (int start = 0; start < 200; ++start) {
        const Vec2 point{dice.between(0, 49), dice.between(0, 80)};
        const double shortest = length(Vec2{50, 90} - point) + length(Vec2{40, 80});
        EXPECT_NEAR(route.from(point).value().length, shortest, 0.01 * shortest);
    }
}

} // namespace
} // namespace volery
