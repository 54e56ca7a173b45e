#include "cli_fixture.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/scenario/file.h"

namespace volery {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr auto plan = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 30">
  <g id="Walls"><rect id="west" x="5" y="5" width="1" height="20"/>
                <rect id="east" x="44" y="5" width="1" height="10"/></g>
  <g id="Zones"><rect id="start" x="10" y="10" width="4" height="4" fill="#0f0"/></g>
  <text id="caption">Hall</text>
</svg>)";

class Import : public Cli {
protected:
    void SetUp() override { folder.write("plan.svg", plan); }

    Scenario written(const std::string& name)
    {
        return loadScenario(folder / name, Catalogue::installed().schemas()).scenario;
    }

    void expectRefused(const QStringList& arguments, const std::string& reason)
    {
        const std::set<std::string> before = folder.names();
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(reason));
        EXPECT_EQ(folder.names(), before);
    }
};

TEST_F(Import, WritesAScenarioThatRuns)
{
    const Outcome outcome = run({"import", "plan.svg", "-o", "plan.toml", "--select", "walls"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("Skipped text: caption."), HasSubstr("--fit"),
                                   HasSubstr("2 walls in a world of 40 by 20")));
    const Scenario scenario = written("plan.toml");
    EXPECT_TRUE((scenario.world == World{{40, 20, 0}, Edges::Reflect}));
    EXPECT_TRUE((scenario.walls.at(1) == Wall{1, "east", Rectangle{{39.5, 15}, {1, 10}}}));
    hashOfRun({"plan.toml", "--steps", "5"});
}

TEST_F(Import, RescalesAndSelectsSeveral)
{
    EXPECT_EQ(run({"import", "plan.svg", "-o", "a.toml", "--fit", "1200x800", "--select", "west",
                   "--select", "east"})
                  .status,
              0);
    EXPECT_TRUE((written("a.toml").world.size == Vec3{1200, 600, 0}));
    EXPECT_EQ(written("a.toml").walls.size(), 2U);
    EXPECT_TRUE(written("a.toml").parameters.empty());
    EXPECT_THAT(
        run({"import", "plan.svg", "-o", "a.toml", "--scale", "2.5"}).err,
        AllOf(HasSubstr("3 walls in a world of 100 by 50"), HasSubstr("layers Walls and Zones")));
}

TEST_F(Import, ListsNames)
{
    const Outcome outcome = run({"import", "plan.svg", "--list"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, AllOf(testing::ContainsRegex("^Walls +2 shapes\n  west "),
                                   testing::ContainsRegex("\nfill:#00ff00 +1 shape\n")));
}

TEST_F(Import, PointsToWalkable)
{
    folder.write("hall.wkt", "POLYGON ((0 0, 9 0, 9 9, 1 9, 1 8, 0 8, 0 0))");
    EXPECT_THAT(run({"import", "hall.wkt", "-o", "a.toml"}).err, HasSubstr("add --walkable"));
    EXPECT_EQ(run({"import", "hall.wkt", "-o", "a.toml", "--walkable"}).status, 0);
    EXPECT_TRUE(written("a.toml").walls.at(0).shape
                == Shape(Polygon{{{0, 8}, {1, 8}, {1, 9}, {0, 9}}}));
}

TEST_F(Import, RefusesBadUsageAndWritesNothing)
{
    folder.write("cut.svg", std::string(plan).substr(0, 150));
    expectRefused({"import", "cut.svg", "-o", "a.toml"}, "cut.svg: it is cut short");
    expectRefused({"import", "plan.svg"}, "-o SCENARIO or --list");
    expectRefused({"import", "plan.svg", "-o", "./plan.svg"}, "would overwrite the input");
    expectRefused({"import", "plan.svg", "-o", "absent/a.toml"}, "absent/a.toml");
    expectRefused({"import", "plan.svg", "-o", "a.toml", "--select", "Wals"},
                  "Did you mean \"Walls\"?");
    expectRefused({"import", "plan.svg", "-o", "a.toml", "--fit", "1200"}, "such as 1200x800");
    expectRefused({"import", "plan.svg", "-o", "a.toml", "--scale", "0"}, "above 0");
    expectRefused({"import", "plan.svg", "-o", "a.toml", "--scale", "2", "--fit", "9x9"},
                  "not both");
    expectRefused({"import", "plan.svg", "-o", "a.toml", "--threshold", "0.3"}, "pictures only");
    expectRefused({"export", "classic", "-o", "a.svg"}, "no walls");
    expectRefused({"export", "doorway", "-o", "a.dxf"}, ".svg or .wkt");
    EXPECT_EQ(folder.read("plan.svg"), plan);
}

TEST_F(Import, TakesBackWhatWasExported)
{
    folder.write("a.toml",
                 "[[wall]]\nname = 'post'\nshape = 'circle'\ncentre = [30.3, 70]\nradius = 9");
    EXPECT_EQ(run({"export", "a.toml", "-o", "a.SVG"}).status, 0);
    EXPECT_EQ(run({"import", "a.SVG", "-o", "b.toml"}).status, 0);
    EXPECT_TRUE(written("b.toml").walls == written("a.toml").walls);
    EXPECT_TRUE(written("b.toml").world.size == written("a.toml").world.size);
    EXPECT_EQ(run({"export", "a.toml", "-o", "a.wkt"}).status, 0);
    EXPECT_THAT(folder.read("a.wkt"), HasSubstr("POLYGON ((21.3 70, "));
}

} // namespace
} // namespace volery
