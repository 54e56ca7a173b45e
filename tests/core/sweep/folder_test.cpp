#include "sweeps.h"
#include "volery/base/installation.h"
#include "volery/base/sha256.h"
#include "volery/engine/version.h"
#include "volery/run/runner.h"
#include "volery/sweep/chart.h"

#include <fmt/core.h>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string noises
    = "replicates = 3\nmeasure = [\"polarisation\"]\nvary.noise = [20, 0, 10]\n";

TEST_F(SweepTest, AveragesTheSamplesFromTheStepGiven)
{
    conduct("measure = [\"polarisation\"]\naverage_from = 3\nevery = 4");
    const auto results = resultsIn(out());
    Runner runner(results->experiment().scenarioOf(0), Catalogue::installed(), {"polarisation"}, 1);
    double sum = 0;
    for (const int step : {4, 8, 10}) {
        while (runner.state().step < step)
            runner.advance();
        sum += runner.sample().readings[0].value();
    }
    EXPECT_NEAR(results->folder().journal().find(0).value().readings[0].value(), sum / 3, 1e-12);
}

TEST_F(SweepTest, AveragesAFlowAsWhatLeftOverTheTime)
{
    folder.write("hall.toml", R"(steps = 1000
group = [{ count = 20, heading = 0, region = { shape = "circle", centre = [100, 400], radius = 90 } }]
zone = [{ name = "out", kind = "exit", shape = "rectangle", centre = [400, 400], size = [40, 800] }])");
    conduct(
        "measure = [\"out.flow\"]\naverage_from = 0\nevery = 70\nstop_when = \"population == 0\"");
    const RunResult result = resultsIn(out())->folder().journal().find(0).value();
    ASSERT_NE(result.steps % 70, 0);
    EXPECT_NEAR(result.readings[0].value(), 20 / result.stopTime.value(), 1e-12);
}

TEST_F(SweepTest, MarksAMeanThatLeavesRunsOut)
{
    // Two agents often lie so far apart that they have no centre to mill round.
    conduct("steps = 0\nreplicates = 60\nmeasure = [\"population\", \"milling\"]\n[set]\n"
            "world.edges = \"wrap\"\ngroup.all = { count = 2, region = {} }");
    const auto results = resultsIn(out());
    EXPECT_FALSE(chartOf(*results, {.quantity = 0}).points.at(0).isPartial());
    const SweepChart milling = chartOf(*results, {.quantity = 1});
    EXPECT_TRUE(milling.points.at(0).isPartial());
    EXPECT_THAT(milling.diagram.note, HasSubstr("some runs gave no value"));
}

TEST_F(SweepTest, HasNoStopTimeWhereAllRunsTimedOut)
{
    conduct("replicates = 2\nmeasure = [\"population\"]\nstop_when = \"population < "
            "15\"\nvary.group.all.count = [10, 20]");
    EXPECT_THAT(folder.read("out/runs.csv"), HasSubstr(",20,timeout,10,,"));
    EXPECT_EQ(folder.read("out/summary.csv"),
              "group.all.count,n,n_timeout,population_mean,population_sd,population_ci95,"
              "stop_time_mean,stop_time_sd,stop_time_ci95,n_failed,population_n,stop_time_n,stop_"
              "time_median\n"
              "10,2,0,10,0,0,0,0,0,0,2,2,0\n"
              "20,2,2,20,0,0,,,,0,2,0,\n");
}

TEST_F(SweepTest, GoesOnFromAJournalCutAtAnyByte)
{
    conduct(noises);
    const std::string runs = folder.read("out/runs.csv");
    const std::string journal = folder.read("out/journal.tsv");
    for (std::size_t length = journal.find('\n') + 1; length <= journal.size(); length += 13) {
        const std::string kept = journal.substr(0, length);
        folder.write("out/journal.tsv", kept);
        const std::int64_t whole = std::ranges::count(kept, '\n') - 1;
        ASSERT_THAT(conduct(noises).progress.made, testing::AnyOf(9 - whole, 8 - whole)) << length;
        ASSERT_EQ(folder.read("out/runs.csv"), runs) << length;
    }
}

