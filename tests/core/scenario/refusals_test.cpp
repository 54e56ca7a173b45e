#include "fixtures.h"
#include "scratch_folder.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/ranges.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

struct Fault {
    std::string toml;
    int line;
    std::string cause;
};

void expectRefused(const std::vector<Fault>& faults)
{
    for (const Fault& fault : faults) {
        EXPECT_THAT(refusalOf([&] { parsed(fault.toml); }),
                    AllOf(StartsWith("test.toml:" + std::to_string(fault.line) + ": "),
                          HasSubstr(fault.cause)))
            << fault.toml.substr(0, 300);
    }
}

std::string repeated(const std::string& text, int times)
{
    std::string result;
    for (int time = 0; time < times; ++time)
        result += text;
    return result;
}

TEST(Refusals, BrokenToml)
{
    expectRefused({
        {"seed = 1\ndt = 0,5", 2, "not valid TOML"},
        {"[world]\nedges = wrap", 2, "\n    edges = wrap"},
        {"[world]\nedges = reflect", 2, "Text needs straight quotes"},
        {"title = 'open\n", 1, "not valid TOML"},
        {"\ntitle = '\xE9'", 2, "utf-8"},
        {"seed = 1\n\nSeed = 2", 3, "\"Seed\" is given twice: see \"seed\" on line 1"},
        {"title = 2026-01-02", 1, "title: no key takes a date"},
    });
}

TEST(Refusals, UnknownNames)
{
    expectRefused({
        {"\nsede = 1", 2, "unknown key \"sede\". Did you mean \"seed\"? Allowed: title,"},
        {"[wrold]\nsize = [1, 1]", 1, "Did you mean \"world\"?"},
        {"[[groups]]", 1, "Did you mean \"group\"?"},
        {"[world]\nedges = 'warp'", 2,
         "Did you mean \"wrap\"? Allowed: wrap, reflect, remove or open."},
        {"behaviour = 'standrd'", 1, "unknown behaviour \"standrd\". Did you mean \"standard\"?"},
        {"[parameters.standard]\ncohesoin = 1", 2, "Did you mean \"cohesion\"?"},
        {"[parameters]\ncohesion = 1", 2, "such as parameters.standard"},
        {"[[wall]]\nshape = 'circle'\ncentre = [0, 0]\nraduis = 1", 4, "Did you mean \"radius\"?"},
        {"[[wall]]\nshape = 'line'\npoints = [[0, 0], [1, 1]]\ncentre = [1, 1]", 4, "unknown key"},
        {"[[marker]]\nposition = [0, 0]\ngroup = 'al'", 3,
         "unknown group \"al\". Did you mean \"all\"?"},
        {"shiny = true\nformat = 3", 2, "format 3, from a newer Volery"},
    });
}

TEST(Refusals, WrongTypesAndRanges)
{
    expectRefused({
        {"format = 0", 1, "format: must be a whole number from 1 to 2, not 0."},
        {"dt = 0", 1, "dt: must be a number from 1e-09 to 1e+06, not 0."},
        {"dt = nan", 1, "not nan."},
        {"dt = '1'", 1, "not \"1\"."},
        {"seed = 9007199254740992", 1, "a whole number from 0 to 9007199254740991"},
        {"steps = 1.5", 1, "a whole number"},
        {"world = 3", 1, "world: must be a table, not 3."},
        {"[world]\nsize = [1]", 2, "[x, y] or [x, y, z], not [1]."},
        {"[world]\nsize = [1, inf]", 2, "world.size.y: must be a number from 1e-06 to 1e+12"},
        {"[walls]\nenabled = 'yes'", 2, "true or false"},
        {"[group]\ncount = 3", 1, "write [[group]]"},
        {"[[group]]\n[[group]]\ncount = -1", 3, "group.1.count: must be a whole number"},
        {"[[group]]\ncolour = 'red'", 2, "a colour such as"},
        {"[[group]]\nagents = [\n[1, 1, 0, 0],\n[1, 1, 0],\n]", 4,
         "agents.1: must be [x, y, vx, vy]"},
        {"[[group]]\nagents = [[1, 1, 2e6, 0]]", 2, "agents.0.vx: must be a number from -1e+06"},
        {"world.size = [9, 9, 9]\n[[marker]]\nposition = [1, 1]", 3, "three numbers"},
        {"[[marker]]\nposition = [1, 1]\nstrength = -1", 3, "strength: must be a number from 0"},
        {"[parameters.trail-maker]\nsensors = 2.5", 2, "a whole number from 1 to 9, not 2.5"},
        {"[parameters.elsewhere]\nx = [nan]", 2, "must be a finite number"},
        {"[[plot]]\ny = []", 2, "at least one metric"},
    });
}

