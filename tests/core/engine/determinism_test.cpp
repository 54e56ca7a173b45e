#include "support/flocks.h"
#include "volery/engine/version.h"

#include <gtest/gtest.h>

#include <thread>

namespace volery::test {
namespace {

struct Case {
    std::string name;
    std::string toml;
    std::string hash; ///< After 30 steps, under engine revision 1.
};

void PrintTo(const Case& run, std::ostream* out)
{
    *out << run.name;
}

const std::vector<Case> cases{
    {"Plain", R"(
        world.size = [3000, 2000]
        group = [{ count = 5000 }])",
     "d9cdb9105b7ab112"},
    {"EveryOption", R"(
        world = { size = [2000, 1500], edges = "reflect" }
        walls = { contact = "slide", block_sight = true }
        parameters.standard = { noise = 8, max_turn_rate = 12, max_force = 0.4 }
        wall = [{ shape = "ellipse", centre = [500, 500], size = [300, 100], angle = 20 },
                { shape = "doorway", points = [[1000, 0], [1000, 1500]], thickness = 0, width = 90 }]
        marker = [{ kind = "obstacle", position = [1500, 700] },
                  { kind = "predator", position = [300, 1100], group = "b" },
                  { kind = "attractor", position = [1800, 200] }]
        zone = [{ kind = "source", shape = "circle", centre = [100, 100], radius = 50, rate = 2.5 },
                { kind = "exit", shape = "circle", centre = [1800, 200], radius = 80 }]
        ramp = [{ parameter = "cohesion", points = [[0, 0.001], [20, 0.02]] }]
        event = [{ step = 10, set = { "group.b.count" = 900 } }]
        [[group]]
        name = "a"
        count = 1500
        birth_rate = 0.01
        parameters.standard = { arbitration = "priority", separation_falloff = "none" }
        [[group]]
        name = "b"
        count = 1000
        lifetime = 25
        parameters.standard = { arbitration = "average", field_of_view = 360, noise = 0 })",
     "5b38a69aca7d3241"},
    {"Open3D", R"(
        world = { size = [600, 600, 600], edges = "open" }
        parameters.standard = { noise = 8, max_turn_rate = 12, separation_falloff = "inverse-square" }
        group = [{ count = 3000 }])",
     "8afb3d551fdf43d7"},
    {"FieldsBirthsAndDeaths", R"(
        behaviour = "grazer"
        world.capacity = 6000
        parameters.grazer = { cell_size = 2, deposit = 0.1, decay = 0.03 }
        group = [{ count = 1500 }, { count = 1500, parameters.grazer.energy = 7 }])",
     "f8b709a34c4e0844"},
};

class Determinism : public testing::TestWithParam<Case> { };

TEST_P(Determinism, TheHashIsTheSameOnAnyThreadsAndInstructionSet)
{
    const Scenario scenario = scenarioFrom(GetParam().toml);
    const std::string hash = hashAfter(scenario, 30, 1, InstructionSet::Baseline);
    for (const InstructionSet set : instructionSets()) {
        for (const int threads : {1, 2, 7})
            EXPECT_EQ(hashAfter(scenario, 30, threads, set), hash) << nameOf(set) << threads;
    }
}

// These guard the promise that runs replay; they say nothing of whether a run is right.
TEST_P(Determinism, TheHashChangesOnlyWithTheEngineRevision)
{
    static_assert(engineRevision == 1, "record the new revision's hashes above");
    EXPECT_EQ(hashAfter(scenarioFrom(GetParam().toml), 30), GetParam().hash);
}

TEST_P(Determinism, AnotherSeedGivesAnotherHash)
{
    Scenario scenario = scenarioFrom(GetParam().toml);
    const std::string hash = hashAfter(scenario, 1);
    ++scenario.seed;
    EXPECT_NE(hashAfter(scenario, 1), hash);
}

TEST_P(Determinism, CancelledStepsLeaveNoTrace)
{
    const Scenario scenario = scenarioFrom(GetParam().toml);
    std::stop_source cancelled;
    cancelled.request_stop();
    Simulation simulation(scenario, catalogue(), 2);
    for (int step = 0; step < 15; ++step) {
        const std::vector<AgentId> order = simulation.state().agents.id;
        EXPECT_FALSE(simulation.advance(cancelled.get_token()));
        if (step != 10) { // when an event removes agents
            EXPECT_TRUE(std::equal(order.begin(), order.begin() + simulation.state().agents.count,
                                   simulation.state().agents.id.begin()));
        }
        EXPECT_TRUE(simulation.advance());
    }
    EXPECT_EQ(hashOf(simulation.state()), hashAfter(scenario, 15));
}

INSTANTIATE_TEST_SUITE_P(Runs, Determinism, testing::ValuesIn(cases),
                         testing::PrintToStringParamName());

TEST(Hash, NoticesOneBitOfOneAgent)
{
    State state = Simulation(Scenario{}, catalogue()).state();
    const std::string hash = hashOf(state);
    float& component = state.agents.velocity.axes[1][123];
    component = std::nextafter(component, 9.F);
    EXPECT_NE(hashOf(state), hash);
}

TEST(Behaviour, OneInstanceServesSimulationsOnManyThreads)
{
    const Scenario scenario = scenarioFrom(cases.back().toml);
    std::array<std::string, 3> hashes;
    {
        std::vector<std::jthread> threads;
        threads.reserve(hashes.size());
        for (std::string& hash : hashes)
            threads.emplace_back([&] { hash = hashAfter(scenario, 30); });
    }
    EXPECT_EQ(std::ranges::count(hashes, hashAfter(scenario, 30)), 3);
}

} // namespace
} // namespace volery::test
