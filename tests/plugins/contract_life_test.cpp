#include "contract.h"
#include "volery/metrics/meter.h"

namespace volery::test {
namespace {

double reading(const Simulation& simulation, const std::string& metric)
{
    return Meter({metric}).measure(simulation.state(), simulation.workers()).front().value();
}

/// Id, group, time of birth, position and velocity, in id order.
auto identitiesIn(const State& state)
{
    const Agents& agents = state.agents;
    std::map<AgentId, std::tuple<int, double, Vec3, Vec3f>> identities;
    for (int row = 0; row < agents.count; ++row)
        identities[agents.id[row]]
            = {agents.group[row], agents.birthTime[row], state.position(row), agents.velocity[row]};
    return identities;
}

TEST_P(Contract, SwitchingToAndFromItKeepsTheAgents)
{
    Simulation simulation(
        scenarioWith(300, "group = [{ count = 30, birth_rate = 0.01 }, { count = 20 }]"),
        catalogue(), 1);
    int switches = 0;
    for (const BehaviourSchema& other : catalogue().schemas()) {
        if (other.name == schema().name
            || std::ranges::count(other.dimensions, GetParam().dimensions) == 0)
            continue;
        for (const std::string& name : {other.name, schema().name}) {
            advance(simulation, 3);
            const auto before = identitiesIn(simulation.state());
            simulation.apply(setting("behaviour", {name}));
            EXPECT_EQ(identitiesIn(simulation.state()), before)
                << "to " << name << " by way of " << other.name;
            ++switches;
        }
    }
    EXPECT_GE(switches, 2);
}

TEST_P(Contract, ThePopulationIsTheStartPlusBirthsLessDeathsAndWithinCapacity)
{
    const Scenario crowded = scenarioWith(300, R"(
        world.capacity = 150
        world.edges = "remove"
        walls.contact = "remove"
        wall = [{ shape = "circle", centre = [200, 200], radius = 30 }]
        zone = [{ kind = "source", shape = "circle", centre = [100, 100], radius = 50, rate = 3 },
                { kind = "exit", shape = "circle", centre = [100, 200], radius = 30 }]
        group = [{ count = 60, birth_rate = 0.1 }, { count = 40, lifetime = 15 }])");
    for (const Scenario& scenario : variantsOf(crowded)) {
        SCOPED_TRACE(scenario.title);
        Simulation simulation(scenario, catalogue(), 1);
        const State& state = simulation.state();
        for (int step = 0; step < 50; ++step) {
            simulation.advance();
            ASSERT_EQ(state.agents.count, 100 + state.births - state.deaths);
            ASSERT_LE(state.agents.count, 150);
            ASSERT_EQ(std::ssize(identitiesIn(state)), state.agents.count) << "an id is used twice";
        }
        EXPECT_GT(state.deaths, 0);
        EXPECT_GT(state.droppedBirths, 0);
    }
}

TEST_P(Contract, AgentsDieAtTheirLifetimeAndGiveBirthAtTheirRate)
{
    Simulation mortal(
        scenarioWith(300, "dt = 0.5\ngroup = [{ count = 30, lifetime = 4 }, { count = 20 }]"),
        catalogue(), 1);
    advance(mortal, 7);
    EXPECT_EQ(mortal.state().agents.count, 50);
    mortal.advance();
    EXPECT_EQ(mortal.state().agents.count, 20);

    Simulation fertile(scenarioWith(1000, "dt = 0.5\ngroup = [{ count = 2000, birth_rate = 0.4 }]"),
                       catalogue(), 1);
    fertile.advance();
    EXPECT_NEAR(reading(fertile, "births"), 400, 4 * std::sqrt(2000 * 0.2 * 0.8));
}

TEST_P(Contract, ZonesAddRemoveAndCountAgents)
{
    Simulation simulation(scenarioWith(300, R"(
        world.edges = "reflect"
        zone = [{ kind = "source", shape = "circle", centre = [150, 150], radius = 39, rate = 1.25 },
                { name = "out", kind = "exit", shape = "rectangle", centre = [245, 150], size = [110, 400] },
                { name = "low", kind = "count", shape = "rectangle", centre = [150, 75], size = [400, 150] }]
        group = [{ count = 0, heading = 0 }])"),
                          catalogue(), 1);
    advance(simulation, 160);
    const std::vector<Agent> agents = agentsOf(simulation.state());
    EXPECT_EQ(reading(simulation, "births"), 200);
    EXPECT_GT(reading(simulation, "out.count"), 0);
    EXPECT_EQ(reading(simulation, "out.count"), 200 - std::ssize(agents));
    EXPECT_TRUE(
        std::ranges::all_of(agents, [](const Agent& agent) { return agent.position.x() < 190; }));
    EXPECT_EQ(
        reading(simulation, "low.count"),
        std::ranges::count_if(agents, [](const Agent& agent) { return agent.position.y() < 150; }));
}

} // namespace
} // namespace volery::test
