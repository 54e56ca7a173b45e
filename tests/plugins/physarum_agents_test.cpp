#include "physarum_support.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace volery::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::Each;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;

/// The headings of 600 agents that all face +x from one point, with these readings before them.
std::vector<double> turnsFor(float left, float front, float right,
                             std::vector<std::string> settings = {}, const std::string& toml = {})
{
    settings.emplace_back("turn_angle=30");
    State state = stateAfter(mould(toml + R"(
        [[group]]
        count = 600
        heading = 0
        region = { shape = "circle", centre = [20.5, 20.5], radius = 0.01 })",
                                   settings),
                             0);
    cellOf(state, 26, 26) = left;
    cellOf(state, 29, 20) = front;
    cellOf(state, 26, 14) = right;
    std::vector<double> turns;
    for (const Agent& agent : agentsOf(stepped(state)))
        turns.push_back(degreesOf(agent.heading));
    return turns;
}

auto all(double degrees)
{
    return Each(DoubleNear(degrees, 1e-4));
}

double shareBelow(const std::vector<double>& turns, double limit)
{
    return static_cast<double>(
               std::ranges::count_if(turns, [&](double turn) { return turn < limit; }))
         / static_cast<double>(turns.size());
}

std::size_t cellsHeld(const State& state)
{
    std::set<std::pair<int, int>> cells;
    for (const Agent& agent : agentsOf(state))
        cells.emplace(agent.position.x(), agent.position.y());
    return cells.size();
}

TEST(PhysarumTurning, FixedFollowsTheRuleForEveryOrderOfReadings)
{
    EXPECT_THAT(turnsFor(0, 0, 0), all(0));
    EXPECT_THAT(turnsFor(1, 2, 0), all(0));
    EXPECT_THAT(turnsFor(2, 2, 1), all(0));
    EXPECT_THAT(turnsFor(2, 1, 0), all(30));
    EXPECT_THAT(turnsFor(2, 1, 1), all(30));
    EXPECT_THAT(turnsFor(0, 1, 2), all(-30));

    const std::vector<double> torn = turnsFor(9, 1, 2);
    EXPECT_THAT(torn, Each(testing::AnyOf(DoubleNear(30, 1e-4), DoubleNear(-30, 1e-4))));
    EXPECT_NEAR(shareBelow(torn, 0), 0.5, 0.07);
}

TEST(PhysarumTurning, GradualGoesAUniformPartOfTheWayToTheHighestSensor)
{
    EXPECT_THAT(turnsFor(2, 2, 1, {"turning=gradual"}), all(0));

    const std::vector<double> left = turnsFor(9, 1, 2, {"turning=gradual"});
    EXPECT_THAT(left, Each(AllOf(Ge(0), Le(45))));
    EXPECT_NEAR(shareBelow(left, 15), 1 / 3.0, 0.07);
    EXPECT_NEAR(shareBelow(left, 30), 2 / 3.0, 0.07);

    const std::vector<double> tied = turnsFor(2, 1, 2, {"turning=gradual"});
    for (const double limit : {-22.5, 0.0, 22.5})
        EXPECT_NEAR(shareBelow(tied, limit), 0.5 + limit / 90, 0.07);
}

TEST(PhysarumTurning, JitterIsUniformAndAddsToTheTurn)
{
    const std::vector<double> turns = turnsFor(2, 1, 0, {"jitter=10"});
    EXPECT_THAT(turns, Each(AllOf(Ge(20), Le(40))));
    for (const double limit : {25, 30, 35})
        EXPECT_NEAR(shareBelow(turns, limit), (limit - 20) / 20, 0.07);
}

TEST(PhysarumSensors, ReadTheWorstBehindAWallOrOutsideTheWorld)
{
    const std::string wall = "wall = [{ shape = 'line', points = [[20, 23], [27, 23]] }]";
    EXPECT_THAT(turnsFor(9, 1, 0, {}, wall), all(0));
    EXPECT_THAT(turnsFor(9, 1, 2, {}, wall), all(-30));
    EXPECT_THAT(turnsFor(9, 1, 0, {"walls.enabled=false"}, wall), all(30));

    const std::string agent = "group = [{ agents = [[10, 2, 0.6, -0.8]] }]";
    const auto readings = [&](const std::string& edges) {
        std::vector<bool> read;
        const Explanation why = explanationOf(stateAfter(mould(agent, {edges}), 0), 0).value();
        read.reserve(why.sensors.size());
        for (const Explanation::Sensor& sensor : why.sensors)
            read.push_back(sensor.reading.has_value());
        return read;
    };
    EXPECT_THAT(readings("world.edges=reflect"), testing::ElementsAre(true, false, false));
    EXPECT_THAT(readings("world.edges=wrap"), testing::ElementsAre(true, true, true));
}

