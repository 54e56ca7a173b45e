#include "fixtures.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/paths.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class Editing : public testing::Test {
protected:
    void apply(const Edit& edit) { applyEdit(scenario, testSchemas(), edit); }
    void set(const std::vector<std::string>& assignments) { apply(setting(assignments)); }
    Value at(std::string_view path) const { return valueAt(scenario, testSchemas(), path); }
    bool rampTo(std::int64_t step) { return applyRamps(scenario, testSchemas(), step); }

    void addRamp(const std::string& path, const std::vector<Ramp::Point>& points,
                 Ramp::Between between = Ramp::Between::Linear)
    {
        apply(InsertItems{{Ramp{scenario.ramps.back().id + 1, path, points, between}}});
    }

    void expectRefused(const Edit& edit, const std::string& cause)
    {
        const Scenario before = scenario;
        EXPECT_THAT(refusalOf([&] { apply(edit); }), HasSubstr(cause));
        EXPECT_EQ(scenario, before);
    }

    Scenario scenario = parsed(richToml);
};

TEST_F(Editing, PathsHaveOneFullSpelling)
{
    for (const auto& [typed, full] : std::map<std::string, std::string>{
             {"Cohesion", "parameters.standard.cohesion"},
             {"neighbor-radius", "parameters.standard.neighbour_radius"},
             {"Parameters.Trail_Maker.decay", "parameters.trail-maker.decay"},
             {"group.0.cohesion", "group.herd.parameters.standard.cohesion"},
             {"GROUP.Herd.region.center.1", "group.herd.region.centre.y"},
             {"group.scouts.agents.1.3", "group.scouts.agents.1.vy"},
             {"wall.0.points.1.X", "wall.door.points.1.x"},
             {"wall.3.holes.0.2", "wall.3.holes.0.2"},
         })
        EXPECT_EQ(fullPath(scenario, testSchemas(), typed), full);
}

TEST_F(Editing, PathsThatNameNothingSayWhy)
{
    for (const auto& [path, cause] : std::map<std::string, std::string>{
             {"", "unknown key"},
             {"decay", "unknown key \"decay\""},
             {"wall", "wall.NAME.KEY"},
             {"wall.door", "Add name, shape"},
             {"wall.dor.width", "Did you mean \"door\"?"},
             {"wall..width", "unknown wall"},
             {"wall.1.width", "Allowed: door or 3."},
             {"wall.door.points.2.x", "Allowed: 0 to 1."},
             {"world.size.z", "Allowed: x or y."},
             {"dt.x", "is a single value"},
             {"group.herd.agents.0", "is not set"},
         })
        EXPECT_THAT(refusalOf([&, &typed = path] { at(typed); }), HasSubstr(cause));
}

TEST_F(Editing, AParameterFallsBackOnTheScenarioThenTheDefault)
{
    EXPECT_EQ(at("group.herd.max_speed"), Value{2.0});
    EXPECT_EQ(at("group.scouts.max_speed"), Value{3.0});
    set({"max_speed=4", "group.herd.max_speed={}"});
    EXPECT_EQ(at("group.herd.max_speed"), Value{4.0});
    EXPECT_THAT(scenario.groups[0].parameters, IsEmpty());
    EXPECT_EQ(at("group.herd.falloff"), Value{"inverse-square"});
    EXPECT_EQ(parameterValue(scenario, nullptr, "standard", testSchemas()[0].parameters[4]), 1);
    EXPECT_EQ(parameterValue(scenario, nullptr, "trail-maker", testSchemas()[1].parameters[3]), 1);
}

TEST_F(Editing, OnlyValuesOfTheStartNeedARestart)
{
    for (const char* path : {"seed", "group.a.region", "group.a.heading"})
        EXPECT_TRUE(needsRestart(path)) << path;
    for (const char* path :
         {"dt", "group.a.agents.0.x", "group.region.count", "group.a.parameters.b.heading"})
        EXPECT_FALSE(needsRestart(path)) << path;
}

