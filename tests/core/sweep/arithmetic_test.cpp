#include "volery/base/error.h"
#include "volery/sweep/formula.h"
#include "volery/sweep/levels.h"
#include "volery/sweep/running_statistics.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace volery {
namespace {

Estimate estimateOf(const std::vector<std::optional<double>>& values, std::string_view metric = {})
{
    RunningStatistics statistics(metric);
    for (const std::optional<double>& value : values)
        statistics.add(value);
    return statistics.estimate();
}

TEST(RunningStatistics, GivesStudentsInterval)
{
    // Tables give t = 12.7062 for one degree of freedom, and 2.36462 for seven.
    const Estimate two = estimateOf({1, 3});
    EXPECT_NEAR(two.margin.value(), 12.7062, 1e-4);
    const Estimate eight = estimateOf({2, 4, 4, 4, std::nullopt, 5, 5, 7, 9});
    EXPECT_EQ(eight.count, 8);
    EXPECT_DOUBLE_EQ(eight.mean.value(), 5);
    EXPECT_DOUBLE_EQ(eight.deviation.value(), std::sqrt(32.0 / 7));
    EXPECT_NEAR(eight.margin.value(), 2.36462 * std::sqrt(32.0 / 7 / 8), 1e-5);
}

TEST(RunningStatistics, LeavesUndefinedWhatTooFewValuesCannotSay)
{
    EXPECT_FALSE(estimateOf({std::nullopt}).mean);
    EXPECT_EQ(estimateOf({4}).mean, 4);
    EXPECT_FALSE(estimateOf({4}).deviation);
    EXPECT_FALSE(estimateOf({4}).margin);
}

TEST(RunningStatistics, GivesTheMeanOfWholeNumbersAsOneWouldWriteIt)
{
    for (int last = 400; last < 420; ++last)
        EXPECT_EQ(estimateOf({404, 409, 411, 406, last}).mean, (1630 + last) / 5.0);
}

TEST(RunningStatistics, KeepsASmallScatterOnALargeMean)
{
    EXPECT_NEAR(estimateOf({1e9 + 1, 1e9 + 2, 1e9 + 3}).deviation.value(), 1, 1e-9);
}

TEST(RunningStatistics, AveragesHeadingsAsDirections)
{
    const Estimate estimate = estimateOf({179, -179}, "scouts.heading");
    EXPECT_NEAR(std::abs(estimate.mean.value()), 180, 1e-6);
    EXPECT_LT(estimate.deviation.value(), 2);
}

TEST(RunningStatistics, GivesHeadingsAnIntervalOnlyIfTheyShareADirection)
{
    const double straight = estimateOf({-2, 1, 0, 3, -1}).margin.value();
    EXPECT_NEAR(estimateOf({178, -179, 180, -177, 179}, "heading").margin.value(), straight, 0.01);

    std::mt19937 random(1);
    int claims = 0;
    int hits = 0;
    for (int runReport = 0; runReport < 1000; ++runReport) {
        RunningStatistics aimless("heading");
        RunningStatistics aimed("heading");
        for (int run = 0; run < 50; ++run) {
            aimless.add(std::uniform_real_distribution(-180.0, 180.0)(random));
            aimed.add(std::remainder(std::normal_distribution(170.0, 70.0)(random), 360));
        }
        claims += int(aimless.estimate().margin.has_value());
        hits += int(aimed.distanceFromMean(170) <= aimed.estimate().margin.value_or(180));
    }
    EXPECT_LT(claims, 170); // A Rayleigh test at t = 2.01 passes 13% of aimless samples.
    EXPECT_NEAR(hits, 950, 25);
}

TEST(Span, GivesTheDecimalsThatWereMeant)
{
    EXPECT_EQ((Span{0, 1, 11}.at(3)), 0.3);
    EXPECT_EQ((Span{-0.3, 0.6, 4}.at(1)), 0);
    EXPECT_EQ((Span{1, 0, 11}.at(3)), 0.7);
    EXPECT_EQ((Span{0.01, 100, 5, Span::Scale::Logarithmic}.at(3)), 10);
    EXPECT_EQ((Span{0, 10, 4, Span::Scale::Linear, true}.at(2)), 7);
    EXPECT_EQ((Span{10, 17.5, 4, Span::Scale::Linear, true}.at(3)), 18);
}

double valueOf(std::string_view formula)
{
    return evaluate(formula, [](std::string_view name) { return name == "n" ? 16 : 3; });
}

TEST(Formula, IsReadAsOnPaper)
{
    EXPECT_EQ(valueOf("1 + 2 * a"), 7);
    EXPECT_EQ(valueOf("n - a - 1"), 12);
    EXPECT_EQ(valueOf("n / 4 / 2"), 2);
    EXPECT_EQ(valueOf("-a^2"), -9);
    EXPECT_EQ(valueOf("2^a^2"), 512);
    EXPECT_EQ(valueOf("sqrt(n) * (a + .5e1)"), 32);
}

TEST(Formula, RefusesWhatIsNone)
{
    for (const std::string& text : std::vector<std::string>{"", "1 +", "(1", "2 a", "1 / 0",
                                                            "sqrt(-1)", std::string(100'000, '(')})
        EXPECT_THROW(valueOf(text), InputError) << text.substr(0, 20);
}

} // namespace
} // namespace volery
