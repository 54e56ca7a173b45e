#include "support/flocks.h"
#include "volery/base/error.h"

#include <gmock/gmock.h>

#include <set>

namespace volery::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(PluginInterface, ColumnsFollowTheirAgentsThroughSortsBirthsAndDeaths)
{
    Simulation simulation(scenarioFrom(R"(
        behaviour = "grazer"
        group = [{ count = 300 }, { count = 300, parameters.grazer.energy = 7 }])"),
                          catalogue());
    advance(simulation, 16);

    // The first group has divided at steps 5, 10 and 15, and the second at 7 and 14.
    const State& state = simulation.state();
    EXPECT_EQ(state.agents.count, 300 * 8 + 300 * 4);
    EXPECT_EQ(state.deaths, 300 * 7 + 300 * 3);
    EXPECT_EQ(state.births, 2 * state.deaths);
    for (int row = 0; row < state.agents.count; ++row) {
        const bool first = state.agents.group[row] == 0;
        ASSERT_EQ(state.agents.own[0][row], first ? 4 : 5);
        ASSERT_EQ(state.agents.birthTime[row], first ? 15 : 14);
    }
}

TEST(PluginInterface, FieldsTakeDepositsWhereAgentsLandAndThenEvolve)
{
    Simulation simulation(scenarioFrom(R"(
        behaviour = "grazer"
        parameters.grazer = { wander = 0, speed = 10, deposit = 4, decay = 0.5 }
        group = [{ count = 0 }, { agents = [[1185, 25, 1, 0]] }])"),
                          catalogue());
    advance(simulation, 2);

    const State& state = simulation.state();
    const Field& scent = state.fields.at(1);
    ASSERT_EQ(scent.columns * scent.rows, 120 * 80);
    EXPECT_EQ(scent.values[2 * 120 + 119], 1);
    EXPECT_EQ(scent.values[2 * 120 + 0], 2);
    EXPECT_EQ(behaviourMetric(state, "scent_mass", std::nullopt), 3);
    EXPECT_EQ(behaviourMetric(state, "scent_mass", 0), 0);
    EXPECT_EQ(behaviourMetric(state, "absent", std::nullopt), std::nullopt);
    EXPECT_EQ(linkDistance(state), 10);
}

TEST(PluginInterface, AVelocityThatIsNotFiniteStopsTheRunByName)
{
    Simulation simulation(scenarioFrom("behaviour = 'grazer'\nparameters.grazer.faulty = true"),
                          catalogue());
    EXPECT_THAT([&] { simulation.advance(); },
                ThrowsMessage<RunError>(HasSubstr("\"grazer\" gave agent")));
}

TEST(PluginInterface, AFieldPastTheLimitIsRefused)
{
    EXPECT_THAT(
        refusalOf(scenarioFrom("behaviour = 'grazer'\nparameters.grazer.cell_size = 0.05")),
        HasSubstr("parameters.grazer.cell_size: A cell size of 0.05 makes the scent 24000"));
}

TEST(LifeCycle, PopulationAddsUpAndStaysWithinCapacity)
{
    Simulation simulation(scenarioFrom(R"(
        world = { capacity = 700, edges = "remove" }
        group = [{ count = 300, birth_rate = 0.1, lifetime = 40 }]
        zone = [{ kind = "source", shape = "circle", centre = [99, 99], radius = 9, rate = 3 }])"),
                          catalogue());
    const State& state = simulation.state();
    std::set<AgentId> everAlive;
    for (int step = 0; step < 120; ++step) {
        for (const Agent& agent : agentsOf(state))
            everAlive.insert(agent.id);
        ASSERT_EQ(std::ssize(everAlive), 300 + state.births); // so no id is used twice
        ASSERT_EQ(state.agents.count, 300 + state.births - state.deaths);
        ASSERT_LE(state.agents.count, 700);
        simulation.advance();
    }
    EXPECT_GT(state.droppedBirths, 1000);
    EXPECT_GT(state.deaths, 700);
}

TEST(LifeCycle, AgentsDieOnReachingTheirLifetime)
{
    const Scenario scenario = scenarioFrom("dt = 0.3\ngroup = [{ count = 5, lifetime = 0.9 }]");
    EXPECT_EQ(agentsAfter(scenario, 2).size(), 5U);
    EXPECT_EQ(agentsAfter(scenario, 3).size(), 0U);
}

TEST(LifeCycle, BirthsComeAtTheirRateOnTheirParents)
{
    const std::vector<Agent> agents = agentsAfter(scenarioFrom(R"(
        dt = 0.5
        parameters.standard = { neighbour_radius = 0, separation_radius = 0 }
        group = [{ count = 10000, heading = 0, birth_rate = 0.4, birth_spread = 60 }])"),
                                                  1);
    EXPECT_NEAR(static_cast<double>(agents.size()), 12'000, 150);

    const auto parents = std::span(agents).first(10'000);
    double sideways = 0;
    double leastAhead = 1;
    for (const Agent& child : std::span(agents).subspan(10'000)) {
        ASSERT_NE(std::ranges::find(parents, child.position, &Agent::position), parents.end());
        sideways += child.heading.y() / 2000;
        leastAhead = std::min(leastAhead, child.heading.x());
    }
    EXPECT_NEAR(sideways, 0, 0.04);
    EXPECT_NEAR(leastAhead, 0.505, 0.005);
}

TEST(LifeCycle, TheLastFreeSlotsFavourNoPartOfTheWorld)
{
    const std::vector<Agent> agents = agentsAfter(scenarioFrom(R"(
        world.capacity = 5000
        group = [{ count = 4000, birth_rate = 1 }])"),
                                                  1);
    ASSERT_EQ(agents.size(), 5000U);
    const auto low = std::ranges::count_if(
        std::span(agents).last(1000), [](const Agent& child) { return child.position.y() < 400; });
    EXPECT_NEAR(static_cast<double>(low), 500, 60);
}

TEST(LifeCycle, SourcesAddTheirRateAndExitsCountHoweverFastAgentsCross)
{
    Simulation simulation(scenarioFrom(R"(
        world.edges = "open"
        parameters.standard = { min_speed = 500, max_speed = 500 }
        group = [{ count = 0, heading = 0 }]
        zone = [{ kind = "source", shape = "circle", centre = [0, 400], radius = 9, rate = 0.1 },
                { kind = "exit", shape = "rectangle", centre = [777, 400], size = [1, 100] }])"),
                          catalogue());
    advance(simulation, 100);
    EXPECT_EQ(simulation.state().births, 10);
    EXPECT_EQ(simulation.state().zones.at(1).exited, 9);
    EXPECT_EQ(simulation.state().deaths, 9);
}

} // namespace
} // namespace volery::test