TEST_F(Editing, ASetIsAppliedAsAWhole)
{
    set({"min_speed=7", "max_speed=8", "group.herd.max_speed=9"});
    EXPECT_EQ(at("min_speed"), Value{7.0});
    set({"sensors=5", "behaviour=trail-maker"});
    EXPECT_EQ(at("parameters.trail-maker.sensors"), Value{5.0});
    set({"group.herd.name=scouts", "group.scouts.name=herd", "group.herd.count=1"});
    EXPECT_EQ(scenario.groups[0].name, "scouts");
    EXPECT_EQ(scenario.groups[0].count, 1);
}

TEST_F(Editing, ARefusedEditChangesNothing)
{
    expectRefused(setting({"dt=2", "neighbour_radius=1", "cohesion=1", "min_speed=2.5"}), "above");
    expectRefused(setting({"wall.door.name=gate", "world.edges=wrap", "seed=-1"}), "seed");
    expectRefused(setting({"parameters={}", "world={}", "wall.door.width=401"}), "wider");
    expectRefused(setting({"world.size.y=399"}), "outside the world");
    expectRefused(setting({"group.scouts.count=5000"}), "world.capacity");
    expectRefused(setting({"group.scouts.name=Herd"}), "another group");
    expectRefused(setting({"zone.out.name="}), "may not be empty");
    expectRefused(setting({"view.centre={}", "view.centre.x=1"}), "no longer has");
    expectRefused(setting({"wall.3.centre.x=1e12"}), "1e+12");
    expectRefused(InsertItems{{Wall{.id = 3}}}, "another wall has the id 3");
    expectRefused(InsertItems{{Wall{.id = 9, .shape = Line{}}}}, "at least 2 points");
    expectRefused(InsertItems{{Group{.id = 9, .count = 5000}}}, "world.capacity");
    expectRefused(RemoveItems{{{ItemKind::Group, 1}}}, "while marker.hawk refers to it");
    expectRefused(RemoveItems{{{ItemKind::Zone, 1}}}, "unknown zone");
    expectRefused(
        InsertItems{{Wall{.id = 8, .shape = Circle{{}, 1}}, Wall{.id = 9, .shape = Line{}}}},
        "at least 2 points");
    expectRefused(RemoveItems{{{ItemKind::Wall, 0}, {ItemKind::Zone, 1}}}, "unknown zone");
    expectRefused(ReleaseAgents{.group = 5}, "unknown group");
    expectRefused(RemoveAgents{{-1}}, "whole number");
    expectRefused(Restart{Polygon{}}, "at least 3");
}

TEST_F(Editing, AShapeOfAnotherKindNeedsItsMeasurements)
{
    expectRefused(setting({"wall.door.shape=circle", "wall.door.radius=2"}),
                  "wall.door.centre: must");
    expectRefused(setting({"group.scouts.region.shape=rectangle"}), "region.centre: must");
    set({"wall.door.radius=2", "wall.door.centre=[3, 4]", "wall.door.shape=circle"});
    EXPECT_EQ(scenario.walls[0].shape, Shape(Circle{{3, 4}, 2}));
    set({"group.herd.region={ shape = 'line', points = [[0, 0], [1, 1]] }"});
    EXPECT_EQ(scenario.groups[0].region, Shape(Line{{{0, 0}, {1, 1}}}));
}

TEST_F(Editing, AShapeOfPointsMovesByItsCentre)
{
    set({"wall.door.centre.y=250", "wall.3.centre=[145, 45]"});
    EXPECT_EQ(at("wall.door.points"), parseValue("[[300, 50], [300, 450]]"));
    EXPECT_EQ(at("wall.3.holes.0.0"), parseValue("[110, 10]"));
}

TEST_F(Editing, ACountAndAListOfAgentsReplaceEachOther)
{
    EXPECT_EQ(at("group.scouts.count"), Value{2.0});
    set({"group.scouts.count=5", "group.herd.agents=[[1, 1, 0, 0]]"});
    EXPECT_EQ(scenario.groups[1], (Group{.id = 1, .name = "scouts", .count = 5}));
    EXPECT_EQ(scenario.groups[0].count, 0);
}

