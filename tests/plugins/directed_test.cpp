#include "support/flocks.h"
#include "volery/engine/compiled_scenario.h"

#include <gmock/gmock.h>

namespace volery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Scenario directed(const std::string& toml)
{
    return scenarioFrom("behaviour = \"directed\"\n" + toml);
}

/// With these parameters an agent's next velocity is its direction to the goal.
const std::string obedient
    = "parameters.directed = { goal_weight = 1, min_speed = 0, max_speed = 1 }\n";

void expectHeads(const Agent& agent, const Vec3& way)
{
    EXPECT_LT(length(agent.velocity - unit(way)), 1e-4)
        << "agent " << agent.id << " has " << testing::PrintToString(agent.velocity.components);
}

TEST(Directed, MovesExactlyAsStandardDoesWithoutAGoalOrWeight)
{
    const std::string common = R"(
        world.edges = "reflect"
        wall = [{ shape = "circle", centre = [600, 400], radius = 90 }]
        parameters.standard = { noise = 5, arbitration = "priority", max_force = 0.3 }
        parameters.directed = { noise = 5, arbitration = "priority", max_force = 0.3 })";
    const std::vector<Agent> standard = agentsAfter(scenarioFrom(common), 50);
    EXPECT_EQ(agentsAfter(directed(common), 50), standard);

    Scenario withGoal = directed(common + "\nmarker = [{ kind = 'goal', position = [900, 400] }]");
    EXPECT_NE(agentsAfter(withGoal, 50), standard);
    withGoal.parameters["directed"]["goal_weight"] = {0.0};
    EXPECT_EQ(agentsAfter(withGoal, 50), standard);
}

TEST(Directed, TheGoalOfItsGroupWithTheShortestWayCountsUnlessADirectionIsSet)
{
    const Simulation start(directed(obedient + R"(
        wall = [{ shape = "line", points = [[150, 50], [150, 300]] }]
        marker = [{ kind = "goal", position = [200, 100] }, { kind = "goal", position = [100, 210] },
                  { kind = "goal", position = [1190, 100], group = "own" }]
        group = [{ name = "any", agents = [[100, 100, 1, 0], [100, 200, 1, 0]] },
                 { name = "own", agents = [[20, 100, 1, 0]] },
                 { name = "migrant", agents = [[600, 600, 1, 0]], parameters.directed.goal_direction = -90 }])"),
                           catalogue());
    EXPECT_EQ(behaviourMetric(start.state(), "goal_distance", 0), (110 + 10) / 2.0);
    EXPECT_EQ(behaviourMetric(start.state(), "goal_distance", {}), (110 + 10 + 30) / 3.0);
    EXPECT_EQ(behaviourMetric(start.state(), "goal_distance", 2), std::nullopt);

    const std::vector<Agent> agents = agentsAfter(*start.state().scenario, 1);
    expectHeads(agents[0], {0, 1, 0}); // though the first goal is nearer in a straight line
    expectHeads(agents[1], {0, 1, 0});
    expectHeads(agents[2], {-1, 0, 0});
    expectHeads(agents[3], {0, -1, 0});
}

TEST(Directed, ClimbsEvenlyAlongTheWayRoundAWall)
{
    const Scenario scenario = directed(obedient + R"(
        world = { size = [400, 400, 400], edges = "remove" }
        wall = [{ shape = "line", points = [[130, 0], [130, 140]] }]
        marker = [{ kind = "goal", position = [160, 100, 175] }]
        group = [{ agents = [[100, 100, 100, 1, 0, 0]] }])");
    expectHeads(agentsAfter(scenario, 1)[0], {60, 80, 75});
}

TEST(Directed, NavigatesFarFromTheOriginUnderOpenEdges)
{
    const Scenario scenario = directed(obedient + R"(
        world.edges = "open"
        wall = [{ shape = "line", points = [[1000000030, -900], [1000000030, 40]] }]
        marker = [{ kind = "goal", position = [1000000060, 0] }]
        group = [{ agents = [[1e9, 0, 1, 0]] }])");
    expectHeads(agentsAfter(scenario, 1)[0], {30, 40, 0});
    EXPECT_LT(length(agentsAfter(scenario, 110)[0].position - Vec3{1e9 + 60, 0, 0}), 1.5);
}

