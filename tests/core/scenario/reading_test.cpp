#include "fixtures.h"
#include "scratch_folder.h"
#include "volery/scenario/palette.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> warningsOf(std::string_view toml)
{
    return parseScenario(toml, "test.toml", testSchemas()).warnings;
}

TEST(Reading, AnEmptyFileIsTheDefaultFlock)
{
    EXPECT_EQ(parsed(""), Scenario{});
    EXPECT_EQ(parsed("[world]\n[parameters.standard]\n[[group]]"), Scenario{});
}

TEST(Reading, PutsEachValueInItsPlace)
{
    const Scenario scenario = parsed(richToml);
    EXPECT_EQ(scenario.title, "Two \"rooms\"");
    EXPECT_EQ(scenario.seed, 9007199254740991U);
    EXPECT_EQ(scenario.dt, 0.1);
    EXPECT_EQ(scenario.world, (World{{600, 400, 0}, Edges::Reflect}));
    EXPECT_EQ(scenario.capacity, 5000);
    EXPECT_EQ(scenario.wallSettings, (WallSettings{.contact = Contact::Slide}));
    EXPECT_EQ(scenario.linkDistance, 60);
    EXPECT_EQ(scenario.view, (ViewSettings{.colourBy = ColourBy::Heading, .centre = Vec3{10, 20}}));
    EXPECT_EQ(scenario.groups.at(0).region, Shape(Circle{{200, 300}, 80}));
    EXPECT_EQ(scenario.groups.at(1).count, 0);
    EXPECT_EQ(scenario.groups.at(1).agents.at(1), (GivenAgent{{215, 310.5, 0}, {1, -0.25, 0}}));
    EXPECT_EQ(scenario.walls.at(0),
              (Wall{0, "door", Doorway{{Vec2{300, 0}, Vec2{300, 400}}, 10, 80, 0.5}}));
    EXPECT_EQ(scenario.walls.at(1).id, 3);
    EXPECT_EQ(scenario.markers.at(0),
              (Marker{0, "hawk", MarkerKind::Predator, {500, 200, 0}, 120, 0.5, 1}));
    EXPECT_EQ(scenario.zones.at(0),
              (Zone{0, "out", ZoneKind::Exit, Rectangle{{550, 200}, {60, 200}}}));
    EXPECT_EQ(scenario.plots.at(0),
              (Plot{.x = "parameters.standard.cohesion", .y = {"spread", "milling"}}));
    EXPECT_THAT(scenario.events,
                ElementsAre(Event{500, SetValues{{{"walls.enabled", {false}}}}},
                            Event{600, InsertItems{{Wall{4, "post", Circle{{5, 5}, 2}}}}},
                            Event{600, ReleaseAgents{1, 10}},
                            Event{700, RemoveItems{{{ItemKind::Wall, 4}}}},
                            Event{800, RemoveAgents{{3, 4}}}, Event{900, Restart{}}));
}

TEST(Reading, TakesFilesAsPeopleTypeThem)
{
    const Scenario plain = parsed(R"(behaviour = "trail-maker"
steps = 1000
view = { colour_by = "speed" }
parameters.standard = { neighbour_radius = 3.0, falloff = "inverse-square" }
parameters.trail-maker = { sensors = 5 }
group = [{ name = "a", colour = "#aabbcc" }, { name = "b" }, { name = "c" }]
wall = [{ shape = "circle", centre = [1, 2], radius = 3 }])");
    EXPECT_EQ(
        parsed("\xEF\xBB\xBF"
               "Behavior = 'Trail_Maker'\r\nSTEPS = 1e3\r\n"
               "[View]\r\ncolor-by = 'SPEED'\r\n"
               "[parameters.Standard]\r\nNeighbor-Radius = 3\r\nfalloff = 'Inverse_Square'\r\n"
               "[Parameters.trail_maker]\r\nsensors = 5.0\r\n"
               "[[group]]\r\nname = 'a'\r\ncolor = '#ABC'\r\n"
               "[[Group]]\r\nname = 'b'\r\n[[group]]\r\nname = 'c'\r\n"
               "[[wall]]\r\nradius = 3\r\ncenter = [1.0, 2]\r\nShape = 'Circle'"),
        plain);
}

TEST(Reading, TakesUtf16)
{
    const ScratchFolder folder;
    std::string bytes = "\xFF\xFE";
    for (const char letter : std::string_view("title = 'caf\xE9'\r\n"))
        bytes += {letter, '\0'};
    EXPECT_EQ(loadScenario(folder.write("a.toml", bytes), testSchemas()).scenario.title, "café");
}

