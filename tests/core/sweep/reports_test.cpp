#include "sweeps.h"
#include "volery/base/progress.h"
#include "volery/run/runner.h"
#include "volery/sweep/core_binding.h"

#include <fmt/core.h>

namespace volery {
namespace {

constexpr std::string_view marchToAnExit = R"(steps = 150
dt = 0.5
group = [{ count = 60, heading = 0, region = { shape = "circle", centre = [250, 400], radius = 120 } }]
zone = [{ name = "a,b", kind = "exit", shape = "rectangle", centre = [400, 400], size = [40, 800] }]
)";

TEST_F(SweepTest, GivesAFlowFromItsFirstStepWhateverTheSampling)
{
    folder.write("hall.toml", marchToAnExit);
    Runner runner(experimentOf("").scenarioOf(0), Catalogue::installed(), {"a,b.count"}, 1);
    const auto countAt = [&](int step) {
        while (runner.state().step < step)
            runner.advance();
        return runner.sample().readings[0].value();
    };
    const double early = countAt(53);
    const double late = countAt(150);
    ASSERT_GT(early, 0);
    ASSERT_GT(late, early);

    const auto flowWith = [&](const std::string& keys) {
        remove_all(out());
        conduct("measure = '\"a,b\".flow'\n" + keys);
        return resultsIn(out())->folder().journal().find(0).value().readings.at(0);
    };
    for (const int every : {1, 7, 1000}) {
        EXPECT_EQ(flowWith(fmt::format("every = {}", every)), late / 75);
        EXPECT_EQ(flowWith(fmt::format("every = {}\naverage_from = 53", every)),
                  (late - early) / 48.5);
    }
    EXPECT_EQ(flowWith("average_from = 150"), std::nullopt);
}

TEST_F(SweepTest, TakesQuotedNamesWhereverItTakesNames)
{
    folder.write("hall.toml", marchToAnExit);
    const Experiment experiment = experimentOf(R"(stop_when = '"a,b".count >= 2'
set.'zone."a,b".angle' = 3
[vary]
zone."a,b".size.x = [10, 20]
'zone."a,b".size.y' = [100])");
    EXPECT_EQ(experiment.sweep().stopWhen, "a,b.count >= 2");
    EXPECT_EQ(experiment.scenarioOf(1).zones.at(0).shape,
              Shape(Rectangle{{400, 400}, {20, 100}, 3}));
}

TEST_F(SweepTest, ReportsDroppedBirthsOnceAndAgainWhenItIsResumed)
{
    const auto warningsOfStart = [&] {
        std::vector<std::string> warnings;
        conduct("replicates = 3\nset.group.all.birth_rate = 0.5\n"
                "vary.world.capacity = { from = 30, to = 60, step = 2 }",
                {.threads = 1, .onProgress = [&](const SweepProgress& progress) {
                     warnings.insert(warnings.end(), progress.warnings.begin(),
                                     progress.warnings.end());
                 }});
        return warnings;
    };
    const std::vector<std::string> first = warningsOfStart();
    EXPECT_THAT(first, testing::ElementsAre(testing::ContainsRegex("^run 0: .*world.capacity")));
    const std::string journal = folder.read("out/journal.tsv");
    folder.write("out/journal.tsv", journal.substr(0, journal.size() / 2));
    EXPECT_EQ(warningsOfStart(), first);
    EXPECT_EQ(warningsOfStart(), first);
    EXPECT_EQ(resultsIn(out())->folder().warnings(), first);
}

TEST_F(SweepTest, ShowsHowFarItsCheckHasGotAndStopsIt)
{
    folder.write("large.toml", "vary.noise = { from = 0, to = 1, count = 5000 }");
    const LoadedExperiment loaded = loadExperiment(folder / "large.toml", schemas());
    std::stop_source stop;
    double reached = 0;
    const ProgressObserver observer(stop.get_token(), [&](std::string_view task, double share) {
        if (task == "Checking the sweep")
            reached = share;
        if (reached >= 0.1)
            stop.request_stop();
    });
    loaded.check(1, stop.get_token());
    EXPECT_EQ(reached, 0.1);
}

TEST(CoreBinding, GivesEachRankItsOwnShareOfTheLaunchersCores)
{
    const std::vector cores{2, 3, 8, 9, 11};
    EXPECT_EQ(shareOfCores(cores, 0, 1), cores);
    EXPECT_THAT(shareOfCores(cores, 0, 2), testing::ElementsAre(2, 3));
    EXPECT_THAT(shareOfCores(cores, 1, 2), testing::ElementsAre(8, 9, 11));
    EXPECT_THAT(shareOfCores(cores, 0, 6), testing::IsEmpty());
}

} // namespace
} // namespace volery
