#include "../scenario/scratch_folder.h"
#include "volery/base/spelling.h"
#include "volery/io/csv.h"
#include "volery/io/data_files.h"
#include "volery/run/run_to_end.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/file.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

class Csv : public testing::Test {
protected:
    /// The table of these metrics, or without any, the trajectory.
    std::string written(std::string_view toml, const std::vector<std::string>& metrics = {})
    {
        const Catalogue& catalogue = Catalogue::installed();
        Runner runner(parseScenario(toml, "test.toml", catalogue.schemas()).scenario, catalogue,
                      metrics, 2);
        const ScratchFolder folder;
        Outputs outputs({});
        DataFiles files(outputs, catalogue.schemas());
        if (metrics.empty())
            files.addTrajectory(folder / "out.csv");
        else
            files.addMetrics(folder / "out.csv", metrics);
        runToEnd(runner, {}, std::array<Recorder*, 1>{&files});
        files.close(runner.setUp(), runner.state());
        outputs.commit();
        last = runner.simulation().snapshot();
        return folder.read("out.csv");
    }

    Snapshot last;
};

TEST_F(Csv, TextStaysText)
{
    EXPECT_EQ(csvCell("plain-é"), "plain-é");
    EXPECT_EQ(csvCell("a,\"b\""), "\"a,\"\"b\"\"\"");
    for (const std::string formula : {"=1+1", "+a", "-a", "@a", " =a"})
        EXPECT_EQ(csvCell(formula), "\"'" + formula + '"');
}

TEST_F(Csv, NumbersAreShortAndCountsWhole)
{
    std::string row;
    for (const double number : {0.0, 0.1, 100000.0, -2.5e-9, 1e300})
        appendNumber(row += ' ', number);
    EXPECT_EQ(row, " 0 0.1 100000 -2.5e-09 1e+300");
}

TEST_F(Csv, MetricsAreFollowedByEveryValueThatIsEverRamped)
{
    EXPECT_EQ(written(R"(steps = 4
dt = 0.5
group = [{ name = "=a", count = 0 }]
marker = [{ name = "m", position = [0, 0] }]
ramp = [{ parameter = "noise", points = [[0, 0], [4, 8]] },
        { parameter = "marker.m.radius", points = [[0, 1], [4, 5]] }]
event = [{ step = 0, set = { "marker.m.name" = "n" } },
         { step = 1, insert.ramp = { parameter = "cohesion", points = [[0, 1]] } },
         { step = 2, set = { noise = 0.25 } },
         { step = 3, remove.marker = "n" }])",
                      {"=a.population", "speed"}),
              "step,time,\"'=a.population\",speed,parameters.standard.noise,marker.m.radius,"
              "parameters.standard.cohesion\n"
              "0,0,0,,0,1,0.005\n"
              "1,0.5,0,,2,2,0.005\n"
              "2,1,0,,4,3,1\n"
              "3,1.5,0,,0.25,4,1\n"
              "4,2,0,,0.25,,1\n");
}

TEST_F(Csv, ATrajectoryGoesByStepThenId)
{
    EXPECT_EQ(written(R"(steps = 1
group = [{ name = "a, b", agents = [[900, 700, 2, 0]] }, { name = "c", agents = [[0.5, 9, 0, -2]] }])"),
              "step,time,id,group,x,y,vx,vy\n"
              "0,0,0,\"a, b\",900,700,2,0\n"
              "0,0,1,c,0.5,9,0,-2\n"
              "1,1,0,\"a, b\",902,700,2,0\n"
              "1,1,1,c,0.5,7,0,-2\n");
}

TEST_F(Csv, ATrajectoryHasZIfTheWorldEverDoes)
{
    EXPECT_THAT(written(R"(steps = 1
group = [{ agents = [[1, 2, 3, 0]] }]
event = [{ step = 0, set = { "world.size" = [9, 9, 9] } }])"),
                testing::StartsWith("step,time,id,group,x,y,z,vx,vy,vz\n0,0,0,all,1,2,0,3,0,0\n"));
}

TEST_F(Csv, ALargeFlockFarOutReadsBackExactly)
{
    const std::string text = written(R"(steps = 0
world = { size = [9, 9, 9], edges = "open" }
group = [{ count = 70000, region = { shape = "circle", centre = [1e9, 0, 5], radius = 900 } }])");
    const std::vector<std::string_view> lines = split(trimmed(text), '\n');
    ASSERT_EQ(lines.size(), 70001);
    for (int row = 0; row < last->agents.count; ++row) {
        const std::vector<std::string_view> cells = split(lines[last->agents.id[row] + 1], ',');
        for (int axis = 0; axis < 3; ++axis) {
            ASSERT_EQ(parseValue(cells.at(4 + axis)), Value{last->position(row)[axis]});
            ASSERT_EQ(parseValue(cells.at(7 + axis)),
                      Value{widened(last->agents.velocity[row])[axis]});
        }
    }
}

} // namespace
} // namespace volery