TEST(Directed, AWallOutOfTheWayChangesNoBit)
{
    Scenario scenario = directed(R"(
        wall = [{ shape = "line", points = [[100, 100], [100, 200]] }]
        marker = [{ kind = "goal", position = [900, 400] }]
        group = [{ count = 50, region = { shape = "circle", centre = [600, 400], radius = 90 } }])");
    const std::vector<Agent> navigating = agentsAfter(scenario, 50);
    scenario.parameters["directed"]["navigate"] = {false};
    EXPECT_EQ(agentsAfter(scenario, 50), navigating);
}

TEST(Directed, NeitherOfTwoEqualWaysIsFavoured)
{
    Scenario scenario = directed(obedient + R"(
        wall = [{ shape = "rectangle", centre = [600, 400], size = [50, 200] }]
        marker = [{ kind = "goal", position = [700, 400] }]
        group = [{ agents = [[500, 400, 1, 0]] }])");
    int left = 0;
    for (scenario.seed = 0; scenario.seed < 200; ++scenario.seed)
        left += agentsAfter(scenario, 1)[0].velocity.y() > 0 ? 1 : 0;
    EXPECT_NEAR(left, 100, 25);
}

TEST(Directed, ItsArrowsAddUpToTheChange)
{
    Simulation simulation(directed(R"(
        dt = 0.5
        parameters.directed = { goal_weight = 0.4, min_speed = 0, max_speed = 9, max_force = 0.2, arbitration = "priority" }
        wall = [{ shape = "line", points = [[200, 50], [200, 400]] }]
        marker = [{ kind = "goal", position = [300, 300] }]
        group = [{ agents = [[100, 100, 2, 0], [150, 100, 0, 2], [80, 100, 1, 1]] }])"),
                          catalogue());
    const Explanation why = explanationOf(simulation.state(), 0).value();
    Vec3 total{2, 0, 0};
    for (const Explanation::Arrow& arrow : why.arrows)
        total += arrow.vector * 0.5;
    simulation.advance();
    EXPECT_EQ(agentsOf(simulation.state())[0].velocity, why.velocity);
    EXPECT_LT(length(total - why.velocity), 1e-6);

    // Separation takes 0.05 * 30 / 20 of the 0.2, so the weight is 0.4 * 0.625.
    ASSERT_EQ(why.arrows.back().rule, "goal");
    const Vec3 pull = (unit(Vec3{100, -50, 0}) * 9 - Vec3{2, 0, 0}) * ((1 - std::sqrt(0.75)) / 0.5);
    EXPECT_LT(length(why.arrows.back().vector - pull), 1e-3);
}

TEST(Directed, WarnsOnceOfAnUnreachableGoalAndSteersStraightAtIt)
{
    Simulation simulation(directed(obedient + R"(
        world.edges = "reflect"
        wall = [{ shape = "circle", centre = [600, 400], radius = 50 },
                { shape = "line", points = [[800, 300], [900, 300], [850, 500]], closed = true }]
        marker = [{ name = "g", kind = "goal", position = [700, 400] }]
        group = [{ agents = [[100, 400, 1, 0]] }])"),
                          catalogue());
    EXPECT_THAT(simulation.takeWarnings(), IsEmpty());
    const auto moveGoalTo = [&](double x) {
        simulation.apply(setting("marker.g.position.x", {x}));
        return simulation.takeWarnings();
    };
    EXPECT_THAT(moveGoalTo(850), ElementsAre(HasSubstr("unreachable: walls")));
    simulation.advance();
    EXPECT_THAT(moveGoalTo(860), IsEmpty());
    simulation.advance();
    EXPECT_EQ(agentsOf(simulation.state())[0].position, (Vec3{102, 400, 0}));
    EXPECT_THAT(moveGoalTo(600), ElementsAre(HasSubstr("too deep inside a wall")));
    EXPECT_THAT(moveGoalTo(1300), ElementsAre(HasSubstr("beyond the reflecting edges")));
}

TEST(Directed, AGoalInAWallIsSoughtAtTheNearestFreePointThatCanBeReached)
{
    const std::vector<Agent> agents = agentsAfter(directed(obedient + R"(
        world.edges = "reflect"
        wall = [{ shape = "line", points = [[600, 0], [600, 800]], thickness = 200 }]
        marker = [{ kind = "goal", position = [650, 400] }]
        group = [{ agents = [[200, 100, 1, 0], [900, 700, 1, 0]] }])"),
                                                  1);
    expectHeads(agents[0], {300, 300, 0});
    expectHeads(agents[1], {-200, -300, 0});
}