TEST_F(SweepTest, MakesADamagedLinesRunAgainAndSaysSo)
{
    conduct(noises);
    const std::string runs = folder.read("out/runs.csv");
    std::string journal = folder.read("out/journal.tsv");
    journal[journal.rfind("0.") + 3] ^= 1;
    folder.write("out/journal.tsv", journal);
    EXPECT_THAT(resultsIn(out())->folder().warnings(), ElementsAre(HasSubstr("damaged")));
    EXPECT_EQ(conduct(noises).progress.made, 1);
    EXPECT_EQ(folder.read("out/runs.csv"), runs);
}

TEST_F(SweepTest, RefusesToMixInAnotherSweepOrScenario)
{
    conduct(noises);
    const std::string journal = folder.read("out/journal.tsv");
    EXPECT_THAT(refusalOf([&] { conduct(noises + "steps = 11"); }), HasSubstr("differs in steps"));
    EXPECT_THAT(refusalOf([&] { conduct(noises + "vary.alignment = [0]"); }),
                HasSubstr("what it varies"));
    EXPECT_THAT(refusalOf([&] { conduct(noises + "set.alignment = 0"); }),
                HasSubstr("its scenario"));
    EXPECT_EQ(conduct(noises + "title = \"Words do not count\"").progress.made, 0);

    folder.write("out/scenario.toml", "dt = 0.5\n" + folder.read("hall.toml"));
    EXPECT_THAT(refusalOf([&] { conduct(noises); }), HasSubstr("has been changed"));
    EXPECT_EQ(folder.read("out/journal.tsv"), journal);
}

TEST_F(SweepTest, OverwritesNoFileOfAnotherFolder)
{
    create_directory(out());
    folder.write("out/runs.csv", "mine");
    EXPECT_THAT(refusalOf([&] { conduct(noises); }), HasSubstr("runs.csv"));
    EXPECT_EQ(folder.read("out/runs.csv"), "mine");
}

TEST_F(SweepTest, ReadsButDoesNotGoOnWithAnotherEnginesRuns)
{
    conduct(noises);
    const auto replace
        = [&](const std::string& name, const std::string& old, const std::string& text) {
              std::string all = folder.read(name);
              folder.write(name, all.replace(all.find(old), old.size(), text));
          };
    const auto fingerprint = [&] {
        return sha256OfText(folder.read("out/sweep.toml") + folder.read("out/scenario.toml"));
    };
    const std::string before = fingerprint();
    replace("out/sweep.toml", fmt::format("engine_revision = {}", engineRevision),
            "engine_revision = 999");
    replace("out/journal.tsv", before, fingerprint());
    EXPECT_EQ(resultsIn(out())->counts().finished, 9);
    EXPECT_THAT(refusalOf([&] { conduct(noises); }), HasSubstr("engine revision 999"));
    EXPECT_THAT(resultsIn(out())->folder().warnings(), ElementsAre(HasSubstr("may differ")));
}

TEST_F(SweepTest, DoesNotGoOnWithAnotherBuildOfAnOutsidePlugin)
{
    Schemas outside = schemas();
    for (BehaviourSchema& schema : outside) {
        ASSERT_EQ(schema.outsideBuild, "");
        schema.outsideBuild = sha256OfText("as first built");
    }
    folder.write("study.toml", "");
    const auto open = [&] {
        return SweepFolder(out(), loadExperiment(folder.path() / "study.toml", outside).experiment);
    };
    const auto buildAgain = [&](std::string_view name) {
        std::ranges::find(outside, name, &BehaviourSchema::name)->outsideBuild
            = sha256OfText("again");
    };
    open();
    buildAgain("vicsek");
    EXPECT_TRUE(open().canGoOn());
    buildAgain("standard");
    EXPECT_THAT(refusalOf(open), HasSubstr("another build of the plugin \"standard\""));

    outside = schemas();
    EXPECT_THAT(refusalOf(open), HasSubstr("another build")) << "The shipped one took its place.";
    remove_all(out());
    open();
    buildAgain("standard");
    EXPECT_THAT(refusalOf(open), HasSubstr("another build")) << "It took the shipped one's place.";
}

