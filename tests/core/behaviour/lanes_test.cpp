#include "volery/behaviour/lanes.h"

#include <Random123/threefry.h>
#include <gtest/gtest.h>

#include <random>

namespace volery {
namespace {

TEST(Threefry, MatchesRandom123InScalarsAndLanes)
{
    std::mt19937 generator(1);
    const auto word = [&] { return static_cast<std::uint32_t>(generator()); };
    for (int trial = 0; trial < 1000; ++trial) {
        const threefry2x32_ctr_t counter{{word(), word()}};
        const threefry2x32_key_t key{{word(), word()}};
        const threefry2x32_ctr_t expected = threefry2x32_R(13, counter, key);

        const std::uint64_t wholeKey = key[0] | std::uint64_t{key[1]} << 32;
        EXPECT_EQ(threefry(wholeKey, counter[0], counter[1]),
                  (std::array{expected[0], expected[1]}));
        const auto lanes = threefry(wholeKey, WordLanes(counter[0]), WordLanes(counter[1]));
        EXPECT_EQ(lanes[0].get(laneCount - 1), expected[0]);
        EXPECT_EQ(lanes[1].get(0), expected[1]);
    }
}

TEST(Draws, DependOnSeedStepAgentAndPurposeAndNothingElse)
{
    const double draw = Draws(Dice(1, 2), 3, "a").uniform();
    EXPECT_EQ(Draws(Dice(1, 2), 3, "a").uniform(), draw);
    EXPECT_NE(Draws(Dice(2, 1), 3, "a").uniform(), draw);
    EXPECT_NE(Draws(Dice(1 + (1ULL << 40), 2), 3, "a").uniform(), draw);
    EXPECT_NE(Draws(Dice(1, 2 + (1LL << 40)), 3, "a").uniform(), draw);
    EXPECT_NE(Draws(Dice(1, 2).branch("steer"), 3, "a").uniform(), draw);
    EXPECT_NE(Draws(Dice(1, 2), 4, "a").uniform(), draw);
    EXPECT_NE(Draws(Dice(1, 2), 3, "b").uniform(), draw);
}

TEST(Lanes, DirectionMatchesTheCosineAndSine)
{
    for (int step = -8000; step <= 8000; ++step) {
        const float degrees = 0.37F * static_cast<float>(step);
        const LaneVector<2> result = direction(Lanes(degrees));
        EXPECT_NEAR(unpacked(result.x())[0], std::cos(degrees * std::numbers::pi / 180), 2e-7);
        EXPECT_NEAR(unpacked(result.y())[0], std::sin(degrees * std::numbers::pi / 180), 2e-7);
    }
    EXPECT_EQ(unpacked(direction(Lanes(270)).x())[0], 0);
    EXPECT_EQ(unpacked(direction(Lanes(270)).y())[0], -1);
}

TEST(Lanes, LogarithmMatchesTheLibrary)
{
    for (int step = -3000; step <= 3000; ++step) {
        const float value = std::pow(1.01F, static_cast<float>(step));
        const double expected = std::log(double{value});
        EXPECT_NEAR(unpacked(logarithm(Lanes(value)))[0], expected, 3e-7 * std::abs(expected));
    }
}

TEST(Lanes, PolarHoldsWhereSquaresWouldOverflowOrVanish)
{
    for (const float scale : {0x1p-140F, 1e-30F, 1.F, 1e30F}) {
        const Polar<2> result = polar(LaneVector<2>{Lanes(3 * scale), Lanes(-4 * scale)});
        EXPECT_FLOAT_EQ(unpacked(result.length)[0], 5 * scale);
        EXPECT_FLOAT_EQ(unpacked(result.direction.y())[0], -0.8F);
    }
    EXPECT_FALSE(any(isNonZero(unit(zeroVector<3>()))));
}

} // namespace
} // namespace volery
