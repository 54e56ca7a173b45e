#include "sweeps.h"
#include "volery/base/installation.h"
#include "volery/scenario/toml_file.h"
#include "volery/sweep/chart.h"

namespace volery {
namespace {

using Status = RunResult::Status;

StopTimes stopTimesOf(const std::vector<std::pair<Status, int>>& runs)
{
    StopTimes times;
    std::int64_t run = 0;
    for (const auto& [status, steps] : runs)
        times.add({.run = run++,
                   .status = status,
                   .steps = steps,
                   .stopTime = status == Status::Ok ? Reading(steps / 2.0) : std::nullopt});
    return times;
}

TEST(StopTimes, HaveAMedianUnlessHalfAreCensored)
{
    using enum Status;
    EXPECT_EQ(stopTimesOf({}).median(), std::nullopt);
    EXPECT_EQ(stopTimesOf({{Ok, 8}, {Ok, 2}}).median(), 2.5);
    EXPECT_EQ(stopTimesOf({{Ok, 8}, {Timeout, 9}, {Ok, 2}}).median(), 4);
    EXPECT_EQ(stopTimesOf({{Ok, 8}, {Timeout, 9}, {Ok, 2}, {Ok, 2}}).median(), 2.5);
    EXPECT_EQ(stopTimesOf({{Ok, 8}, {Timeout, 9}, {Ok, 2}, {Timeout, 9}}).median(), std::nullopt);
}

TEST(StopTimes, CountARunThatFailedOnItsWayAsCensored)
{
    using enum Status;
    EXPECT_EQ(stopTimesOf({{Ok, 8}, {Ok, 2}, {Failed, 9}}).median(), 4);
    EXPECT_EQ(stopTimesOf({{Ok, 8}, {Ok, 2}, {Failed, 0}}).median(), 2.5);
    StopTimes early = stopTimesOf({{Failed, 3}, {Ok, 8}, {Ok, 2}});
    EXPECT_EQ(early.median(), std::nullopt);
    early.add({.run = 0, .steps = 4, .stopTime = 2});
    EXPECT_EQ(early.median(), 2);
    EXPECT_EQ(early.censored(), 0);
}

TEST_F(SweepTest, GivesTheMedianOfAllRunsAndNoMeanOfTheQuickOnes)
{
    folder.write("hall.toml",
                 readTomlText(installationFolder() / "share/volery/examples/vicsek.toml"));
    const std::string study = "replicates = 30\nmeasure = [\"polarisation\"]\n"
                              "stop_when = \"polarisation > 0.6\"\nvary.noise = [0.1, 0.3, 0.4]\n";
    conduct(study + "steps = 60");
    const auto results = resultsIn(out());
    const Summary& noisy = *results->summaryOf(1);
    ASSERT_EQ(noisy.timedOut, 14);
    EXPECT_EQ(noisy.stopTimes.median(), 52);
    EXPECT_THAT(folder.read("out/summary.csv"), testing::HasSubstr(",,,,0,30,16,52\n"));

    const SweepChart chart = chartOf(*results, ChartChoice::usualFor(results->experiment()));
    EXPECT_THAT(chart.diagram.method, testing::StartsWith("Median of 30 runs; "));
    EXPECT_EQ(chart.points.at(0).value, results->summaryOf(0)->stopTimes.median());
    EXPECT_EQ(chart.points.at(1).value, 52);
    EXPECT_FALSE(chart.points.at(1).isPartial());
    const RunResult typical
        = results->folder().journal().find(results->typicalRun(1, 1).value()).value();
    EXPECT_THAT(typical.stopTime, testing::AnyOf(47, 57)) << "These are the middle two.";

    remove_all(out());
    conduct(study + "steps = 2000");
    const auto whole = resultsIn(out());
    EXPECT_EQ(whole->summaryOf(1)->stopTimes.median(), 52);
    EXPECT_NEAR(whole->summaryOf(1)->estimate(1).mean.value(), 55.4, 0.05);
    EXPECT_THAT(chartOf(*whole, ChartChoice::usualFor(whole->experiment())).diagram.method,
                testing::StartsWith("Mean of 30 runs"));
}

} // namespace
} // namespace volery
