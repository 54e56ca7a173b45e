#include "sweeps.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/run/runner.h"
#include "volery/sweep/sweep_difference.h"

namespace volery {
namespace {

Scenario linkScenario(const std::string& toml)
{
    return parseScenario(toml, "scenario", Catalogue::installed().schemas()).scenario;
}

double linkAtStartOf(const std::string& toml)
{
    return linkDistance(Runner(linkScenario(toml), Catalogue::installed(), {}, 1).state());
}

TEST(LinkDistance, IsTheRadiusOrElseThreeTimesTheSpacing)
{
    const std::string pair = "\ngroup = [{ agents = [[10, 10, 1, 0], [10, 17, 1, 0]] }]";
    EXPECT_EQ(linkAtStartOf("behaviour = 'vicsek'\nparameters.vicsek.radius = 4" + pair), 4);
    EXPECT_EQ(linkAtStartOf("behaviour = 'physarum'" + pair), 21);
    EXPECT_EQ(linkAtStartOf("behaviour = 'physarum'\nmetrics.link_distance = 2" + pair), 2);
    EXPECT_EQ(linkAtStartOf("behaviour = 'physarum'\nparameters.physarum.sensor_distance = 6\n"
                            "group = [{ count = 1 }]"),
              6);
}

TEST(LinkDistance, OutlastsRampsSwitchesRewindsAndCheckpoints)
{
    const Catalogue& catalogue = Catalogue::installed();
    for (const std::string behaviour : {"standard", "physarum"}) {
        const Scenario scenario = linkScenario("behaviour = '" + behaviour + R"('
world.size = [200, 200]
ramp = [{ parameter = "parameters.standard.neighbour_radius", points = [[0, 40], [4, 80]] }]
event = [{ step = 2, set.behaviour = "vicsek" }, { step = 9, set.metrics.link_distance = 5 }])");
        Runner runner(scenario, catalogue, {}, 1);
        const double link = linkDistance(runner.state());
        EXPECT_EQ(link == 40, behaviour == "standard");
        while (runner.state().step < 5) {
            runner.advance();
            EXPECT_EQ(linkDistance(runner.state()), link);
        }

        const ScratchFolder folder;
        saveCheckpoint(scenario, runner.state(), folder / "state.h5", catalogue.schemas());
        const Checkpoint loaded = loadCheckpoint(folder / "state.h5", catalogue).checkpoint;
        EXPECT_EQ(linkDistance(Runner(loaded, catalogue, {}, 1).state()), link);
        runner.restore(loaded.state);
        EXPECT_EQ(linkDistance(runner.state()), link);

        while (runner.state().step < 10)
            runner.advance();
        EXPECT_EQ(linkDistance(runner.state()), 5);
    }
}

TEST_F(SweepTest, LinksOneGasAlikeUnderEveryBehaviour)
{
    folder.write("hall.toml", "steps = 0");
    const std::string study
        = "replicates = 5\nmeasure = ['cohesion']\n"
          "vary.behaviour = ['standard', 'vicsek', 'collective-memory', 'physarum']";
    conduct(study);
    const auto results = resultsIn(out());
    EXPECT_EQ(loadScenario(out() / "scenario.toml", schemas()).scenario.linkDistance,
              linkAtStartOf(""));
    for (int combination = 0; combination < 4; ++combination)
        EXPECT_NEAR(results->summaryOf(combination)->estimate(0).mean.value(), 1, 0.01);

    EXPECT_EQ(conduct(study).progress.made, 0);
    EXPECT_TRUE(makeSameRuns(results->experiment(), experimentOf(study)));
    EXPECT_FALSE(makeSameRuns(results->experiment(),
                              experimentOf(study + "\nset.metrics.link_distance = 3")));
}

TEST_F(SweepTest, HasALinkDistanceThoughItsScenarioCannotStart)
{
    const SweepOutcome outcome
        = conduct("set = { behaviour = 'physarum', wall.block.radius = 60 }\n"
                  "vary.wall.block.radius = [1, 2]");
    EXPECT_EQ(outcome.progress.counts, (RunCounts{2, 0, 0}));
    EXPECT_TRUE(resultsIn(out())->experiment().scenario().linkDistance);
}

} // namespace
} // namespace volery
