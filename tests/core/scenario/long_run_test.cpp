#include "fixtures.h"
#include "scratch_folder.h"
#include "volery/base/progress.h"
#include "volery/scenario/long_toml.h"
#include "volery/scenario/ranges.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

using testing::StartsWith;

/// Few and long events, which are quicker to read than many short ones.
Scenario runOfBytes(std::size_t bytes)
{
    constexpr std::size_t each = 10'000;
    Scenario run{.recorded = Provenance{.version = "0.1.0", .engineRevision = 1, .step = 5000}};
    for (std::size_t index = 0; index <= bytes / each; ++index) {
        const Value text{std::string(each, char('a' + index % 26))};
        run.events.push_back(
            {std::int64_t(index), SetValues{{{"description", text}}}, Event::Origin::Editing});
    }
    return run;
}

constexpr std::size_t severalPieces = 3 << 20;

TEST(LongRun, IsSavedAndOpenedBeyondTheLimitOfOtherFiles)
{
    const ScratchFolder folder;
    const Scenario run = runOfBytes(limits::fileBytes);
    saveScenario(run, folder / "run.toml", testSchemas());
    EXPECT_GT(file_size(folder / "run.toml"), limits::fileBytes);
    EXPECT_TRUE(loadScenario(folder / "run.toml", testSchemas()).scenario == run);
}

TEST(LongRun, WritingItCanBeGivenUpWithoutHarm)
{
    const ScratchFolder folder;
    folder.write("run.toml", "seed = 2");
    const Scenario run = runOfBytes(severalPieces);
    std::stop_source stop;
    const ProgressObserver observer(stop.get_token(), [&](std::string_view task, double share) {
        if (task == "Writing the scenario" && share > 0.5)
            stop.request_stop();
    });
    EXPECT_THROW(saveScenario(run, folder / "run.toml", testSchemas()), WorkInterrupted);
    EXPECT_EQ(folder.read("run.toml"), "seed = 2");
    EXPECT_THROW(toToml(run), WorkInterrupted);
}

TEST(LongRun, AFaultLateInItIsNamedByItsLine)
{
    const std::string toml = toToml(runOfBytes(severalPieces));
    const std::string place = "test.toml:" + std::to_string(std::ranges::count(toml, '\n') + 3);
    for (const char* fault : {"set.dt = -1\n", "set.dt = \n"}) {
        EXPECT_THAT(refusalOf([&] { parsed(toml + "[[event]]\nstep = 9999\n" + fault); }),
                    StartsWith(place + ':'));
    }
}

TEST(LongRun, MayHaveOtherTablesAfterItsEventsAndHeadersInItsText)
{
    const std::string toml = toToml(runOfBytes(severalPieces));
    EXPECT_EQ(parsed(toml + "[video]\nfps = 5\n").video.fps, 5);

    std::string headers;
    while (headers.size() < severalPieces)
        headers += "\n[[event]]\n#" + std::string(1000, 'x');
    const Scenario scenario = parsed("description = '''x" + headers + "'''");
    EXPECT_TRUE(scenario.description == 'x' + headers);
    EXPECT_TRUE(scenario.events.empty());
}

TEST(LongRun, ReadingItCanBeInterruptedMidway)
{
    const std::string toml = toToml(runOfBytes(severalPieces));
    std::stop_source stop;
    const ProgressObserver observer(stop.get_token(), [&](std::string_view /*task*/, double share) {
        if (share > 0.2)
            stop.request_stop();
    });
    EXPECT_THROW(parseLongToml(toml, "run.toml"), WorkInterrupted);
}

} // namespace
} // namespace volery
