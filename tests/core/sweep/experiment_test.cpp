#include "sweeps.h"
#include "volery/scenario/paths.h"
#include "volery/sweep/sweep_difference.h"

#include <set>

namespace volery {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr auto everything = R"(title = "All"
replicates = 2
seed = 7
measure = ["Polarisation", "out.count"]
average_from = 4
every = 2
stop_when = "population<3"
time_series = true
[set]
alignment = 0.1
[vary]
Noise = { from = 0, to = 1, step = 0.5 }
let.gap = [10, 20]
[[together]]
"group.all.count" = [10, 40]
world.size = [[300, 200], [600, 400]]
[derive]
wall.door.width = "2 * gap + 1"
)";

TEST(SweepFile, KeepsWhatAFolderRecordedInTheFormThatItWasStoredIn)
{
    const std::string digest(64, 'a');
    const std::string stored = "\n[recorded]\nversion = \"0.1.0\"\nengine_revision = 1\n"
                               "pictures = [{ file = \"Food.png\", copy = \"pictures/1.png\" }]\n"
                               "plugins = [\n  { name = \"huddle\", sha256 = \""
                             + digest + "\" },\n]\n";
    const Sweep sweep = parseSweep(stored, "sweep.toml").sweep;
    EXPECT_EQ(sweep.recorded,
              (Sweep::Origin{"0.1.0", 1, {{"Food.png", "pictures/1.png"}}, {{"huddle", digest}}}));
    EXPECT_THAT(toToml(sweep), testing::EndsWith(stored));
}

TEST_F(SweepTest, NumbersItsRunsWithTheFirstVariableSlowest)
{
    const Experiment experiment = experimentOf(everything);
    ASSERT_EQ(experiment.runs(), 3 * 2 * 2 * 2);
    const auto valuesOf = [&](std::int64_t run) {
        std::vector<double> values;
        for (const char* path :
             {"noise", "wall.door.width", "group.all.count", "world.size.x", "alignment"})
            values.push_back(numberAt(experiment.scenarioOf(run), schemas(), path).value());
        return values;
    };
    EXPECT_THAT(valuesOf(1), ElementsAre(0, 21, 10, 300, 0.1));
    EXPECT_THAT(valuesOf(2), ElementsAre(0, 21, 40, 600, 0.1));
    EXPECT_THAT(valuesOf(4), ElementsAre(0, 41, 10, 300, 0.1));
    EXPECT_THAT(valuesOf(8), ElementsAre(0.5, 21, 10, 300, 0.1));
    EXPECT_THAT(valuesOf(23), ElementsAre(1, 41, 40, 600, 0.1));
}

TEST_F(SweepTest, SharesNoSeedWithinASweepOrWithTheNext)
{
    std::set<std::uint64_t> seeds;
    for (const char* seed : {"seed = 1", "seed = 2"}) {
        const Experiment experiment
            = experimentOf(seed + std::string("\nreplicates = 50\nvary.noise = [1, 2]"));
        for (std::int64_t run = 0; run < experiment.runs(); ++run)
            seeds.insert(experiment.scenarioOf(run).seed);
    }
    EXPECT_EQ(seeds.size(), 200);
}

TEST_F(SweepTest, KeepsItsSeedsWhenReplicatesAreAdded)
{
    const std::string rest = "\nseed = 7\nvary.noise = [1, 2, 3]";
    // The second replicate of the third combination.
    EXPECT_EQ(experimentOf("replicates = 2" + rest).seedOf(2 * 2 + 1), 70'000'005);
    EXPECT_EQ(experimentOf("replicates = 9" + rest).seedOf(2 * 9 + 1), 70'000'005);
}

TEST_F(SweepTest, MindsEventsThatUndoWhatARunWasGiven)
{
    folder.write("hall.toml", R"(steps = 10
event = [{ step = 3, set.noise = 1 }, { step = 4, set.noise = 2 }, { step = 5, set.world.size.x = 900 },
         { step = 10, set.alignment = 0 }, { step = 20, set.seed = 5 }])");
    EXPECT_THAT(
        experimentOf("vary = { noise = [0, 5], alignment = [0.1], world.size = [[800, 800]] }")
            .warnings(),
        ElementsAre(HasSubstr("noise holds only until an event sets it at step 3"),
                    HasSubstr("world.size holds only until an event sets it at step 5")));
    EXPECT_THAT(refusalOf([&] { experimentOf("steps = 21"); }), HasSubstr("step 20 sets the seed"));
}