TEST(Refusals, ValuesThatDoNotFitTogether)
{
    expectRefused({
        {"[parameters.standard]\nmin_speed = 5", 2, "min_speed (5) may not be above max_speed (3)"},
        {"[[group]]\ncount = 1\nparameters.standard.max_speed = 0.5", 3, "min_speed (1) may not"},
        {"[[group]]\nparameters.trail-maker.decay = 0", 2, "describes the whole world"},
        {"behaviour = 'trail-maker'\nworld.size = [1, 1, 1]", 1, "does not run in 3D"},
        {"[world]\ncapacity = 399", 2, "at least the groups' total of 400 agents, not 399"},
        {"[[group]]\ncount = 3\nagents = [[0, 0, 0, 0]]", 2, "Give one or the other"},
        {"[[group]]\nagents = [\n[1200, 0, 0, 0],\n[0, 801, 0, 0]]", 4, "y must be from 0 to 800"},
        {"[[group]]\nregion = { shape = 'circle', centre = [1, 1, 1], radius = 1 }", 2, "a ball"},
        {"[[zone]]\nrate = 1\nshape = 'circle'\ncentre = [0, 0]\nradius = 1", 2, "\"source\""},
    });
}

TEST(Refusals, NamesAndShapes)
{
    expectRefused({
        {"[[group]]\nname = 'a.b'", 2, "without dots"},
        {"[[group]]\nname = '12'", 2, "more than digits"},
        {"[[group]]\nname = \"a\\nb\"", 2, "control characters"},
        {"[[group]]\nname = 'été'\n[[group]]\nname = 'Été'", 4, "another group is called \"été\""},
        {"[[group]]\n[[group]]\nid = 0", 3, "another group has the id 0"},
        {"\n[[wall]]\npoints = []", 2, "wall.0.shape: is missing. Allowed: rectangle,"},
        {"\n[[wall]]\nshape = 'circle'\ncentre = [0, 0]", 2, "wall.0.radius: is missing"},
        {"[[wall]]\nshape = 'polygon'\npoints = [[0, 0], [1, 1], [1, 0], [0, 1]]", 1,
         "crosses itself"},
        {"[[wall]]\nshape = 'doorway'\npoints = [[0, 0], [1, 0]]\nwidth = 2", 1, "wider than"},
    });
}

TEST(Refusals, Ramps)
{
    const std::string harmless = "[[ramp]]\nparameter = 'cohesion'\npoints = [[0, 0], [50, 1]]\n";
    expectRefused({
        {"[[ramp]]\nparameter = 'cohesio'\npoints = [[0, 1]]", 2, "Did you mean \"cohesion\"?"},
        {"[[ramp]]\nparameter = 'world.edges'\npoints = [[0, 1]]", 2, "a single number"},
        {"[[ramp]]\nparameter = 'dt'\npoints = [[5, 1], [5, 2]]", 3, "steps must rise"},
        {"[[ramp]]\nparameter = 'dt'\npoints = [[0, 1], [9, -1]]", 3, "dt: must be a number from"},
        {harmless + harmless, 5, "ramp.0 already drives parameters.standard.cohesion"},
        {harmless + "[[ramp]]\nparameter = 'max_speed'\npoints = [[0, 3], [100, 0.5], [101, 3]]", 6,
         "may not be above max_speed"},
        {"parameters.standard.min_speed = 2\n" + harmless
             + "[[ramp]]\nparameter = 'max_speed'\npoints = [[0, 3], [100, 1]]",
         7, "ramp.1.points: at step 99,"},
        // Both ends of this corner's way are fine.
        {"[[wall]]\nshape = 'polygon'\npoints = [[0, 0], [10, 0], [5, 5]]\n"
         "[[ramp]]\nparameter = 'wall.0.points.2.y'\npoints = [[0, 5], [10, -5]]",
         6, "at step 5, wall.0: the polygon"},
    });
}