TEST(Reading, FillsInNamesCountsColoursAndMarkerSizes)
{
    const Scenario scenario = parsed(R"(group = [{}, { name = "Group_0", count = 3 }]
zone = [{ shape = "circle", centre = [0, 0], radius = 1 }]
marker = [{ position = [0, 0] }, { radius = 7, position = [0, 0], kind = "food" }])");
    EXPECT_EQ(scenario.groups.at(0), (Group{.name = "group_1", .count = 400}));
    EXPECT_EQ(colourOf(scenario.groups.at(1)), groupPalette[1]);
    EXPECT_EQ(scenario.zones.at(0).name, "zone_0");
    EXPECT_THAT(scenario.markers, ElementsAre(Marker{0, "", MarkerKind::Attractor, {}, 10, 0.0005},
                                              Marker{1, "", MarkerKind::Food, {}, 7, 10}));
}

TEST(Reading, ThreeNumbersMakeThreeDimensions)
{
    const Scenario scenario = parsed(R"(world.size = [10, 20, 30]
group = [{ region = { shape = "circle", centre = [1, 2, 0], radius = 4 } },
         { agents = [[10, 20, 30, 4, 5, 6]] }])");
    EXPECT_EQ(scenario.world.dimensions(), 3);
    EXPECT_EQ(scenario.groups.at(0).region, Shape(Circle{{1, 2}, 4, 0.0}));
    EXPECT_THAT(scenario.groups.at(1).agents, ElementsAre(GivenAgent{{10, 20, 30}, {4, 5, 6}}));
}

TEST(Reading, DottedAndQuotedKeysSetTheSamePathsInTheOrderWritten)
{
    const Event expected{1, SetValues{{{"walls.enabled", {false}}, {"dt", {2.0}}}}};
    for (const std::string set :
         {"set = { 'walls.enabled' = false, dt = 2 }", "set = { walls.enabled = false, dt = 2 }",
          "[event.set]\nwalls = { enabled = false }\ndt = 2"})
        EXPECT_THAT(parsed("[[event]]\nstep = 1\n" + set).events, ElementsAre(expected)) << set;
}

TEST(Reading, EventsAreSortedAndUseTheNamesOfTheirStep)
{
    const Scenario scenario = parsed(R"(event = [
  { step = 9, release = { group = "late" } },
  { step = 5, set = { behaviour = "trail-maker" } },
  { step = 5, set = { sensors = 4 } },
  { step = 2, insert.group = { name = "late", count = 0 } }])");
    EXPECT_EQ(scenario.events.at(2), (Event{5, setting({"sensors=4"})}));
    EXPECT_EQ(scenario.events.at(3), (Event{9, ReleaseAgents{.group = 1}}));
}

TEST(Reading, RampsAreKeptWithFullPaths)
{
    EXPECT_EQ(
        parsed("[[ramp]]\nparameter = 'Group.All.Cohesion'\npoints = [[0, 1]]").ramps.at(0).path,
        "group.all.parameters.standard.cohesion");
}

TEST(Reading, KeepsTheParametersOfABehaviourThatIsNotInstalled)
{
    const std::string toml = "\n[parameters.standrad]\nOdd-Key = [1, { b = 'x', a = true }]\n";
    EXPECT_THAT(toToml(parsed(toml)), HasSubstr("Odd-Key = [1, { b = \"x\", a = true }]"));
    EXPECT_THAT(
        warningsOf(toml),
        ElementsAre("test.toml:2: parameters.standrad: no behaviour of this name is installed, "
                    "so its parameters are kept but not used. Did you mean \"standard\"?"));
}

TEST(Reading, WarnsOfMarkersThatNoBehaviourOfTheRunHeeds)
{
    const std::string food = "[[marker]]\nkind = 'food'\nposition = [1, 1]\n";
    EXPECT_THAT(warningsOf(food + food),
                ElementsAre("test.toml:1: marker.0: the behaviour \"standard\" does not heed food "
                            "markers."));
    EXPECT_THAT(warningsOf(food + "[[event]]\nstep = 3\nset.behaviour = 'trail-maker'"), IsEmpty());
    EXPECT_THAT(warningsOf(richToml), IsEmpty());
}

TEST(Source, LocatesAPathOrTheNearestAbove)
{
    const Source source = parseScenario(richToml, "rich.toml", testSchemas()).source;
    const auto located = [&](const std::string& path) {
        return std::string(source.locate(InputError("Bad.", path)).what());
    };
    EXPECT_EQ(located("group.herd.region.radius"), "rich.toml:35: Bad.");
    EXPECT_EQ(located("group.herd.lifetime"), "rich.toml:31: Bad.");
    EXPECT_EQ(located("wall.3.holes"), "rich.toml:55: Bad.");
    EXPECT_EQ(located("parameters.trail-maker.exclusive"), "rich.toml:29: Bad.");
    EXPECT_EQ(located("nowhere"), "rich.toml: Bad.");
    EXPECT_EQ(located(""), "rich.toml: Bad.");
}

} // namespace
} // namespace volery