TEST_F(SweepTest, VariesTheBehaviourAndGivesEachItsOwnParameter)
{
    const Experiment experiment
        = experimentOf("[vary]\nbehaviour = [\"standard\", \"vicsek\"]\nnoise = [0.25]");
    const Scenario vicsek = experiment.scenarioOf(1);
    EXPECT_EQ(vicsek.behaviour, "vicsek");
    EXPECT_EQ(numberAt(vicsek, schemas(), "parameters.vicsek.noise"), 0.25);
    EXPECT_NE(numberAt(vicsek, schemas(), "parameters.standard.noise"), 0.25);
    EXPECT_EQ(numberAt(experiment.scenarioOf(0), schemas(), "parameters.standard.noise"), 0.25);
}

TEST_F(SweepTest, IsTheSameAfterSaving)
{
    const Experiment experiment = experimentOf(everything);
    saveExperiment(experiment, folder.path() / "saved.toml");
    const Experiment again = loadExperiment(folder.path() / "saved.toml", schemas()).experiment;
    EXPECT_TRUE(makeSameRuns(experiment, again));
    EXPECT_EQ(again.sweep().title, "All");
    EXPECT_FALSE(makeSameRuns(experiment, experimentOf("replicates = 2")));
}

TEST_F(SweepTest, OfFormatOneKeepsAnExamplesSightClear)
{
    const auto blocksSight = [&](const std::string& toml) {
        folder.write("old.toml", toml);
        return loadExperiment(folder.path() / "old.toml", schemas())
            .experiment.scenarioOf(0)
            .wallSettings.blockSight;
    };
    EXPECT_FALSE(blocksSight("format = 1\nscenario = 'maze'"));
    EXPECT_TRUE(blocksSight("format = 1\nscenario = 'maze'\nset.walls.block_sight = true"));
    EXPECT_TRUE(blocksSight("format = 1\nscenario = 'hall.toml'"));
    EXPECT_TRUE(blocksSight("scenario = 'maze'"));
}

TEST_F(SweepTest, SavingReplacesOnlyItsOwnScenario)
{
    folder.write("saved.scenario.toml", "# Another's work\n");
    EXPECT_EQ(saveExperiment(experimentOf(""), folder.path() / "saved.toml").size(), 1U);
    EXPECT_EQ(folder.read("saved.scenario.1.toml"), "# Another's work\n");
    EXPECT_TRUE(saveExperiment(experimentOf(everything), folder.path() / "saved.toml").empty());
}

TEST_F(SweepTest, RefusesEachFaultWithItsLine)
{
    const std::vector<std::pair<std::string, std::string>> faults{
        {"vary.nosie = [1]", "noise"},
        {"vary.noise = [1, -2, 3]", "-2"},
        {"vary.noise = [1, \"loud\"]", "loud"},
        {"vary.noise = [1, 1]", "twice"},
        {"vary.noise = []", "list of values"},
        {"vary.noise = { from = 0, to = 1 }", "count or a step"},
        {"vary.noise = { from = 0, to = 1, count = 3, scale = \"log\" }", "above 0"},
        {"vary.wall.gate.width = [1]", "gate"},
        {"vary.behaviour = [\"standard\", \"viscek\"]", "vicsek"},
        {"vary.seed = [1, 2]", "replicates"},
        {"vary = { min_speed = [1, 3], max_speed = [2, 4] }", "in the runs with"},
        {"together = [{ noise = [1, 2], alignment = [0.1] }]", "advance together"},
        {"derive.noise = \"2 * x\"", "let.x"},
        {"measure = [\"polarization_\"]", "polarisation"},
        {"stop_when = \"population\"", "stop_when"},
        {"average_from = 11", "end at step 10"},
        {"replicates = 0", "replicates"},
        {"replicas = 2", "replicates"},
        {"vary = { noise = [1], replicates = 2 }", "Move it above"},
        {"set.stop_when = \"speed > 1\"", "Move it above"},
        {"behaviour = \"vicsek\"", "key of a scenario"},
        {"derive.noise = \"let.x\"", "without its \"let.\""},
    };
    for (const auto& fault : faults)
        EXPECT_THAT(refusalOf([&] { experimentOf(fault.first); }),
                    AllOf(HasSubstr("study.toml:2: "), HasSubstr(fault.second)))
            << fault.first;
}

TEST_F(SweepTest, RefusesMoreThanTenMillionRuns)
{
    const std::string grid = "[vary]\nnoise = { from = 0, to = 1, count = 10 }";
    EXPECT_EQ(experimentOf("replicates = 1e6\n" + grid).runs(), mostRuns);
    EXPECT_THAT(refusalOf([&] { experimentOf("replicates = 1000001\n" + grid); }),
                HasSubstr("limit"));
}

TEST_F(SweepTest, WarnsOfAVariableThatNoRunUses)
{
    EXPECT_THAT(experimentOf("vary.parameters.vicsek.noise = [0, 1]").warnings(),
                ElementsAre(HasSubstr("no effect")));
}

} // namespace
} // namespace volery