/// The turn that the model asks for, or nothing if it is random or rounding could decide it.
std::optional<double> expectedTurn(State& state, const Agent& agent, double reach,
                                   double rivalWeight)
{
    std::array<double, 3> readings{};
    for (int sensor = 0; sensor < 3; ++sensor) {
        const double angle
            = (degreesOf(agent.heading) + 45 * (1 - sensor)) * std::numbers::pi / 180;
        const double x = std::fmod(agent.position.x() + reach * std::cos(angle) + 600, 60) / 2;
        const double y = std::fmod(agent.position.y() + reach * std::sin(angle) + 400, 40) / 2;
        if (std::abs(x - std::round(x)) < 1e-3 || std::abs(y - std::round(y)) < 1e-3)
            return std::nullopt;
        for (int colony = 0; colony < 3; ++colony)
            readings[sensor] += (colony == agent.group ? 1 : rivalWeight)
                              * cellOf(state, static_cast<int>(x), static_cast<int>(y), colony);
    }
    const auto [left, front, right] = readings;
    if (front >= left && front >= right)
        return 0;
    if (front < left && front < right)
        return std::nullopt;
    return left > right ? 45 : -45;
}

TEST(PhysarumSensors, WeighRivalsAcrossWrappedEdgesByEachGroupsOwnParameters)
{
    const std::array<double, 3> reaches{9, 70, 4};
    const std::array<double, 3> weights{-1, 0.5, 0};
    State state = stateAfter(mould(R"(group = [
        { count = 300, parameters.physarum = { rival_weight = -1 } },
        { count = 300, parameters.physarum = { rival_weight = 0.5, sensor_distance = 70 } },
        { count = 300, parameters.physarum = { rival_weight = 0, sensor_distance = 4 } }])",
                                   {"cell_size=2"}),
                             0);
    std::mt19937 random(1);
    for (Field& trail : state.fields)
        std::ranges::generate(trail.values, [&] { return static_cast<float>(random() % 16); });

    const std::vector<Agent> after = agentsOf(stepped(state));
    int checked = 0;
    for (const Agent& agent : agentsOf(state)) {
        const auto turn = expectedTurn(state, agent, reaches[agent.group], weights[agent.group]);
        if (!turn)
            continue;
        ++checked;
        const Agent& moved = after[agent.id];
        ASSERT_NEAR(std::remainder(degreesOf(moved.heading) - degreesOf(agent.heading), 360), *turn,
                    1e-3);
        ASSERT_LT(
            length(state.scenario->world.offset(agent.position, moved.position) - moved.heading),
            1e-4);
    }
    EXPECT_GT(checked, 500);
}

TEST(PhysarumExclusive, ACellHeldBeforeTheStepStopsAnAgentAndItsDeposit)
{
    // The first follows the second, which leaves. The third is about to die, and so shifts the
    // rows.
    State state = stateAfter(mould(R"(group = [
        { agents = [[0.5, 0.5, 1, 0]], lifetime = 1 },
        { agents = [[10.5, 20.5, 1, 0], [11.5, 20.5, 1, 0]] }])",
                                   {"exclusive=true", "diffusion=0", "decay=0"}),
                             1);
    const std::vector<Agent> agents = agentsOf(state);
    EXPECT_EQ(agents.at(0).position, (Vec3{10.5, 20.5, 0}));
    EXPECT_NE(agents.at(0).heading, (Vec3{1, 0, 0}));
    EXPECT_NEAR(length(agents.at(0).velocity), 1, 1e-6);
    EXPECT_EQ(agents.at(1).position, (Vec3{12.5, 20.5, 0}));
    EXPECT_EQ(cellOf(state, 12, 20, 1), 5);
    EXPECT_EQ(massOf(state, 1), 5);
}

TEST(PhysarumExclusive, AContestHasOneWinnerAndNoFavourite)
{
    Scenario scenario = mould("group = [{ agents = [[10.5, 20.5, 1, 0], [12.5, 20.5, -1, 0]] }]",
                              {"exclusive=true"});
    int firstWins = 0;
    for (scenario.seed = 1; scenario.seed <= 400; ++scenario.seed) {
        const std::vector<Agent> agents = agentsAfter(scenario, 1);
        ASSERT_NE(agents[0].position.x() == 11.5, agents[1].position.x() == 11.5);
        firstWins += agents[0].position.x() == 11.5 ? 1 : 0;
    }
    EXPECT_NEAR(firstWins, 200, 35);
}

