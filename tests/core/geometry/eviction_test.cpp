#include "support.h"

namespace volery {
namespace {

/// A few skins at the far side of the world.
constexpr double evictionTolerance = 1e-4;

Vec3f nearestFree(const Layout& layout, const Vec3f& position)
{
    const Terrain terrain(layout);
    const Vec3f result = terrain.nearestFree(position, 0).value();
    EXPECT_TRUE(terrain.isFree(result, 0));
    return result;
}

Vec3f nearestFree(std::vector<Shape> walls, const Vec3f& position, Edges edges = Edges::Open)
{
    return nearestFree(layoutOf(edges, std::move(walls)), position);
}

TEST(NearestFree, LeavesAFreePositionAlone)
{
    EXPECT_EQ(nearestFree({Circle{{50, 50}, 10}}, {60.00001F, 50, 0}), (Vec3f{60.00001F, 50, 0}));
}

TEST(NearestFree, LeavesEveryShapeByTheShortestWay)
{
    EXPECT_TRUE(isCloseTo(nearestFree({Circle{{50, 50}, 10}}, {53, 54, 0}), {56, 58, 0},
                          evictionTolerance));
    EXPECT_TRUE(isCloseTo(nearestFree({Rectangle{{50, 50}, {20, 10}}}, {53, 48, 0}), {53, 45, 0},
                          evictionTolerance));
    EXPECT_TRUE(isCloseTo(nearestFree({Ellipse{{50, 50}, {40, 10}}}, {50, 51, 0}), {50, 55, 0},
                          evictionTolerance));
    EXPECT_TRUE(isCloseTo(nearestFree({Line{{{0, 50}, {90, 50}}, 8}}, {30, 49, 0}), {30, 46, 0},
                          evictionTolerance));

    const Shape elbow = Polygon{{{0, 0}, {90, 0}, {90, 50}, {50, 50}, {50, 90}, {0, 90}}};
    EXPECT_TRUE(isCloseTo(nearestFree({elbow}, {45, 47, 0}), {50, 50, 0}, evictionTolerance));
}

TEST(NearestFree, LeavesTheVeryMiddle)
{
    for (const Shape& wall : {Shape(Circle{{50, 50}, 5}), Shape(Ellipse{{50, 50}, {40, 10}, 20}),
                              Shape(Rectangle{{50, 50}, {10, 10}})})
        EXPECT_NEAR(length(widened(nearestFree({wall}, {50, 50, 0})) - Vec3{50, 50, 0}), 5,
                    evictionTolerance);
}

TEST(NearestFree, StepsOffWallsWithoutThickness)
{
    const Shape rising = Line{{{-50, -50}, {90, 90}}};
    EXPECT_TRUE(isCloseTo(nearestFree({rising}, {30, 30, 0}), {30, 30, 0}, evictionTolerance));
    EXPECT_TRUE(isCloseTo(nearestFree({rising, Line{{{0, 60}, {60, 0}}}}, {30, 30, 0}), {30, 30, 0},
                          evictionTolerance));
    EXPECT_TRUE(isCloseTo(nearestFree({rising}, {0, 0, 0}, Edges::Reflect), {}, evictionTolerance));
    EXPECT_TRUE(isCloseTo(nearestFree({Circle{}}, {0, 0, 0}), {}, evictionTolerance));
}

TEST(NearestFree, FindsNoRoomWhereWallsAbutOrOverlap)
{
    const std::vector<Shape> abutting{Rectangle{{40, 50}, {20, 20}}, Rectangle{{60, 50}, {20, 20}}};
    EXPECT_TRUE(isCloseTo(nearestFree(abutting, {49, 52, 0}), {49, 60, 0}, evictionTolerance));
    EXPECT_TRUE(isCloseTo(nearestFree(abutting, {50, 52, 0}), {50, 60, 0}, evictionTolerance));
    const std::vector<Shape> lens{Circle{{44, 50}, 10}, Circle{{56, 50}, 10}};
    EXPECT_TRUE(isCloseTo(nearestFree(lens, {50.5, 51, 0}), {50, 58, 0}, evictionTolerance));
}

TEST(NearestFree, FindsASmallPocket)
{
    std::vector<Shape> walls;
    for (const Vec2& centre : regularPolygon({50, 50}, 20.01, 3))
        walls.emplace_back(Circle{centre, 20});
    EXPECT_TRUE(isCloseTo(nearestFree(walls, {53, 51, 0}), {50, 50, 0}, 0.03));
}

TEST(NearestFree, StaysInTheWorld)
{
    const std::vector<Shape> walls{Rectangle{{5, 50}, {14, 60}}};
    EXPECT_TRUE(
        isCloseTo(nearestFree(walls, {1, 50, 0}, Edges::Open), {-2, 50, 0}, evictionTolerance));
    EXPECT_TRUE(
        isCloseTo(nearestFree(walls, {1, 50, 0}, Edges::Reflect), {12, 50, 0}, evictionTolerance));
    EXPECT_TRUE(
        isCloseTo(nearestFree(walls, {1, 50, 0}, Edges::Wrap), {100, 50, 0}, evictionTolerance));
    EXPECT_TRUE(isCloseTo(nearestFree({Circle{{106, 50}, 10}}, {99.9F, 57, 0}, Edges::Remove),
                          lifted(Vec2{106, 50} + unit(Vec2{99.9F - 106.0, 7}) * 10),
                          evictionTolerance));
    EXPECT_TRUE(isCloseTo(nearestFree({Circle{{94, 50}, 10}}, {99, 51, 0}, Edges::Remove),
                          {100, 58, 0}, evictionTolerance));
}

TEST(NearestFree, BringsInWhatAShrunkWorldLeavesOutside)
{
    const float inside = std::nextafter(100.0F, 0.0F);
    EXPECT_EQ(nearestFree({}, {130, -5, 0}, Edges::Wrap), (Vec3f{30, 95, 0}));
    EXPECT_EQ(nearestFree({}, {130, -5, 0}, Edges::Reflect), (Vec3f{inside, 0, 0}));
    EXPECT_EQ(nearestFree({}, {100, 5, 0}, Edges::Wrap), (Vec3f{0, 5, 0}));
    EXPECT_EQ(nearestFree({}, {100, 5, 0}, Edges::Remove), (Vec3f{inside, 5, 0}));
    EXPECT_EQ(nearestFree({}, {130, -5, 0}, Edges::Open), (Vec3f{130, -5, 0}));
    EXPECT_TRUE(isCloseTo(nearestFree({Circle{{30, 50}, 4}}, {131, 50, 0}, Edges::Wrap),
                          {34, 50, 0}, evictionTolerance));
}

TEST(NearestFree, LeavesBallsInThreeDimensions)
{
    Layout layout = layoutOf(Edges::Reflect, {});
    layout.world.size[2] = 100;
    layout.obstacles
        = {{{50, 50, 44}, 10}, {{50, 50, 56}, 10}, {{20, 20, 6}, 10}, {{80, 80, 80}, 10, 1}};
    EXPECT_TRUE(isCloseTo(nearestFree(layout, {50, 53, 60}), {50, 56, 64}, evictionTolerance));
    EXPECT_TRUE(isCloseTo(nearestFree(layout, {51, 50, 50.5}), {58, 50, 50}, evictionTolerance));
    EXPECT_TRUE(isCloseTo(nearestFree(layout, {20, 21, 1}), {20, 28, 0}, evictionTolerance));
    EXPECT_EQ(nearestFree(layout, {80, 80, 80}), (Vec3f{80, 80, 80}));
}

TEST(NearestFree, IsNothingInAFullWorld)
{
    for (const Edges edges : {Edges::Wrap, Edges::Reflect, Edges::Remove}) {
        for (const Shape& wall :
             {Shape(Rectangle{{50, 50}, {100, 100}}), Shape(Circle{{50, 50}, 1e9})})
            EXPECT_FALSE(Terrain(layoutOf(edges, {wall})).nearestFree({20, 30, 0}, 0));
    }
}

} // namespace
} // namespace volery