TEST(Refusals, Events)
{
    const std::string at5 = "[[event]]\nstep = 5\n";
    expectRefused({
        {"\n[[event]]\nset.dt = 1", 2, "event.step: is missing"},
        {at5, 1, "needs one of set, insert, remove, release or restart"},
        {at5 + "sett.dt = 1", 3, "Did you mean \"set\"?"},
        {at5 + "set.dt = 1\nrestart = true", 4, "one change"},
        {at5 + "set = { 'world.edge' = 'open' }", 3, "Did you mean \"edges\"?"},
        {at5 + "[event.set]\ndt = 1\ncohesion = -1\nseed = 2", 5,
         "at step 5, parameters.standard.cohesion"},
        {at5 + "set.sensors = 4\n[[event]]\nstep = 6\nset.behaviour = 'trail-maker'", 3,
         "unknown key"},
        {at5 + "remove.wall = 'door'", 3, "unknown wall \"door\". There are none."},
        {at5 + "remove.group = 'all'", 3, "the last group"},
        {at5 + "insert.group = { id = 0 }", 3, "another group has the id 0"},
        {at5 + "insert.ramp = { parameter = 'dt', points = [[9, 0]] }", 1, "at step 6, dt: must"},
        {at5
             + "set.max_speed = 1.5\n[[ramp]]\nparameter = 'min_speed'\npoints = [[0, 1], [100, "
               "2]]",
         6, "may not be above max_speed (1.5)"},
    });
}

TEST(Refusals, Limits)
{
    expectRefused({
        {"\n" + repeated("a.", 100'000) + "a = 1", 2, "at most 64 deep"},
        {"[" + repeated("'a' . ", 100'000) + "a]", 1, "at most 64 deep"},
        {"a = " + repeated("[", 100'000), 1, "at most 64 deep"},
        {"[" + repeated("a.", 40) + "a]\n" + repeated("b.", 40) + "b = 1", 2, "at most 64 deep"},
        {"[[group]]\ncount = 100_000_001", 2, "from 0 to 100000000"},
        {"[[group]]\ncount = 6e7\n[[group]]\ncount = 6e7", 4, "the limit of 100 million"},
    });
    const std::string clutter = repeated(".[{", 100);
    EXPECT_EQ(parsed("# " + clutter + "\ntitle = \"\"\"\\\"\n" + clutter + "\"\"\"\"").title,
              "\"\n" + clutter + '"');

    Scenario scenario;
    scenario.walls.push_back({.shape = Line{std::vector<Vec2>(limits::wallVertices + 1)}});
    EXPECT_THAT(refusalOf([&] { validate(scenario, testSchemas()); }),
                HasSubstr("1000001 vertices, above the limit of 1000000"));
}

TEST(Refusals, FilesThatCannotBeRead)
{
    const ScratchFolder folder;
    const auto refusalOfFile = [](const std::filesystem::path& file) {
        return refusalOf([&] { loadScenario(file, testSchemas()); });
    };
    EXPECT_THAT(refusalOfFile(folder / "none.toml"), HasSubstr("none.toml: No such file"));
    EXPECT_THAT(refusalOfFile(folder.path()), HasSubstr("Is a directory"));
    EXPECT_THAT(refusalOfFile("/dev/zero"), HasSubstr("larger than the limit of 32 MB"));
}

TEST(Refusals, ScenariosMadeInCodeMeetTheSameRules)
{
    const auto refusalAfter = [](const std::function<void(Scenario&)>& spoil) {
        Scenario scenario = parsed(richToml);
        spoil(scenario);
        return refusalOf([&] { validate(scenario, testSchemas()); });
    };
    EXPECT_EQ(refusalAfter([](Scenario&) {}), "accepted");
    EXPECT_THAT(refusalAfter([](Scenario& s) { s.dt = -1; }), StartsWith("dt: must"));
    EXPECT_THAT(refusalAfter([](Scenario& s) { s.world.size[0] = 0; }), StartsWith("world.size.x"));
    EXPECT_THAT(refusalAfter([](Scenario& s) { s.markers[0].group = 7; }),
                HasSubstr("unknown group"));
    EXPECT_THAT(refusalAfter([](Scenario& s) { s.ramps[0].points.clear(); }),
                HasSubstr("at least one"));
    EXPECT_THAT(refusalAfter([](Scenario& s) { s.events[1].step = 1; }), HasSubstr("in order"));
    EXPECT_THAT(refusalAfter([](Scenario& s) { s.parameters["standard"]["falloff"] = {1.0}; }),
                StartsWith("parameters.standard.falloff: must be one of"));
}

} // namespace
} // namespace volery
