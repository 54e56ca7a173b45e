#include "widgets/controls/slider_scale.h"
#include "widgets/controls/text.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace volery {
namespace {

TEST(SliderScale, RisesThroughShortDecimalsFromEndToEnd)
{
    const SliderScale scale({.initial = 0.005, .slider = {0, 0.05}});
    EXPECT_EQ(scale.valueAt(0), 0);
    EXPECT_EQ(scale.valueAt(SliderScale::positions), 0.05);
    EXPECT_EQ(scale.positionOf(0.005), 350);
    EXPECT_EQ(scale.valueAt(350), 0.005);
    for (int position = 1; position <= SliderScale::positions; ++position) {
        const double value = scale.valueAt(position);
        ASSERT_GE(value, scale.valueAt(position - 1)) << position;
        ASSERT_EQ(parseNumber(numberText(value, 3)), value) << position;
        ASSERT_NEAR(scale.positionOf(value), position, 5);
    }
}

TEST(SliderScale, GivesWholeNumbersForAnInteger)
{
    const SliderScale scale(
        {.type = ParameterType::Integer, .initial = 400, .slider = {0, 20'000}});
    for (int position = 0; position <= SliderScale::positions; ++position)
        ASSERT_EQ(scale.valueAt(position), std::round(scale.valueAt(position)));
}

TEST(NumberText, ReadsAsPeopleTypeAndWritesEveryWholeDigit)
{
    EXPECT_EQ(parseNumber(" 20,66 "), 20.66);
    EXPECT_EQ(parseNumber("1e3"), 1000);
    for (const char* bad : {"", "nan", "inf", "1,2.3", "12 apples"})
        EXPECT_EQ(parseNumber(bad), std::nullopt) << bad;
    EXPECT_EQ(parseCount("10.000"), 10'000);
    EXPECT_EQ(parseCount("1,000,000"), 1'000'000);
    EXPECT_EQ(parseCount("2,5"), 2.5);
    EXPECT_EQ(numberText(9007199254740991, 4), "9007199254740991");
    EXPECT_EQ(numberText(0.00512345, 3), "0.00512");
}

} // namespace
} // namespace volery
