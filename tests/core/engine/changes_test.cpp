#include "support/flocks.h"
#include "volery/base/error.h"
#include "volery/engine/compiled_scenario.h"

#include <gmock/gmock.h>

namespace volery::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const Wall block{.shape = Rectangle{{600, 400}, {500, 300}}};

bool isInBlock(const Agent& agent)
{
    return std::abs(agent.position.x() - 600) < 250 && std::abs(agent.position.y() - 400) < 150;
}

TEST(Edits, MadeLiveEqualTheSameEventsReplayed)
{
    const std::vector<Event> events{{3, setting("cohesion", {0.02})},
                                    {5, InsertItems{{block}}},
                                    {5, setting("group.all.count", {450.0})},
                                    {7, InsertItems{{Group{.id = 1, .name = "late", .count = 30}}}},
                                    {9, setting("behaviour", {"grazer"})},
                                    {11, ReleaseAgents{1, 20, Circle{{50, 50}, 10}}},
                                    {12, RemoveAgents{{3, 4, 99'999}}},
                                    {13, RemoveItems{{{ItemKind::Group, 0}}}},
                                    {15, Restart{}}};
    Simulation live(Scenario{}, catalogue());
    for (const Event& event : events) {
        advance(live, static_cast<int>(event.step - live.state().step));
        const std::string before = hashOf(live.state());
        live.apply(event.edit);
        const State& state = live.state();
        EXPECT_EQ(hashOf(state) == before, event.step == 3);
        EXPECT_EQ(state.agents.count, 400 + state.births - state.deaths);
    }
    advance(live, 3);
    EXPECT_EQ(hashAfter(Scenario{.events = events}, 18), hashOf(live.state()));
}

TEST(Edits, AnEventActsAfterItsStepIsSampledAndARampBefore)
{
    Simulation simulation(scenarioFrom(R"(
        ramp = [{ parameter = "neighbour_radius", points = [[0, 40], [4, 80]] }]
        event = [{ step = 2, set = { neighbour_radius = 35 } }])"),
                          catalogue());
    std::vector<double> radii;
    for (int step = 0; step < 5; ++step, simulation.advance())
        radii.push_back(linkDistance(simulation.state()));
    EXPECT_THAT(radii, testing::ElementsAre(40, 50, 60, 35, 35));
}

TEST(Edits, ANewWallMovesOnlyTheAgentsThatItCoversToItsEdge)
{
    Simulation simulation(Scenario{}, catalogue());
    const std::vector<Agent> before = agentsOf(simulation.state());
    ASSERT_GT(std::ranges::count_if(before, isInBlock), 20);
    simulation.apply(InsertItems{{block}});

    for (const Agent& agent : agentsOf(simulation.state())) {
        const Vec3 was = before[agent.id].position;
        const double depth = std::min(250 - std::abs(was.x() - 600), 150 - std::abs(was.y() - 400));
        EXPECT_FALSE(isInBlock(agent));
        EXPECT_NEAR(length(agent.position - was), std::max(depth, 0.0), 0.01);
    }
}

TEST(Edits, ARefusedEditChangesNothing)
{
    Simulation simulation(scenarioFrom("world.capacity = 500"), catalogue());
    simulation.apply(ReleaseAgents{0, 300});
    EXPECT_EQ(simulation.state().droppedBirths, 200);
    const Snapshot before = simulation.snapshot();

    EXPECT_THAT(
        [&] {
            simulation.apply(InsertItems{{Wall{.shape = Circle{{0, 0}, 5000}}}});
        },
        ThrowsMessage<InputError>(HasSubstr("no free space")));
    EXPECT_THAT([&] { simulation.apply(setting("world.capacity", {450.0})); },
                ThrowsMessage<InputError>(HasSubstr("500 agents, and world.capacity is 450")));
    EXPECT_EQ(hashOf(simulation.state()), hashOf(*before));

    simulation.apply(setting("noise", {1.0}));
    EXPECT_TRUE(simulation.state().scenario->walls.empty());
    EXPECT_EQ(simulation.state().scenario->capacity, 500);
}

TEST(Edits, SwitchingBehaviourKeepsTheAgentsAndStartsColumnsAndFieldsAfresh)
{
    Simulation simulation(scenarioFrom("behaviour = 'grazer'"), catalogue());
    advance(simulation, 3);
    const std::vector<Agent> before = agentsOf(simulation.state());
    simulation.apply(setting("behaviour", {"standard"}));
    EXPECT_TRUE(simulation.state().fields.empty());
    simulation.apply(setting("behaviour", {"grazer"}));

    EXPECT_TRUE(agentsOf(simulation.state()) == before);
    EXPECT_EQ(simulation.state().agents.own[0][17], 5);
    EXPECT_EQ(behaviourMetric(simulation.state(), "scent_mass", std::nullopt), 0);
}

TEST(Edits, ALowerCountRemovesTheNewestAgents)
{
    Simulation simulation(Scenario{}, catalogue());
    advance(simulation, 2);
    simulation.apply(setting("group.all.count", {100.0}));
    EXPECT_EQ(simulation.state().agents.count, 100);
    EXPECT_EQ(agentsOf(simulation.state()).back().id, 99U);
}

TEST(Edits, NewGivenAgentsReplaceTheGroup)
{
    const std::vector<Agent> agents = agentsAfter(scenarioFrom(R"(
        event = [{ step = 2, set = { "group.all.agents" = [[10, 10, 2, 0]] } }])"),
                                                  3);
    ASSERT_EQ(agents.size(), 1U);
    EXPECT_EQ(agents[0].position, (Vec3{12, 10, 0}));
}

TEST(Edits, AnEventInsertsOrRemovesSeveralItemsAtOnce)
{
    Simulation simulation(scenarioFrom(R"(
        [[event]]
        step = 0
        insert = [{ group = { name = "prey", count = 7 } },
                  { marker = { name = "hawk", kind = "predator", position = [5, 5], group = "prey" } }]
        [[event]]
        step = 1
        remove = [{ marker = "hawk" }, { group = "prey" }])"),
                          catalogue());
    simulation.advance();
    EXPECT_EQ(simulation.state().agents.count, 407);
    EXPECT_EQ(simulation.state().scenario->markers.at(0).group, 1);
    simulation.advance();
    EXPECT_EQ(simulation.state().agents.count, 400);
    EXPECT_TRUE(simulation.state().scenario->markers.empty());
}

TEST(Edits, AnEventThatIsRefusedIsNeverSkipped)
{
    Simulation simulation(
        Scenario{.walls = {block}, .events = {{0, ReleaseAgents{0, 1, Circle{{600, 400}, 5}}}}},
        catalogue());
    for (int attempt = 0; attempt < 2; ++attempt)
        EXPECT_THAT([&] { simulation.advance(); },
                    ThrowsMessage<InputError>(HasSubstr("The event at step 0")));
}

TEST(Edits, AgentsStayInAWorldThatShrinksOrGainsADimension)
{
    Simulation simulation(Scenario{}, catalogue());
    simulation.apply(setting("world.size.x", {100.0}));
    simulation.advance();
    for (const Agent& agent : agentsOf(simulation.state()))
        ASSERT_LT(agent.position.x(), 100);

    simulation.apply(setting("world.size", {Value::List{{50.0}, {50.0}, {50.0}}}));
    simulation.advance();
    EXPECT_EQ(std::ranges::count_if(agentsOf(simulation.state()),
                                    [](const Agent& agent) { return agent.velocity.z() != 0; }),
              400);
}

TEST(Edits, TimeGoesOnFromWhereDtChanged)
{
    Simulation simulation(scenarioFrom("dt = 0.1\nevent = [{ step = 30, set = { dt = 2 } }]"),
                          catalogue());
    advance(simulation, 35);
    EXPECT_EQ(simulation.state().time, 13);
}

TEST(Snapshots, StayAsTheyWere)
{
    Simulation simulation(Scenario{}, catalogue());
    const Snapshot start = simulation.snapshot();
    simulation.apply(InsertItems{{block}});
    advance(simulation, 3);
    EXPECT_EQ(hashOf(*start), hashAfter(Scenario{}, 0));
    EXPECT_TRUE(start->scenario->walls.empty());
}

} // namespace
} // namespace volery::test
