#include "cli_fixture.h"
#include "volery/behaviour/behaviour.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/engine/version.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/scenario/file.h"
#include "volery/scenario/vocabulary.h"
#include "volery/sweep/run_executor.h"
#include "volery/sweep/tables.h"

#include <regex>

namespace volery {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// Works on a copy of tests/formats/N.
class StoredFormat : public Cli, public testing::WithParamInterface<int> {
protected:
    void SetUp() override
    {
        copy(fs::path(VOLERY_FORMATS) / std::to_string(GetParam()), folder.path(),
             fs::copy_options::recursive);
    }

    static const Schemas& schemas() { return Catalogue::installed().schemas(); }
    Scenario load(const std::string& name)
    {
        return loadScenario(folder / name, schemas()).scenario;
    }

    /// A later version may write more, but every stored line must come out again, in its order.
    void expectNothingLost(const std::string& name)
    {
        saveScenario(load(name), folder / "again.toml", schemas());
        const std::string again = '\n' + folder.read("again.toml");
        std::istringstream stored(folder.read(name));
        std::size_t place = 0;
        int lines = 0;
        for (std::string line; std::getline(stored, line); ++lines) {
            if (line.starts_with("format = "))
                line = "format = " + std::to_string(fileFormat);
            if (line == "block_sight = true") // since format 2 it is the default, which is left out
                EXPECT_TRUE(load("again.toml").wallSettings.blockSight);
            else if (!line.empty() && !line.starts_with('#'))
                place = again.find('\n' + line + '\n', place);
            ASSERT_NE(place, std::string::npos) << line;
        }
        EXPECT_GT(lines, 100);
    }
};

TEST_P(StoredFormat, AScenarioOpensWholeAndRuns)
{
    expectNothingLost("scenario.toml");
    EXPECT_EQ(run({"run", "scenario.toml"}).json()["steps"].toInt(), 30);
}

TEST_P(StoredFormat, ASavedRunOpensWholeAndReplays)
{
    expectNothingLost("run.toml");
    const Provenance recorded = load("run.toml").recorded.value();
    const Outcome outcome = run({"run", "run.toml"});
    EXPECT_EQ(outcome.json()["behaviour"].toString(), "physarum") << outcome.err;
    if (recorded.engineRevision == engineRevision)
        EXPECT_EQ(outcome.json()["hash"].toString().toStdString(), recorded.hash);
    else
        EXPECT_THAT(outcome.err, HasSubstr("the replay may differ"));
}

TEST_P(StoredFormat, ACheckpointHoldsItsStateAndGoesOn)
{
    const Scenario saved = load("run.toml");
    const Checkpoint checkpoint
        = loadCheckpoint(folder / "checkpoint.h5", Catalogue::installed()).checkpoint;
    EXPECT_EQ(hashOf(checkpoint.state), saved.recorded.value().hash);
    EXPECT_EQ(checkpoint.run.events, saved.events);
    const std::string resumed = hashOfRun({"--resume", "checkpoint.h5", "--steps", "45"});
    if (saved.recorded->engineRevision == engineRevision) {
        EXPECT_EQ(resumed, hashOfRun({"run.toml", "--steps", "45"}));
    }
}

TEST_P(StoredFormat, ASweepsFolderGivesItsTablesAndRunsAgain)
{
    const std::string runs = folder.read("sweep/runs.csv");
    std::string summary = folder.read("sweep/summary.csv");
    remove(folder / "sweep/runs.csv");
    remove(folder / "sweep/summary.csv");
    SweepFolder results(folder / "sweep", schemas());
    results.catchUp();
    writeTables(results);
    EXPECT_EQ(folder.read("sweep/runs.csv"), runs);
    if (GetParam() == 1) {
        // It had no median, and gave the mean stop time of the runs that had not timed out.
        summary = std::regex_replace(summary, std::regex("[0-9.]+(,,,0,2,2,2,1\n)"), "$1");
        summary = std::regex_replace(summary, std::regex("\n"), ",\n");
        summary.insert(summary.find('\n'), "stop_time_median");
    }
    EXPECT_EQ(folder.read("sweep/summary.csv"), summary);

    const RunReport again
        = RunExecutor{results.experiment(), Catalogue::installed()}.perform(9).value();
    EXPECT_NE(again.result.status, RunResult::Status::Failed);
    if (results.canGoOn()) {
        EXPECT_EQ(again.result, results.journal().find(9));
        EXPECT_THAT(run({"sweep", "sweep", "-o", "sweep"}).out, HasSubstr("\"made\":0"));
    }
}

// A checkpoint opens only if these are as it stored them, so a change needs a migration.
TEST(StoredFormats, TheShippedBehavioursKeepTheirColumnsAndFields)
{
    std::vector<std::string> stored;
    for (const char* name :
         {"standard", "directed", "collective-memory", "physarum", "leadership", "vicsek"}) {
        const Declaration& declaration = Catalogue::installed().find(name)->declaration();
        for (const auto& column : declaration.columns)
            stored.push_back(name + (": column " + column.name));
        for (const auto& field : declaration.fields)
            stored.push_back(name + (": field " + field.name));
    }
    EXPECT_THAT(stored,
                testing::ElementsAre("directed: column delay", "collective-memory: column memory_x",
                                     "collective-memory: column memory_y",
                                     "collective-memory: column memory_z",
                                     "physarum: column founder_age", "physarum: field trail"));
}

INSTANTIATE_TEST_SUITE_P(Formats, StoredFormat, testing::Range(1, fileFormat + 1));

} // namespace
} // namespace volery