TEST_F(SweepTest, IsNotSavedOverTheFilesOfItsResults)
{
    conduct(noises);
    EXPECT_TRUE(belongsToResults(out() / "scenario.toml"));
    EXPECT_FALSE(belongsToResults(folder.path() / "scenario.toml"));
    EXPECT_THAT(refusalOf([&] { saveExperiment(experimentOf(""), out() / "sweep.toml"); }),
                HasSubstr("belongs to the results"));
}

TEST_F(SweepTest, KeepsItsOwnCopyOfAPicture)
{
    copy_file(installationFolder() / "share/volery/examples/physarum-picture.png",
              folder.path() / "food.png");
    folder.write("hall.toml", "behaviour = \"physarum\"\nsteps = 3\nworld.size = [40, 40]\n");
    conduct("vary.picture = [\"\", \"food.png\"]");
    const std::string runs = folder.read("out/runs.csv");
    const std::string journal = folder.read("out/journal.tsv");

    remove(folder.path() / "food.png");
    folder.write("out/journal.tsv", journal.substr(0, journal.find('\n') + 1));
    const std::filesystem::path moved = folder.path() / "moved";
    rename(out(), moved);
    SweepFolder results(moved, loadExperiment(moved / "sweep.toml", schemas()).experiment);
    EXPECT_EQ(runSweep(results, Catalogue::installed()).progress.counts, (RunCounts{2, 0, 0}));
    EXPECT_EQ(folder.read("moved/runs.csv"), runs);
}

TEST_F(SweepTest, ChartsMeansInOrderOfTheirValues)
{
    conduct(noises);
    const auto results = resultsIn(out());
    const SweepChart chart = chartOf(*results, ChartChoice::usualFor(results->experiment()));
    ASSERT_EQ(chart.points.size(), 3);
    const SweepChart::Point& last = chart.points[2];
    EXPECT_EQ(last.x, 20);
    double sum = 0;
    for (const int run : {0, 1, 2})
        sum += results->folder().journal().find(run).value().readings[0].value();
    EXPECT_NEAR(last.estimate.mean.value(), sum / 3, 1e-12);
    const Diagram::Curve& means = chart.diagram.curves.at(1);
    EXPECT_EQ(means.points.back(), (Diagram::Point{20, last.estimate.mean.value()}));
    EXPECT_EQ(means.errors.back(), last.estimate.margin.value());
    EXPECT_EQ(chart.diagram.method, "Mean of 3 runs, with its 95% interval");

    const auto distance
        = [&](const SweepChart::Replicate& dot) { return std::abs(dot.value - sum / 3); };
    EXPECT_EQ(results->typicalRun(last.combination, 0),
              std::ranges::min(last.replicates, {}, distance).run);
}

TEST_F(SweepTest, MapsTwoVariablesAndHoldsAThird)
{
    conduct("steps = 0\nmeasure = [\"population\"]\nderive.group.all.count = \"100 * c + 10 * b + "
            "a\"\n[vary]\n"
            "let.c = [1, 2]\nlet.b = [1, 2, 3, 4, 5]\nlet.a = [1, 2, 3, 4, 5, 6]");
    const auto results = resultsIn(out());
    ChartChoice choice = ChartChoice::usualFor(results->experiment());
    choice.levels[0] = 1;
    const SweepChart chart = chartOf(*results, choice);
    EXPECT_EQ(chart.diagram.map.value().columns, 6);
    EXPECT_EQ(chart.diagram.map.value().values.at(2 * 6 + 4), 235);
    EXPECT_EQ(chart.diagram.note, "C = 2");
    ASSERT_EQ(chart.points.size(), 30);
    for (const SweepChart::Point& cell : chart.points)
        EXPECT_EQ(cell.estimate.mean, 200 + 10 * (cell.row + 1) + cell.x + 1);
}

} // namespace
} // namespace volery
