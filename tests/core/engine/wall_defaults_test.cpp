#include "support/flocks.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/scenario/file.h"
#include "volery/scenario/parameters.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace volery::test {
namespace {

TEST(WallEdit, MovesACoveredAgentToItsOwnSideOfAFixedWall)
{
    const std::vector<Agent> agents = agentsAfter(scenarioFrom(R"(world.edges = "reflect"
        parameters.standard = { min_speed = 0, max_speed = 0 }
        group = [{ agents = [[590, 400, 0, 0]] }]
        wall = [{ shape = "line", points = [[600, 0], [600, 800]], thickness = 8 }]
        [[event]]
        step = 1
        insert.wall = { shape = "rectangle", centre = [560, 400], size = [80, 200] })"),
                                                  2);
    EXPECT_NEAR(agents.at(0).position.x(), 520, 0.01);
}

/// How far agents get in a step, on average over the last 50 of 600.
double lateTravel(const std::string& behaviour, const std::string& contact, const std::string& pen)
{
    Scenario scenario = scenarioFrom(fmt::format(
        R"(behaviour = "{}"
        walls.contact = "{}"
        world = {{ size = [300, 200], edges = "reflect" }}
        group = [{{ count = 30, region = {{ shape = "circle", centre = [150, 80], radius = 30 }} }}]
        wall = [{{ shape = "line", {} }}])",
        behaviour, contact, pen));
    Simulation simulation(scenario, catalogue(), 1);
    if (behaviour != "physarum")
        simulation.apply(setting("wall_weight", {0.0}));
    advance(simulation, 550);
    double travel = 0;
    for (int step = 0; step < 50; ++step) {
        const std::vector<Agent> before = agentsOf(simulation.state());
        simulation.advance();
        const std::vector<Agent> after = agentsOf(simulation.state());
        for (std::size_t index = 0; index < after.size(); ++index)
            travel += length(after[index].position - before[index].position);
    }
    return travel / (50 * 30);
}

TEST(Sliding, FreezesNobodyInCorners)
{
    for (const BehaviourSchema& behaviour : catalogue().schemas()) {
        if (behaviour.name == "grazer")
            continue;
        for (const std::string pen :
             {"closed = true, points = [[20, 20], [280, 20], [280, 180], [20, 180]]",
              "closed = true, points = [[20, 20], [280, 20], [150, 180]]",
              "closed = true, points = [[5, 80], [290, 20], [290, 150]]",
              "points = [[10, -1], [150, 180], [290, -1]]"})
            EXPECT_GT(lateTravel(behaviour.name, "slide", pen),
                      lateTravel(behaviour.name, "reflect", pen) / 2)
                << behaviour.name << ", " << pen;
    }
}

const std::string sealedRooms = R"(behaviour = "vicsek"
world = { size = [1000, 1000], edges = "reflect" }
parameters.vicsek = { noise = 0, wall_weight = 0 }
group = [{ agents = [[490, 500, 0, 1], [510, 500, 1, 0]] }]
wall = [{ shape = "line", points = [[500, 0], [500, 1000]], thickness = 10 }]
)";

bool seeEachOther(const std::string& settings)
{
    const Scenario saved = scenarioFrom(toToml(scenarioFrom(settings + sealedRooms)));
    return agentsAfter(saved, 1).at(0).heading.x() > 0.1;
}

TEST(Sight, IsBlockedByWallsUnlessAFileOfFormatOneLeftItClear)
{
    EXPECT_FALSE(seeEachOther(""));
    EXPECT_FALSE(seeEachOther("format = 2\n"));
    EXPECT_TRUE(seeEachOther("format = 2\nwalls.block_sight = false\n"));
    EXPECT_TRUE(seeEachOther("format = 1\n"));
    EXPECT_TRUE(seeEachOther("format = 1\nwalls.contact = 'slide'\n"));
    EXPECT_FALSE(seeEachOther("format = 1\nWalls.Block-Sight = true\n"));
    EXPECT_TRUE(seeEachOther("format = 1\nwalls.block_sight = true\n"
                             "event = [{ step = 0, set = { walls.block_sight = {} } }]\n"));
}

TEST(WallRange, IsByDefaultAtMostATenthOfTheWorld)
{
    const auto rangeIn = [](const std::string& toml) {
        const Scenario scenario = scenarioFrom(toml);
        const auto& parameters = behaviourCalled(catalogue().schemas(), "standard").parameters;
        return parameterValue(scenario, nullptr, "standard",
                              *std::ranges::find(parameters, "wall_range", &ParameterSchema::key));
    };
    EXPECT_EQ(rangeIn(""), 40);
    EXPECT_EQ(rangeIn("world.size = [30, 7]"), 0.7);
    EXPECT_EQ(rangeIn("world.size = [1200, 800, 100]"), 10);
    EXPECT_EQ(rangeIn("world.size = [10, 10]\nparameters.standard.wall_range = 40"), 40);
}

TEST(WallRange, DoesNotSqueezeAFlockInASmallBox)
{
    const std::vector<Agent> agents = agentsAfter(scenarioFrom(R"(behaviour = "vicsek"
        world = { size = [10, 10], edges = "reflect" }
        parameters.vicsek = { radius = 1, speed = 0.03, noise = 0.5 }
        group = [{ count = 100 }])"),
                                                  1000);
    Vec3 centre;
    for (const Agent& agent : agents)
        centre += agent.position / 100;
    double squares = 0;
    for (const Agent& agent : agents)
        squares += dot(agent.position - centre, agent.position - centre) / 100;
    EXPECT_GT(std::sqrt(squares), 1.5);
}

} // namespace
} // namespace volery::test
