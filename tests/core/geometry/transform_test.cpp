#include "volery/geometry/angle.h"
#include "volery/geometry/shapes/region.h"
#include "volery/geometry/shapes/transform.h"

#include <gtest/gtest.h>

#include <random>

namespace volery {
namespace {

TEST(Transform, KeepsKindsAndRoundNumbers)
{
    EXPECT_EQ(moved(Circle{{{0.1, 5}}, 2}, {{0.2, 0}}), Shape(Circle{{{0.3, 5}}, 2}));
    const Rectangle block{{{10, 0}}, {{4, 2}}, 10};
    EXPECT_EQ(turned(block, block.centre, 5), Shape(Rectangle{{{10, 0}}, {{4, 2}}, 15}));
    EXPECT_EQ(turned(block, {}, 90), Shape(Rectangle{{{0, 10}}, {{4, 2}}, -80}));
    EXPECT_EQ(stretched(block, block.centre, {{3, 1}}, 10),
              Shape(Rectangle{{{10, 0}}, {{12, 2}}, 10}));
    EXPECT_EQ(stretched(block, {}, {{-1, 1}}), Shape(Rectangle{{{-10, 0}}, {{4, 2}}, -10}));
    EXPECT_EQ(turned(Circle{{{1, 0}}, 2}, {{1, 0}}, 33), Shape(Circle{{{1, 0}}, 2}));
    EXPECT_EQ(stretched(Circle{{}, 2}, {}, {{2, 1}}), Shape(Ellipse{{}, {{8, 4}}}));
    EXPECT_TRUE(std::holds_alternative<Polygon>(stretched(block, {}, {{2, 1}})));
}

TEST(Transform, ADoorwayKeepsItsOpeningWhileThatFits)
{
    const Doorway door{{{{{0, 0}}, {{100, 0}}}}, 4, 30};
    EXPECT_EQ(stretched(door, {}, {{2, 2}}), Shape(Doorway{{{{{0, 0}}, {{200, 0}}}}, 4, 30}));
    EXPECT_EQ(stretched(door, {}, {{0.1, 1}}), Shape(Doorway{{{{{0, 0}}, {{10, 0}}}}, 4, 10}));
    EXPECT_EQ(bounds(door).low, (Vec2{-2, -2}));
}

TEST(Transform, AStretchedShapeHoldsTheStretchedPoints)
{
    std::mt19937 random(1);
    const auto between = [&](double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    const World world{.edges = Edges::Open};
    int inside = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Vec2 size{between(5, 40), between(5, 40)};
        const double angle = between(-180, 180);
        const Shape shape
            = std::array<Shape, 3>{Rectangle{{{3, 4}}, size, angle}, Ellipse{{{3, 4}}, size, angle},
                                   Circle{{{3, 4}}, size.x()}}[trial % 3];
        const Vec2 factors{between(0.3, 3), -between(0.3, 3)};
        const double axes = between(0, 360);
        const Shape image = stretched(shape, {}, factors, axes);
        const Region before(shape, world);
        const Region after(image, world);
        int differing = 0;
        for (int sample = 0; sample < 200; ++sample) {
            const Vec2 point{between(-20, 25), between(-20, 25)};
            const Vec2 local = rotated(point, direction(-axes));
            const Vec2 mapped
                = rotated(Vec2{local.x() * factors.x(), local.y() * factors.y()}, direction(axes));
            inside += before.contains(lifted(point)) ? 1 : 0;
            differing += before.contains(lifted(point)) != after.contains(lifted(mapped)) ? 1 : 0;
            EXPECT_TRUE(!before.contains(lifted(point)) || bounds(image).contains(mapped));
        }
        EXPECT_LE(differing, 1) << trial; // A region follows a curve by straight sides.
    }
    EXPECT_GT(inside, 10'000);
}

} // namespace
} // namespace volery