TEST_F(Editing, InsertingWhatWasRemovedPutsItBack)
{
    const Scenario before = scenario;
    apply(RemoveItems{{{ItemKind::Wall, 0}}});
    EXPECT_EQ(scenario.walls.size(), 1);
    apply(InsertItems{{before.walls[0]}});
    apply(Restart{});
    EXPECT_EQ(scenario, before);
}

TEST_F(Editing, RampsInterpolateHoldAndRound)
{
    addRamp("dt", {{10, 1}, {20, 2}}, Ramp::Between::Hold);
    addRamp("group.herd.count", {{10, 0}, {20, 3}});
    addRamp("marker.hawk.position.x", {{10, 100}, {20, 200}});
    const auto valuesAt = [&](std::int64_t step) {
        rampTo(step);
        return std::tuple(scenario.dt, scenario.groups[0].count, scenario.markers[0].position.x());
    };
    EXPECT_EQ(valuesAt(0), std::tuple(1, 0, 100));
    EXPECT_EQ(valuesAt(15), std::tuple(1, 2, 150));
    EXPECT_EQ(valuesAt(20), std::tuple(2, 3, 200));
    EXPECT_TRUE(rampTo(1000));
    EXPECT_EQ(at("cohesion"), Value{0.02});
    EXPECT_FALSE(rampTo(1001));
}

TEST_F(Editing, ARampOverridesEvenWithTheValueThatWouldBeInherited)
{
    addRamp("group.scouts.max_speed", {{0, 3}});
    rampTo(0);
    set({"max_speed=5"});
    EXPECT_EQ(at("group.scouts.max_speed"), Value{3.0});
}

TEST_F(Editing, RampsThatClashLeaveTheScenarioAsItWas)
{
    addRamp("min_speed", {{0, 1}, {10, 9}});
    const Scenario before = scenario;
    EXPECT_THROW(rampTo(10), InputError);
    EXPECT_EQ(scenario, before);
}

TEST_F(Editing, ARampFollowsItsItemAndEndsWithIt)
{
    addRamp("wall.door.thickness", {{0, 1}});
    addRamp("marker.hawk.position.x", {{0, 1}});
    addRamp("zone.out.angle", {{0, 1}});
    const auto paths = [&] {
        std::string text;
        for (const Ramp& ramp : scenario.ramps)
            text += ramp.path + ' ';
        return text;
    };
    set({"wall.door.name=gate", "Cohesion=1", "marker.hawk.position.y=1"});
    EXPECT_EQ(paths(), "wall.gate.thickness marker.hawk.position.x zone.out.angle ");
    set({"marker.hawk.position=[1, 1]", "ramp.1.parameter=wall.0.width"});
    EXPECT_EQ(paths(), "wall.gate.width zone.out.angle ");
    set({"zone.out={ shape = 'circle', centre = [0, 0], radius = 1 }"});
    EXPECT_EQ(paths(), "wall.gate.width ");
    apply(RemoveItems{{{ItemKind::Wall, 0}}});
    EXPECT_EQ(paths(), "");
}

TEST_F(Editing, TypedValuesNeedNoQuotes)
{
    set({"title=2026", "description = a = b # c", "dt=.5", "walls.block_sight=True",
         "group.herd.colour=#FFF", "world.edges='open'"});
    EXPECT_EQ(scenario.title, "2026");
    EXPECT_EQ(scenario.description, "a = b # c");
    EXPECT_EQ(scenario.dt, 0.5);
    EXPECT_TRUE(scenario.wallSettings.blockSight);
    EXPECT_EQ(scenario.groups[0].colour, "#ffffff");
    EXPECT_EQ(scenario.world.edges, Edges::Open);
    expectRefused(setting({"dt="}), "must be a number");
    expectRefused(setting({"dt=1,5"}), "not \"1,5\"");
    EXPECT_THAT(refusalOf([] { setting({"dt"}); }), HasSubstr("PATH=VALUE"));
}

} // namespace
} // namespace volery