TEST(PhysarumExclusive, NoCellEverHoldsTwoThroughBirthsSourcesAndWalls)
{
    Simulation simulation(mould(R"(
        group = [{ count = 900, birth_rate = 0.1, lifetime = 15 }, { count = 900 }]
        wall = [{ shape = "circle", centre = [20, 20], radius = 6.3 }]
        zone = [{ name = "in", kind = "source", rate = 9, shape = "circle", centre = [45, 20], radius = 3 }]
        event = [{ step = 20, release = { group = 1, count = 20 } }])",
                                {"exclusive=true", "world.edges=reflect"}),
                          catalogue());
    for (int step = 0; step < 60; ++step, simulation.advance())
        ASSERT_EQ(cellsHeld(simulation.state()), simulation.state().agents.count) << step;
    EXPECT_GT(simulation.state().births, 300);
    EXPECT_GT(simulation.state().droppedBirths, 100);
}

TEST(PhysarumExclusive, AStartMayFillEveryCellButNoMore)
{
    EXPECT_EQ(cellsHeld(stateAfter(mould("group = [{ count = 2400 }]", {"exclusive=true"}), 0)),
              2400);
    EXPECT_THAT(refusalOf(mould("group = [{ name = 'a', count = 2403 }]", {"exclusive=true"})),
                AllOf(HasSubstr("group.a.count"), HasSubstr("no free cells for the last 3")));
}

TEST(PhysarumGrowth, BirthsFallWithAgeAndChildrenLiveByTheTrail)
{
    State state = stateAfter(
        mould("group = [{ count = 2000, heading = 0 }]",
              {"growth=true", "growth_lifetime=4", "saturation=40", "deposit=0", "decay=0"}),
        0);
    std::ranges::fill(state.fields[0].values, 10.F);
    const State next = stepped(state);
    EXPECT_NEAR(static_cast<double>(next.births), 2000 * (1 - 1 / 4.0), 70);
    std::vector<double> turns;
    for (int row = 2000; row < next.agents.count; ++row) {
        ASSERT_EQ(next.agents.lifetime[row], 3);
        turns.push_back(degreesOf(widened(next.agents.heading[row])));
    }
    EXPECT_THAT(turns, Each(AllOf(Ge(-90), Le(90))));
    EXPECT_NEAR(shareBelow(turns, -45), 0.25, 0.05);

    // Here a child would live 0.9 of a step.
    std::ranges::fill(state.fields[0].values, 31.F);
    for (int step = 1; step <= 4; ++step) {
        state = stepped(state);
        EXPECT_EQ(state.agents.count, step < 4 ? 2000 : 0);
    }
}

TEST(PhysarumGrowth, SpreadsFromOneAgentWithinTheCapacity)
{
    Simulation simulation(mould("world.capacity = 200\ngroup = [{ agents = [[30, 30, 1, 0]] }]",
                                {"growth=true", "diffusion=0", "decay=0", "world.size=[300, 300]"}),
                          catalogue());
    int most = 0;
    for (int step = 0; step < 200; ++step, simulation.advance()) {
        const State& state = simulation.state();
        ASSERT_EQ(state.agents.count, 1 + state.births - state.deaths);
        most = std::max(most, state.agents.count);
    }
    EXPECT_EQ(most, 200);
    EXPECT_GT(behaviourMetric(simulation.state(), "coverage", std::nullopt), 0.03);
}

TEST(PhysarumGrowth, ItsChildrenLiveOnUnderAnotherBehaviour)
{
    const Scenario scenario
        = mould("world.capacity = 500\nevent = [{ step = 30, set.behaviour = 'standard' }]",
                {"growth=true", "world.size=[900, 900]"});
    EXPECT_EQ(stateAfter(scenario, 30).agents.count, 500);
    EXPECT_EQ(stateAfter(scenario, 60).agents.count, 500);
}

TEST(PhysarumGrowth, SwitchedOnLateItGivesFoundersTheirWholeLife)
{
    const Scenario scenario
        = mould("event = [{ step = 50, set = { growth = true } }]", {"saturation=1e-6"});
    EXPECT_EQ(stateAfter(scenario, 69).deaths, 0);
    EXPECT_EQ(stateAfter(scenario, 70).deaths, 400);
}

} // namespace
} // namespace volery::test
