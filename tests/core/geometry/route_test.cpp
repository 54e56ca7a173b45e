#include "graphs.h"
#include "support.h"

#include <numbers>

namespace volery {
namespace {

Route routeTo(const Layout& layout, const Vec2& goal)
{
    return routeOn(graphOf(layout), goal);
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
            const Layout layout
                = layoutOf(Edges::Reflect, {Circle{middle + polar(200 + gap / 2, degrees), 200},
                                            Circle{middle - polar(300 + gap / 2, degrees), 300}});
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
    EXPECT_LT(graphOf(layout)->partition().cells().size(), 20U);
}

TEST(Route, TakesEitherOfTwoEqualWaysAsItLeans)
{
    const Route route = routeTo(layoutOf(Edges::Reflect, {Line{{{50, 20}, {50, 80}}}}), {70, 50});
    EXPECT_GT(route.from({30, 50}, 1)->direction.y(), 0.8);
    EXPECT_LT(route.from({30, 50}, -1)->direction.y(), -0.8);
    EXPECT_GT(route.from({30, 50.1}, -1)->direction.y(), 0.8);
}

} // namespace
} // namespace volery
