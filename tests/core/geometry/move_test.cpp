#include "support.h"

namespace volery {
namespace {

using Fate = Travel::Fate;

/// Twice the skin at the far side of the world, and a little for rounding.
constexpr double close = 6e-5;

Travel travel(const Layout& layout, const Vec3f& position, const Vec3f& velocity, int group = 0)
{
    return Terrain(layout).move(position, velocity, 1, group);
}

/// A shape, a point of its surface and the outward normal there.
struct Mirror {
    Shape shape;
    Vec2 point;
    Vec2 normal;
};

std::vector<Mirror> mirrors()
{
    const Vec2 middle{50, 50};
    const Vec2 onEllipse = polar(20 * 0.6, 30) + polar(10 * 0.8, 120);
    return {
        {Rectangle{middle, {20, 10}}, {40, 52}, {-1, 0}},
        {Rectangle{middle, {20, 10}, 30}, middle + polar(5, 120) + polar(3, 30), polar(1, 120)},
        {Circle{middle, 10}, {56, 58}, {0.6, 0.8}},
        {Ellipse{middle, {40, 20}, 30}, middle + onEllipse,
         unit(polar(0.6 / 20, 30) + polar(0.8 / 10, 120))},
        {Ellipse{middle, {18, 30}}, {50, 65}, {0, 1}},
        {Ellipse{middle, {30, 0}}, {55, 50}, {0, -1}},
        {Polygon{{{30, 30}, {70, 30}, {30, 60}}}, {50, 45}, {0.6, 0.8}},
        {Polygon{regularPolygon(middle, 45, 4), {{{30, 40}, {70, 40}, {50, 80}}}},
         {50, 40},
         {0, 1}},
        {Line{{{20, 20}, {80, 80}}}, middle, polar(1, 135)},
        {Line{{{20, 50}, {60, 50}}, 10}, {40, 45}, {0, -1}},
        {Line{{{20, 50}, {60, 50}}, 10}, {64, 53}, {0.8, 0.6}},
        {Doorway{{{{50, 0}, {50, 100}}}, 10, 40}, {47, 29}, {-0.6, 0.8}},
    };
}

class EveryWorld : public testing::TestWithParam<std::tuple<Edges, int>> {
protected:
    static Layout layoutWith(const Shape& wall, Contact contact)
    {
        Layout layout = layoutOf(std::get<0>(GetParam()), {wall}, contact);
        layout.world.size[2] = 50 * depth();
        return layout;
    }

    static double depth() { return std::get<1>(GetParam()) - 2; }

