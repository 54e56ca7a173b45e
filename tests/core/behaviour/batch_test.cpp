#include "volery/behaviour/batch.h"

#include <gtest/gtest.h>

#include <numeric>
#include <set>

namespace volery {
namespace {

TEST(CompensatedSum, AddsUpChangesThatAreEachTooSmallForTheFloat)
{
    float value = 1000;
    float remainder = 0;
    for (int step = 0; step < 1'000'000; ++step)
        addCompensated(value, remainder, 1e-6F);
    EXPECT_NEAR(double{value} + remainder, 1001, 1e-5);
    EXPECT_EQ(validRemainder(value, remainder), remainder);
}

TEST(Rows, AddingToAValueThatWasSetAfreshLeavesOutItsOldRemainder)
{
    std::array columns{std::vector{1e6F}};
    std::array remainders{std::vector{0.F}};
    const Rows rows{0, 1, columns, remainders};
    rows.add({0}, 0, 0.01F);
    ASSERT_EQ(remainders[0][0], 0.01F);
    rows.column({0})[0] = 0;
    rows.add({0}, 0, 0.5F);
    EXPECT_EQ(columns[0][0], 0.5F);
}

TEST(Batch, InShortStepsUniformNumbersResolveTheSmallChanceOfAnEvent)
{
    std::array<std::uint32_t, laneCount> ids{};
    std::array<float, laneCount> remainders{};
    const View view{.id = ids.data()};
    Chunk chunk;
    chunk.velocityRemainder[0] = remainders.data();
    const BatchPlan plan{0, laneCount};

    // With 23 bits, only 8 numbers lie below this, and they give a chance that is 5% too small.
    constexpr float chance = 1e-6F;
    constexpr std::uint32_t draws = 20'000'000;
    std::multiset<float> hits;
    for (std::uint32_t first = 0; first < draws; first += 2 * laneCount) {
        std::iota(ids.begin(), ids.end(), first);
        for (const Lanes& numbers : Batch<2>(view, chunk, plan).uniform("event")) {
            ASSERT_FALSE(any((numbers <= Lanes(0)) | (numbers >= Lanes(1))));
            for (int lane = 0; any(numbers < Lanes(chance)) && lane < laneCount; ++lane) {
                if (unpacked(numbers)[lane] < chance)
                    hits.insert(unpacked(numbers)[lane]);
            }
        }
    }
    EXPECT_NEAR(static_cast<double>(hits.size()), draws * chance, 3 * std::sqrt(draws * chance));
    EXPECT_GT(std::set(hits.begin(), hits.end()).size(), 8U);
}

} // namespace
} // namespace volery