TEST(Directed, AGoalDeepInAWallGivesWayToOneThatCanBeReached)
{
    const Scenario scenario = directed(obedient + R"(
        world.edges = "reflect"
        wall = [{ shape = "rectangle", centre = [600, 400], size = [200, 200] }]
        marker = [{ kind = "goal", position = [600, 400] }, { kind = "goal", position = [50, 400] }]
        group = [{ agents = [[450, 400, 1, 0]] }])");
    expectHeads(agentsAfter(scenario, 1)[0], {-1, 0, 0});
    EXPECT_THAT(Simulation(scenario, catalogue()).takeWarnings(), IsEmpty());
}

TEST(Directed, RoutesFollowEditsAndOweNothingToTheirHistory)
{
    Simulation simulation(directed(R"(
        world.edges = "reflect"
        wall = [{ name = "door", shape = "doorway", points = [[600, 0], [600, 800]], width = 90, thickness = 8 }]
        marker = [{ name = "g", kind = "goal", position = [900, 100] }]
        ramp = [{ parameter = "marker.g.position.y", points = [[0, 100], [20, 700]] },
                { parameter = "wall.door.at", points = [[5, 0.2], [15, 0.8]] }])"),
                          catalogue());
    for (int step = 0; step < 25; ++step) {
        State afresh = simulation.state();
        afresh.compiled
            = compileScenario(*afresh.scenario, afresh.compiled->behaviour, {}, nullptr);
        Simulation resumed(afresh, catalogue());
        resumed.advance();
        simulation.advance();
        ASSERT_EQ(hashOf(resumed.state()), hashOf(simulation.state())) << step;
    }
    const auto prepared = simulation.state().compiled->prepared;
    simulation.apply(setting("cohesion", {0.01}));
    EXPECT_EQ(simulation.state().compiled->prepared, prepared);
}

/// The share of agents that leave by the exits within `steps`.
double shareOut(const Scenario& scenario, int steps)
{
    Simulation simulation(scenario, catalogue(), 1);
    const double start = simulation.state().agents.count;
    advance(simulation, steps);
    return 1 - simulation.state().agents.count / start;
}

void expectOnlyNavigatorsArrive(Scenario scenario, int steps)
{
    for (scenario.seed = 1; scenario.seed <= 3; ++scenario.seed) {
        scenario.parameters["directed"]["navigate"] = {true};
        EXPECT_EQ(shareOut(scenario, steps), 1) << scenario.seed;
        scenario.parameters["directed"]["navigate"] = {false};
        EXPECT_EQ(shareOut(scenario, steps), 0) << scenario.seed;
    }
}

TEST(Directed, AFlockGetsOutOfATrapThatHoldsItWithoutNavigation)
{
    expectOnlyNavigatorsArrive(directed(R"(
        world.edges = "reflect"
        wall = [{ shape = "line", points = [[350, 200], [750, 200], [750, 600], [350, 600]] }]
        marker = [{ kind = "goal", position = [1050, 400] }]
        zone = [{ kind = "exit", shape = "circle", centre = [1050, 400], radius = 60 }]
        group = [{ count = 100, region = { shape = "circle", centre = [620, 400], radius = 90 } }])"),
                               1500);
}

TEST(Directed, AFlockFindsItsWayThroughAMaze)
{
    expectOnlyNavigatorsArrive(directed(R"(
        world.edges = "reflect"
        wall = [{ shape = "line", points = [[300, 0], [300, 600]], thickness = 12 },
                { shape = "line", points = [[600, 800], [600, 200], [450, 200]] },
                { shape = "rectangle", centre = [900, 300], size = [40, 600] },
                { shape = "line", points = [[900, 400], [1050, 400]] }]
        marker = [{ kind = "goal", position = [1050, 100] }]
        zone = [{ kind = "exit", shape = "circle", centre = [1050, 100], radius = 60 }]
        group = [{ count = 100, region = { shape = "circle", centre = [150, 150], radius = 90 } }])"),
                               3000);
}

} // namespace
} // namespace volery::test
