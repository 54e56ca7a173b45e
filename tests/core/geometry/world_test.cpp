#include "support.h"
#include "volery/geometry/angle.h"

namespace volery {
namespace {

TEST(Direction, IsExactAtRightAngles)
{
    EXPECT_EQ(direction(0), (Vec2{1, 0}));
    EXPECT_EQ(direction(90), (Vec2{0, 1}));
    EXPECT_EQ(direction(-180), (Vec2{-1, 0}));
    EXPECT_EQ(direction(270 + 3600), (Vec2{0, -1}));
    EXPECT_FALSE(std::signbit(direction(90).x()));
}

TEST(Direction, AgreesWithSineAndCosine)
{
    for (int tenths = -7200; tenths <= 7200; ++tenths)
        ASSERT_LT(length(direction(tenths / 10.0) - polar(1, tenths / 10.0)), 4e-15) << tenths;
}

TEST(Direction, TurnsVectorsAnticlockwise)
{
    EXPECT_EQ(rotated({2, 1}, direction(90)), (Vec2{-1, 2}));
    EXPECT_TRUE(
        isCloseTo(lifted(rotated(polar(3, 20), direction(50))), lifted(polar(3, 70)), 1e-14));
}

TEST(WorldOffset, TakesTheShortWayOnlyUnderWrap)
{
    World world{{100, 50, 20}, Edges::Wrap};
    EXPECT_EQ(world.offset({1, 48, 2}, {99, 3, 19}), (Vec3{-2, 5, -3}));
    EXPECT_EQ(world.offset({10, 10, 10}, {40, 0, 12}), (Vec3{30, -10, 2}));
    EXPECT_EQ(world.offset({0, 0, 0}, {1003, -502, 0}), (Vec3{3, -2, 0}));
    for (const Edges edges : {Edges::Reflect, Edges::Remove, Edges::Open}) {
        world.edges = edges;
        EXPECT_EQ(world.offset({1, 48, 2}, {99, 3, 19}), (Vec3{98, -45, 17}));
    }
}

TEST(WorldOffset, FavoursNoSideAtHalfAWorld)
{
    const World world{{100, 50, 0}, Edges::Wrap};
    EXPECT_EQ(world.offset({10, 0, 0}, {60, 25, 0}), -world.offset({60, 25, 0}, {10, 0, 0}));
}

TEST(WorldOffset, HasThePeriodThatPositionsHave)
{
    const World world{{100.1, 50, 0}, Edges::Wrap};
    EXPECT_EQ(world.offset({0, 0, 0}, {100, 0, 0}).x(), 100.0 - 100.1F);
}

} // namespace
} // namespace volery
