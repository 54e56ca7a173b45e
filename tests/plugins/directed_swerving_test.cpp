#include "arrival.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>
#include <utility>

namespace volery::test {
namespace {

using testing::ElementsAre;

Scenario deadlyHall(const std::string& toml)
{
    Scenario scenario = hall(toml);
    scenario.world.edges = Edges::Remove;
    scenario.wallSettings.contact = Contact::Remove;
    return scenario;
}

Scenario headingForAnEdge()
{
    Scenario scenario = deadlyHall("group = [{ agents = [[20, 300, -3, 0]] }]");
    addExit(scenario, {800, 300, 0}, 12);
    return scenario;
}

TEST(Swerving, AnAgentTurnsBackFromADeadlyEdgeAtAnyStepLength)
{
    for (const double dt : {2.0, 1.0, 0.01}) {
        Scenario scenario = headingForAnEdge();
        scenario.dt = dt;
        EXPECT_THAT(exitCounts(scenario, static_cast<int>(500 / dt)), ElementsAre(1)) << dt;
    }
}

TEST(Swerving, ThePlainModelIsKeptWithoutNavigationOrALimitToPatience)
{
    Scenario scenario = headingForAnEdge();
    scenario.parameters["directed"] = {{"patience", {0.0}}};
    EXPECT_THAT(agentsAfter(scenario, 20), testing::IsEmpty());
    scenario.parameters["directed"] = {{"navigate", {false}}};
    EXPECT_THAT(agentsAfter(scenario, 20), testing::IsEmpty());
}

TEST(Swerving, NoBitChangesWhileNothingDeadlyIsNear)
{
    Scenario scenario = deadlyHall(flockAt(30, 300, 300, 50));
    addExit(scenario, {800, 300, 0}, 12);
    const std::vector<Agent> careful = agentsAfter(scenario, 50);
    scenario.parameters["directed"]["patience"] = {0.0};
    EXPECT_EQ(agentsAfter(scenario, 50), careful);
}

TEST(Swerving, TheInspectorIsShownIt)
{
    Scenario scenario = headingForAnEdge();
    scenario.groups[0].agents[0].position[0] = 1;
    const Explanation why = explanationOf(Simulation(scenario, catalogue()).state(), 0).value();
    EXPECT_EQ(why.velocity, (Vec3{3, 0, 0}));
    ASSERT_EQ(why.limits.back().rule, "swerve");
    EXPECT_NEAR(why.limits.back().vector.x(), 3 + 2.82, 1e-5);
}

TEST(Swerving, AFlockPassesADeadlyDoorToAnExitBesideOrOnADeadlyEdge)
{
    const std::vector<std::string> settings{"", "noise = 20", "min_speed = 0"};
    for (const std::string& setting : settings) {
        for (const Vec3& exit : {Vec3{800, 20, 0}, Vec3{900, 300, 0}, Vec3{900, 0, 0}}) {
            Scenario scenario = deadlyHall(flockAt(20, 100, 300, 50)
                                           + fmt::format(R"(
                parameters.directed = {{ {} }}
                wall = [{{ shape = "doorway", points = [[450, 0], [450, 600]], width = 7, thickness = 10, at = 0.9 }}])",
                                                         setting));
            addExit(scenario, exit, 12);
            EXPECT_THAT(exitCounts(scenario, 1500), ElementsAre(20)) << setting << " " << exit.y();
        }
    }
}

TEST(Swerving, AnAgentThatTurnsSlowlyStartsInTimeAndKeepsToItsLimits)
{
    for (const double rate : {3, 10, 60}) {
        Scenario scenario = deadlyHall(flockAt(10, 150, 300, 50) + R"(
            wall = [{ shape = "doorway", points = [[450, 0], [450, 600]], width = 60, thickness = 10, at = 0.8 }])");
        scenario.parameters["directed"]["max_turn_rate"] = {rate};
        addExit(scenario, {800, 50, 0}, 12);
        Simulation simulation(scenario, catalogue(), 1);
        std::map<std::int64_t, Vec3> headings;
        while (simulation.state().agents.count > 0 && simulation.state().step < 4000) {
            for (const Agent& agent : agentsOf(simulation.state())) {
                Vec3& before = headings.try_emplace(agent.id, agent.heading).first->second;
                ASSERT_LE(length(agent.heading - std::exchange(before, agent.heading)),
                          rate * std::numbers::pi / 180 + 1e-5);
                ASSERT_NEAR(length(agent.velocity), 2.25, 0.75 + 1e-5);
            }
            simulation.advance();
        }
        EXPECT_EQ(simulation.state().zones.at(0).exited, 10) << rate;
    }
}

TEST(Swerving, AGoalOnOrBeyondADeadlyEdgeLeadsOutOverThatEdgeAlone)
{
    for (const double x : {900, 1000}) {
        Scenario scenario = deadlyHall("group = [{ agents = [[20, 300, -3, 0]] }]");
        scenario.markers.push_back({0, {}, MarkerKind::Goal, {x, 300, 0}, 12});
        EXPECT_EQ(agentsAfter(scenario, 200).size(), 1U);
        EXPECT_EQ(agentsAfter(scenario, 400).size(), 0U);
    }
}

/// The usual random layouts, with deadly walls, deadly edges or both. Agents that are cut off are
/// not guided, so only those that have a way take part.
void expectSafeEvacuations(int firstSeed, int seeds, double scale, int agents, double dt = 1)
{
    std::int64_t left = 0;
    for (int seed = firstSeed; seed < firstSeed + seeds; ++seed) {
        Scenario scenario = randomEvacuation(seed, scale, agents);
        scenario.dt = dt;
        scenario.events.clear();
        if (seed % 3 == 1)
            scenario.world.edges = Edges::Remove;
        if (seed % 6 != 1)
            scenario.wallSettings.contact = Contact::Remove;
        Simulation start(scenario, catalogue(), 1);
        const std::vector<Agent> withWay = withWayOut(start.state());
        for (Group& group : scenario.groups)
            group.count = 0;
        for (const Agent& agent : withWay)
            scenario.groups[agent.group].agents.push_back({agent.position, agent.velocity});

        const Arrival arrival = arrivalOf(scenario, 1000 + 2000 * scale);
        EXPECT_EQ(arrival.lost, 0) << "seed " << seed;
        EXPECT_EQ(arrival.left, std::ssize(withWay)) << "seed " << seed;
        left += arrival.left;
    }
    EXPECT_GT(left, seeds * agents / 2);
}

TEST(Swerving, DeadlyRandomLayoutsAreLeftByEveryAgentThatHasAWayOut)
{
    expectSafeEvacuations(0, 30, 1, 30);
}

TEST(Swerving, SoAreSmallOnesLargeOnesAndThoseWithShortSteps)
{
    expectSafeEvacuations(100, 10, 0.1, 20);
    expectSafeEvacuations(300, 3, 8, 10);
    expectSafeEvacuations(400, 5, 0.5, 10, 0.1);
}

} // namespace
} // namespace volery::test