    /// Comes in at a slant, and meets the mirror half way through the step.
    static void expectRebound(const Mirror& mirror, Contact contact, double rebound)
    {
        const Vec3 point = lifted(mirror.point, 20 * depth());
        const Vec3 along = lifted(perpendicular(mirror.normal) * 3, 2 * depth());
        const Vec3 in = along - lifted(mirror.normal) * 4;
        const Vec3 out = along + lifted(mirror.normal) * (4 * rebound);
        const Travel end
            = travel(layoutWith(mirror.shape, contact), rounded(point - in / 2), rounded(in));
        EXPECT_EQ(end.fate, Fate::Alive);
        EXPECT_TRUE(isCloseTo(end.position, point + out / 2, close));
        EXPECT_TRUE(isCloseTo(end.velocity, out, 2 * close));
    }
};

TEST_P(EveryWorld, EveryShapeMirrors)
{
    for (const Mirror& mirror : mirrors()) {
        SCOPED_TRACE(testing::PrintToString(mirror.point));
        expectRebound(mirror, Contact::Reflect, 1);
    }
}

TEST_P(EveryWorld, SlidingKeepsTheTangentialPart)
{
    for (const Mirror& mirror : mirrors()) {
        SCOPED_TRACE(testing::PrintToString(mirror.point));
        expectRebound(mirror, Contact::Slide, 0);
    }
}

TEST_P(EveryWorld, ContactMayRemove)
{
    const Layout layout = layoutWith(Line{{{50, 0}, {50, 60}}}, Contact::Remove);
    EXPECT_EQ(travel(layout, {40, 50, 0}, {30, 0, 0}).fate, Fate::Removed);
    EXPECT_EQ(travel(layout, {40, 50, 0}, {9.99F, 0, 0}).fate, Fate::Alive);
    EXPECT_EQ(travel(layout, {40, 60.01F, 0}, {30, 0, 0}).fate, Fate::Alive);
}

TEST_P(EveryWorld, ANearMissIsPlainFloatArithmetic)
{
    const Terrain terrain(layoutWith(Circle{{50, 50}, 10}, Contact::Reflect));
    const Vec3f position{40.1F, 57.3F, 0};
    const Vec3f velocity{3.3F, 4.7F, 0};
    const Travel end = terrain.move(position, velocity, 0.7F, 0);
    EXPECT_EQ(end.position, position + velocity * 0.7F);
    EXPECT_EQ(end.velocity, velocity);
}

INSTANTIATE_TEST_SUITE_P(Move, EveryWorld,
                         testing::Combine(testing::Values(Edges::Wrap, Edges::Reflect,
                                                          Edges::Remove, Edges::Open),
                                          testing::Values(2, 3)));

TEST(Move, StopsAtTheSixteenthContact)
{
    const Layout corridor
        = layoutOf(Edges::Open, {Line{{{0, 50}, {99, 50}}}, Line{{{0, 51}, {99, 51}}}});
    const Travel end = travel(corridor, {10, 50.5, 0}, {40, 40, 0});
    EXPECT_TRUE(isCloseTo(end.position, {25.5, 50, 0}, 16 * close));
    EXPECT_EQ(end.velocity, (Vec3f{40, 40, 0}));
}

TEST(Move, WrapsAnyNumberOfTimes)
{
    for (const Layout& layout :
         {layoutOf(Edges::Wrap, {}), layoutOf(Edges::Wrap, {Circle{{50, 90}, 1}})}) {
        EXPECT_EQ(travel(layout, {99, 1, 0}, {3, -4, 0}).position, (Vec3f{2, 97, 0}));
        EXPECT_EQ(travel(layout, {99, 1, 0}, {1, -1, 0}).position, (Vec3f{0, 0, 0}));
        EXPECT_EQ(travel(layout, {10, 5, 0}, {-5003, 2, 0}).position, (Vec3f{7, 7, 0}));
        EXPECT_LT(travel(layout, {0, 5, 0}, {-1e-9F, 0, 0}).position.x(), 100);
        EXPECT_TRUE(Terrain(layout).isFree(travel(layout, {0, 5, 0}, {1e30F, 0, 0}).position, 0));
    }
}

TEST(Move, ReflectingEdgesMirrorWhateverTheContact)
{
    Layout layout = layoutOf(Edges::Reflect, {}, Contact::Remove);
    layout.world.size[2] = 10;
    const Travel end = travel(layout, {99, 1, 5}, {3, -4, 17});
    EXPECT_EQ(end.fate, Fate::Alive);
    EXPECT_EQ(end.position, (Vec3f{98, 3, 2}));
    EXPECT_EQ(end.velocity, (Vec3f{-3, 4, 17}));
    EXPECT_EQ(travel(layout, {99, 1, 5}, {1, 0, 0}).position.x(), std::nextafter(100.0F, 0.0F));
}

TEST(Move, RemovingEdgesRemove)
{
    const Layout layout = layoutOf(Edges::Remove, {});
    EXPECT_EQ(travel(layout, {99, 1, 0}, {1, 0, 0}).fate, Fate::Removed);
    EXPECT_EQ(travel(layout, {99, 1, 0}, {0, -2, 0}).fate, Fate::Removed);
    EXPECT_EQ(travel(layout, {99, 1, 0}, {0, -1, 0}).fate, Fate::Alive);
}

TEST(Move, WallsAreClippedAtWrappedEdges)
{
    for (const Shape& wall :
         {Shape(Rectangle{{100, 50}, {20, 20}}), Shape(Circle{{105, 50}, 10}),
          Shape(Ellipse{{105, 50}, {20, 30}}), Shape(Line{{{100, 0}, {100, 100}}})}) {
        const Layout layout = layoutOf(Edges::Wrap, {wall});
        EXPECT_TRUE(Terrain(layout).isFree({3, 50, 0}, 0));
        const Travel end = travel(layout, {3, 50, 0}, {-5, 1, 0});
        EXPECT_TRUE(isCloseTo(end.position, {2, 51, 0}, close));
        EXPECT_EQ(end.velocity, (Vec3f{5, 1, 0}));
    }
}

TEST(Move, ObstaclesArePeriodicBallsForTheirGroup)
{
    Layout layout = layoutOf(Edges::Wrap, {});
    layout.world.size[2] = 100;
    layout.obstacles = {{{99, 50, 98}, 5, 1}};
    const Travel end = travel(layout, {2, 50, 7}, {0, 0, -10}, 1);
    EXPECT_TRUE(isCloseTo(end.velocity, {9.6, 0, 2.8}, close));
    EXPECT_TRUE(isCloseTo(end.position, {6.8, 50, 3.4}, close));
    EXPECT_EQ(travel(layout, {2, 50, 7}, {0, 0, -10}, 0).position, (Vec3f{2, 50, 97}));
    EXPECT_EQ(travel(layout, {2, 40, 7}, {0, 20, 0}, 1).position, (Vec3f{2, 60, 7}));
}

TEST(Move, ObstaclesHaveThePeriodThatPositionsHave)
{
    Layout layout = layoutOf(Edges::Wrap, {});
    layout.world.size = {100.1, 100.1, 0};
    layout.obstacles = {{{100, 50, 0}, 1}, {{50, 100, 0}, 1}};
    const Terrain terrain(layout);
    const float rim = 101 - 100.1F;
    EXPECT_FALSE(terrain.isFree({rim - 2e-7F, 50, 0}, 0));
    EXPECT_TRUE(terrain.isFree({rim + 2e-7F, 50, 0}, 0));
    EXPECT_FALSE(terrain.isFree({50, rim - 2e-7F, 0}, 0));
}

TEST(Move, ExitsCatchAgentsAtAnySpeed)
{
    Layout layout = layoutOf(Edges::Open, {});
    layout.exits = {Rectangle{{80, 50}, {10, 10}}, Line{{{60, 0}, {60, 100}}}};
    const Travel fast = travel(layout, {10, 50, 0}, {1e6, 0, 0});
    EXPECT_EQ(fast.fate, Fate::Exited);
    EXPECT_EQ(fast.exit, 1);
    EXPECT_EQ(travel(layout, {99, 50, 0}, {-1e6, 0, 0}).exit, 0);
    EXPECT_EQ(travel(layout, {80, 50, 0}, {0, 0, 0}).fate, Fate::Exited);
    EXPECT_EQ(travel(layout, {10, 50, 0}, {49, 0, 0}).fate, Fate::Alive);
}

TEST(Move, TheEarlierOfWallAndExitWins)
{
    Layout layout = layoutOf(Edges::Remove, {Line{{{50, 0}, {50, 100}}}});
    layout.exits = {Circle{{60, 50}, 2}, Line{{{100, 0}, {100, 20}}}};
    EXPECT_EQ(travel(layout, {45, 50, 0}, {30, 0, 0}).fate, Fate::Alive);
    EXPECT_EQ(travel(layout, {70, 50, 0}, {-30, 0, 0}).fate, Fate::Exited);
    EXPECT_EQ(travel(layout, {55, 50, 0}, {-30, 0, 0}).fate, Fate::Exited) << "on the rebound";
    EXPECT_EQ(travel(layout, {99, 10, 0}, {5, 0, 0}).fate, Fate::Exited) << "an exit on the edge";
}

TEST(Move, IsMeasuredFromTheOrigin)
{
    Layout layout = layoutOf(Edges::Open, {Line{{{1e9 + 5, -10}, {1e9 + 5, 10}}}});
    layout.origin = {1e9, 0, 0};
    layout.obstacles = {{{1e9 - 5, 0, 0}, 1}};
    EXPECT_TRUE(isCloseTo(travel(layout, {4, 0, 0}, {3, 0, 0}).position, {3, 0, 0}, 1e-5));
    EXPECT_TRUE(isCloseTo(travel(layout, {-3, 0, 0}, {-3, 0, 0}).position, {-2, 0, 0}, 1e-5));
}

TEST(Move, KeepsItsPrecisionBesideAHugeWall)
{
    Layout layout = layoutOf(Edges::Reflect, {Line{{{-1e9, -1e9}, {1e9, 1e9}}}});
    layout.world.size = {1e9, 1e9, 0};
    EXPECT_TRUE(isCloseTo(travel(layout, {50, 52, 0}, {5, 0, 0}).position, {52, 55, 0}, close));
}

TEST(Sight, IsBlockedByWallsAlone)
{
    Layout layout = layoutOf(Edges::Wrap, {Line{{{2, 40}, {2, 60}}}, Circle{{50, 50}, 5}});
    layout.obstacles = {{{50, 20, 0}, 5}};
    const Terrain terrain(layout);
    EXPECT_TRUE(terrain.blocksSight({40, 50, 0}, {20, 0, 0}));
    EXPECT_FALSE(terrain.blocksSight({40, 50, 0}, {4.9F, 0, 0}));
    EXPECT_FALSE(terrain.blocksSight({40, 55.1F, 0}, {20, 0, 0}));
    EXPECT_FALSE(terrain.blocksSight({40, 20, 0}, {20, 0, 0}));
    EXPECT_TRUE(terrain.blocksSight({95, 50, 0}, {10, 0, 0}));
    EXPECT_FALSE(terrain.blocksSight({95, 50, 0}, {6, 0, 0}));
}

TEST(Terrain, KnowsWhatIsNear)
{
    Layout layout = layoutOf(Edges::Wrap, {Rectangle{{15, 15}, {28, 28}}});
    layout.obstacles = {{{70, 20, 0}, 2}};
    layout.exits = {Circle{{50, 70}, 2}};
    const Terrain terrain(layout);
    EXPECT_FALSE(terrain.isBare());
    for (const Vec3f& near :
         {Vec3f{98, 15, 0}, Vec3f{15, 15, 0}, Vec3f{75, 20, 0}, Vec3f{50, 75, 0}})
        EXPECT_TRUE(terrain.isNear(near, 4));
    EXPECT_FALSE(terrain.isNear({50, 45, 0}, 4));
    EXPECT_TRUE(terrain.isAmongSolids({50, 20, 0}));
    EXPECT_FALSE(terrain.isAmongSolids({50, 70, 0}));

    const Terrain bare(layoutOf(Edges::Reflect, {}));
    EXPECT_TRUE(bare.isBare());
    EXPECT_FALSE(bare.isNear({1, 1, 0}, 1000));
    EXPECT_FALSE(bare.isAmongSolids({1, 1, 0}));
}

} // namespace
} // namespace volery
