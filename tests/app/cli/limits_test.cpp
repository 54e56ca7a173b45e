#include "cli_fixture.h"

#include <fmt/core.h>
#include <sys/resource.h>

namespace volery {
namespace {

using testing::HasSubstr;

std::string repeated(std::string_view text, std::size_t times)
{
    std::string all;
    all.reserve(text.size() * times);
    for (std::size_t time = 0; time < times; ++time)
        all += text;
    return all;
}

/// The program has 2 GB of address space.
class Limits : public Cli {
protected:
    void SetUp() override
    {
#ifdef __SANITIZE_ADDRESS__
        GTEST_SKIP() << "AddressSanitizer needs terabytes of address space.";
#endif
        process.setChildProcessModifier([] {
            const rlimit cap{2'000'000'000, 2'000'000'000};
            setrlimit(RLIMIT_AS, &cap);
        });
    }

    void expectRefused(const QStringList& arguments, const std::string& limit)
    {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2) << outcome.err.substr(0, 500);
        EXPECT_THAT(outcome.err.substr(0, 500), HasSubstr(limit));
    }

    void expectScenarioRefused(const std::string& toml, const std::string& limit)
    {
        folder.write("big.toml", toml);
        expectRefused({"run", "big.toml", "--steps", "1", "--threads", "1"}, limit);
    }
};

TEST_F(Limits, OfAFilesSize)
{
    expectScenarioRefused(repeated("# padding\n", 3'400'000), "32 MB");
    expectRefused({"sweep", "big.toml", "-o", "out"}, "32 MB");
}

TEST_F(Limits, OfNesting)
{
    expectScenarioRefused("a = " + repeated("[", 1'000'000), "64");
    expectScenarioRefused("a = " + repeated("{b = ", 1'000'000), "64");
    expectScenarioRefused(repeated("a.", 1'000'000) + "a = 1", "64");
    expectScenarioRefused("[" + repeated("a.", 1'000'000) + "a]", "64");
}

TEST_F(Limits, OfAnImportedFile)
{
    for (const char* start : {"POLYGON ((", "<svg>", "\x89PNG"}) {
        folder.write("plan", start);
        resize_file(folder.path() / "plan", (std::size_t(256) << 20) + 1);
        expectRefused({"import", "plan", "-o", "plan.toml"}, "256 MB");
    }
}

TEST_F(Limits, OfAgents)
{
    expectScenarioRefused("group = [{ count = 100000001 }]", "100000000");
    expectScenarioRefused("group = [{ name = 'a', count = 6e7 }, { name = 'b', count = 6e7 }]",
                          "100 million");
    expectScenarioRefused("group = [{ count = 3e7 }]", "GB is available");
}

TEST_F(Limits, OfWallVertices)
{
    std::string points;
    std::string pairs;
    for (int index = 0; index <= 1'000'000; ++index) {
        points += fmt::format("[{},{}],", index, index % 2);
        pairs += fmt::format("{} {},", index, index % 2);
    }
    expectScenarioRefused("wall = [{ shape = 'line', points = [" + points + "] }]", "1000000");
    folder.write("plan.wkt", "LINESTRING (" + pairs + "0 9)");
    expectRefused({"import", "plan.wkt", "-o", "plan.toml"}, "1000000");
    folder.write("plan.svg",
                 "<svg><polyline stroke='black' fill='none' points='" + pairs + "0 9'/></svg>");
    expectRefused({"import", "plan.svg", "-o", "plan.toml"}, "1000000");
}

TEST_F(Limits, OfValuesThatFitInAFile)
{
    expectScenarioRefused("wall = [{ shape = 'line', points = [" + repeated("[0,0],", 5'500'000)
                              + "] }]",
                          "GB is available");
    expectScenarioRefused("title = [" + repeated("0,", 16'500'000) + "]", "GB is available");
}

TEST_F(Limits, OfATrailOrPicture)
{
    const std::string mould = "behaviour = 'physarum'\nparameters.physarum.cell_size = 1\n";
    expectScenarioRefused(mould + "world.size = [16385, 10]", "16384");
    expectScenarioRefused(mould + "world.size = [16384, 16384]", "GB is available");
    folder.write("wide.pgm", "P5 16385 1 255\n" + std::string(16385, '\0'));
    expectScenarioRefused(mould + "parameters.physarum.picture = 'wide.pgm'", "16384");
    expectRefused({"import", "wide.pgm", "-o", "plan.toml"}, "16384");
}

TEST_F(Limits, OfRunsInASweep)
{
    folder.write("many.toml", "replicates = 1e4\nvary.noise = { from = 0, to = 1, count = 1001 }");
    expectRefused({"sweep", "many.toml", "-o", "out"}, "10000000");
}

TEST_F(Limits, OfAVideo)
{
    expectRefused({"run", "classic", "--video", "a.mp4", "--size", "8193x100"}, "8192");
}

TEST_F(Limits, LeaveRoomForTenAgentsInAVastWorld)
{
    folder.write("vast.toml", "world.size = [1e9, 1e9]\ngroup = [{ count = 10 }]");
    const Outcome outcome = run({"run", "vast.toml", "--threads", "1"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("coarse"));
}

} // namespace
} // namespace volery
