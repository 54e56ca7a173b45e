#include "support.h"

namespace volery {
namespace {

Vec3 push(Edges edges, std::vector<Shape> walls, const Vec3f& position, double range = 20)
{
    return Terrain(layoutOf(edges, std::move(walls))).push(position, range);
}

testing::AssertionResult equals(const Vec3& actual, const Vec3& expected)
{
    return isCloseTo(actual, expected, 1e-9);
}

TEST(Push, FallsOffLinearlyFromTheClosestPoint)
{
    const std::vector<Shape> walls{Rectangle{{50, 50}, {20, 20}}};
    EXPECT_TRUE(equals(push(Edges::Open, walls, {35, 52, 0}), {-0.75, 0, 0}));
    EXPECT_TRUE(equals(push(Edges::Open, walls, {66, 68, 0}), {0.3, 0.4, 0}));
    EXPECT_EQ(push(Edges::Open, walls, {20, 50, 0}), Vec3{});
    EXPECT_EQ(push(Edges::Open, walls, {35, 50, 0}, 0), Vec3{});
}

TEST(Push, CountsTheHalvesOfADoorwayAsTwoUnlessTheyAreJoined)
{
    const std::vector<Shape> walls{Doorway{{{{50, 0}, {50, 100}}}, 0, 20}};
    EXPECT_TRUE(equals(push(Edges::Remove, walls, {50, 45, 0}), {0, 0.75 - 0.25, 0}));
    EXPECT_TRUE(equals(push(Edges::Reflect, walls, {50, 45, 0}), {0, 0.75, 0}));
    EXPECT_TRUE(equals(push(Edges::Wrap, walls, {50, 45, 0}), {0, 0.75, 0}));
}

TEST(Push, CountsReflectingEdgesAsOneWall)
{
    EXPECT_TRUE(equals(push(Edges::Reflect, {}, {5, 90, 0}), {0.75, 0, 0}));
    EXPECT_TRUE(equals(push(Edges::Reflect, {Circle{{5, 60}, 5}}, {5, 50, 0}), {0.375, -0.375, 0}));
    EXPECT_TRUE(equals(push(Edges::Reflect, {Circle{{5, 64}, 4}}, {5, 50, 0}), {0.75, -0.5, 0}));
    EXPECT_EQ(push(Edges::Remove, {}, {5, 90, 0}), Vec3{});

    Layout deep = layoutOf(Edges::Reflect, {Circle{{50, 50}, 5}});
    deep.world.size[2] = 60;
    EXPECT_TRUE(equals(Terrain(deep).push({60, 50, 58}, 20), {0, 0, -0.9}));
    EXPECT_TRUE(equals(Terrain(deep).push({60, 50, 50}, 20), {0.75, 0, 0}));
}

TEST(Push, FavoursNoSideInATie)
{
    const std::vector<Vec2> square{{40, 40}, {60, 40}, {60, 60}, {40, 60}};
    EXPECT_TRUE(equals(push(Edges::Open, {Line{square, 0, true}}, {50, 50, 0}), {}));
    EXPECT_TRUE(equals(push(Edges::Open, {Line{square, 0, true}}, {45, 45, 0}), {0.375, 0.375, 0}));
    EXPECT_TRUE(equals(push(Edges::Reflect, {}, {95, 5, 0}), {-0.375, 0.375, 0}));

    const Shape jointed = Line{{{40, 60}, {40, 45}, {40, 40}, {60, 40}}};
    EXPECT_TRUE(equals(push(Edges::Open, {jointed}, {45, 45, 0}), {0.375, 0.375, 0}));
}

TEST(Push, LooksAcrossWrappedEdgesAtWhatClippingLeaves)
{
    EXPECT_TRUE(equals(push(Edges::Wrap, {Circle{{90, 50}, 5}}, {5, 50, 0}), {0.5, 0, 0}));
    EXPECT_TRUE(equals(push(Edges::Wrap, {Circle{{92, 91}, 5}}, {1, 3, 0}), {0.3, 0.4, 0}));
    EXPECT_TRUE(equals(push(Edges::Wrap, {Circle{{100, 50}, 10}}, {5, 52, 0}), {0.75, 0, 0}));
    EXPECT_TRUE(equals(push(Edges::Wrap, {Circle{{108, 50}, 10}}, {97, 60, 0}), {-0.45, 0.6, 0}));
    EXPECT_EQ(push(Edges::Wrap, {Circle{{110, 50}, 5}}, {97, 50, 0}), Vec3{});
}

TEST(Push, CountsPartsThatClippingSeparatesAsTwo)
{
    const Shape fork = Polygon{
        {{70, 30}, {120, 30}, {120, 70}, {70, 70}, {70, 60}, {110, 60}, {110, 40}, {70, 40}}};
    EXPECT_TRUE(equals(push(Edges::Open, {fork}, {80, 45, 0}), {0, 0.75, 0}));
    EXPECT_TRUE(equals(push(Edges::Wrap, {fork}, {80, 45, 0}), {0, 0.5, 0}));
}

TEST(Push, CountsWhatIsInsideAWallAsPartOfIt)
{
    const Shape frame = Polygon{{{20, 20}, {80, 20}, {80, 80}, {20, 80}},
                                {{{30, 30}, {70, 30}, {70, 70}, {30, 70}}}};
    const std::vector<Shape> walls{Circle{{25, 50}, 1}, frame, Rectangle{{25, 55}, {2, 2}}};
    EXPECT_TRUE(equals(push(Edges::Open, walls, {35, 50, 0}), {0.75, 0, 0}));
    EXPECT_TRUE(equals(push(Edges::Open, {frame, Circle{{50, 50}, 5}}, {35, 50, 0}), {0.25, 0, 0}));
    for (const Shape& outer : {Shape(Circle{{50, 50}, 10}), Shape(Ellipse{{50, 50}, {20, 30}})}) {
        const std::vector<Shape> nested{Ellipse{{46, 50}, {2, 4}, 10}, outer,
                                        Rectangle{{50, 53}, {2, 2}}};
        EXPECT_TRUE(equals(push(Edges::Open, nested, {35, 50, 0}), {-0.75, 0, 0}));
    }
}

TEST(Push, TellsCurvesThatTouchFromThoseThatNearlyDo)
{
    const auto countsAsOne = [](const Shape& left, const Shape& right) {
        const Vec3f position{45, 70, 0};
        return equals(push(Edges::Open, {left, right}, position, 60),
                      push(Edges::Open, {left}, position, 60));
    };
    for (const double gap : {0.0, 1e-6}) {
        const Shape left = Ellipse{{40, 50}, {20, 30}};
        EXPECT_EQ(countsAsOne(left, Ellipse{{65 + gap, 50}, {30, 8}}), gap == 0);
        EXPECT_EQ(countsAsOne(left, Circle{{55 + gap, 50}, 5}), gap == 0);
        EXPECT_EQ(countsAsOne(left, Line{{{51 + gap, 30}, {51 + gap, 55}}, 2}), gap == 0);
    }
}

TEST(Push, IsUnchangedBySplittingAShape)
{
    const Vec2 c{50, 50};
    const std::vector<Vec2> hook{{20, 20}, {70, 30}, {60, 80}, {40, 50}};
    const std::vector<std::pair<Shape, std::vector<Shape>>> splits{
        {Rectangle{c, {40, 20}, 25},
         {Rectangle{c - polar(15, 25), {10, 20}, 25}, Rectangle{c + polar(5, 25), {30, 20}, 25}}},
        {Rectangle{{90, 50}, {40, 20}},
         {Rectangle{{80, 50}, {20, 20}}, Rectangle{{98, 50}, {24, 20}}}},
        {Line{hook, 3},
         {Line{{hook[2], hook[3]}, 3}, Line{{hook[0], {45, 25}}, 3},
          Line{{{45, 25}, hook[1], hook[2]}, 3}}},
        {Polygon{hook},
         {Polygon{{hook[0], hook[1], hook[3]}}, Polygon{{hook[1], hook[2], hook[3]}}}},
    };
    Chance dice(1);
    for (const Edges edges : {Edges::Wrap, Edges::Reflect, Edges::Open}) {
        for (const auto& [shape, parts] : splits) {
            const Terrain whole(layoutOf(edges, {shape}));
            const Terrain split(layoutOf(edges, parts));
            for (int i = 0; i < 1000; ++i) {
                const Vec3f position = dice.pointIn(whole.layout().world);
                if (whole.isFree(position, 0)) {
                    ASSERT_TRUE(equals(split.push(position, 40), whole.push(position, 40)));
                }
            }
        }
    }
}

TEST(Push, IgnoresObstacles)
{
    Layout layout = layoutOf(Edges::Open, {});
    layout.obstacles = {{{50, 50, 0}, 5}};
    EXPECT_EQ(Terrain(layout).push({57, 50, 0}, 20), Vec3{});
}

TEST(Push, FindsTheClosestOfVeryManySides)
{
    const Shape ring = Line{regularPolygon({50, 50}, 30, 100'000), 10, true};
    const Shape stray = Circle{{1e9, 1e9}, 1};
    EXPECT_TRUE(isCloseTo(push(Edges::Open, {ring, stray}, {62, 66, 0}), {-0.45, -0.6, 0}, 1e-4));
}

} // namespace
} // namespace volery
