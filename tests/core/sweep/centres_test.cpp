#include "sweeps.h"

#include <fmt/core.h>

namespace volery {
namespace {

const World wrappedRoom{.size = {1000, 400, 60}};

RunningStatistics tallyIn(const World& world, std::string_view metric,
                          const std::vector<double>& values)
{
    RunningStatistics statistics(metric);
    for (const double value : values)
        statistics.add(value, world);
    return statistics;
}

TEST(RunningStatistics, AveragesCentresRoundAWrappedAxis)
{
    const double edge = tallyIn(wrappedRoom, "centre_x", {1, 999}).mean().value();
    EXPECT_NEAR(std::remainder(edge, 1000), 0, 1e-9);
    EXPECT_LT(edge, 1000);
    EXPECT_NEAR(tallyIn(wrappedRoom, "herd.centre_y", {1, 395}).mean().value(), 398, 1e-9);
    EXPECT_NEAR(tallyIn(wrappedRoom, "centre_z", {5, 59}).mean().value(), 2, 1e-9);

    const RunningStatistics across = tallyIn(wrappedRoom, "centre_x", {998, 1, 0, 3, 999});
    const Estimate straight = tallyIn(wrappedRoom, "spread", {-2, 1, 0, 3, -1}).estimate();
    EXPECT_NEAR(across.estimate().deviation.value(), straight.deviation.value(), 0.001);
    EXPECT_NEAR(across.estimate().margin.value(), straight.margin.value(), 0.001);
    EXPECT_NEAR(across.distanceFromMean(999), 1.2, 0.001);
}

TEST(RunningStatistics, AveragesCentresPlainlyBetweenEdges)
{
    const World closed{.size = wrappedRoom.size, .edges = Edges::Reflect};
    EXPECT_EQ(tallyIn(closed, "centre_x", {1, 999}).mean(), 500);
    EXPECT_EQ(tallyIn(World{}, "centre_z", {0, 0}).mean(), 0);
}

TEST(RunningStatistics, GivesNoMeanOfCentresAllRoundAnAxisOrOnAxesOfTwoLengths)
{
    EXPECT_FALSE(tallyIn(wrappedRoom, "centre_x", {10, 250, 520, 760}).mean());
    RunningStatistics statistics = tallyIn(wrappedRoom, "centre_x", {1, 999});
    statistics.add(1, World{});
    EXPECT_FALSE(statistics.estimate().mean);
}

/// One agent, which flies from x = 990 at 2 a step.
std::string lonerBetween(std::string_view edges)
{
    return fmt::format(R"(world = {{ size = [1000, 400], edges = "{}" }}
group = [{{ agents = [[990, 200, 2, 0]] }}]
)",
                       edges);
}

TEST_F(SweepTest, FollowsACentreOverAWrappedEdgeInTime)
{
    const auto meanOver = [&](int steps) {
        remove_all(out());
        conduct(fmt::format("steps = {}\nevery = 1\naverage_from = 0\nreplicates = 1\n"
                            "measure = ['centre_x']\nvary.noise = [0]",
                            steps));
        return resultsIn(out())->summaryOf(0)->estimate(0).mean;
    };
    folder.write("hall.toml", lonerBetween("wrap"));
    EXPECT_NEAR(meanOver(14).value(), 4, 1e-3);
    EXPECT_EQ(meanOver(499), std::nullopt) << "It has been everywhere.";
}

TEST_F(SweepTest, AveragesReplicatesCentresInTheWorldThatTheyEndedIn)
{
    const auto meanAfter = [&](const std::string& scenario, const std::string& vary) {
        folder.write("hall.toml", scenario);
        const Experiment experiment
            = experimentOf("replicates = 2\nmeasure = ['centre_x']\n" + vary);
        Summary summary(experiment);
        summary.add({.run = 0, .steps = 10, .readings = {1.0}});
        summary.add({.run = 1, .steps = 10, .readings = {995.0}});
        return summary.estimate(0).mean.value();
    };
    const std::string vary = "vary.noise = [0]";
    const std::string closed = lonerBetween("reflect");
    const std::string wraps = "set.world.edges = 'wrap' }]";
    EXPECT_NEAR(meanAfter(lonerBetween("wrap"), vary), 998, 1e-9);
    EXPECT_NEAR(meanAfter(closed, "vary.\"world.edges\" = ['wrap']"), 998, 1e-9);
    EXPECT_NEAR(meanAfter(closed + "event = [{ step = 9, " + wraps, vary), 998, 1e-9);
    EXPECT_EQ(meanAfter(closed + "event = [{ step = 10, " + wraps, vary), 498);
    const std::string grows
        = "ramp = [{ parameter = 'world.size.x', points = [[9, 1000], [10, 1010]] }]";
    EXPECT_NEAR(meanAfter(lonerBetween("wrap") + grows, vary), 1003, 1e-9);
}

} // namespace
} // namespace volery
