#include "support/flocks.h"
#include "volery/engine/stepper.h"
#include "volery/engine/version.h"

#include <fmt/core.h>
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

/// Lines that join up here and there, pillars between them, and some of each over the edges.
std::string lattice()
{
    std::string toml;
    for (int index = 0; index < 30 * 24; ++index) {
        const int x = index % 30 * 30;
        const int y = index / 30 * 30;
        const int across = index * index % 7 < 2 ? 30 : 0;
        toml += index % 5 == 0 ? fmt::format(
                    "[[wall]]\nshape = 'rectangle'\ncentre = [{}, {}]\nsize = [9, 6]\nangle = {}\n",
                    x + 15, y + 8, index)
                               : fmt::format("[[wall]]\nshape = 'line'\npoints = [[{}, {}], [{}, "
                                             "{}]]\nthickness = {}\n",
                                             x, y, x + across, y + 30 - across, index % 3);
    }
    return toml;
}

const std::vector<Case> cases{
    {"Plain", R"(
        world.size = [3000, 2000]
        group = [{ count = 5000 }])",
     "36079e7d936e3363"},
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
     "d8f5bacf7779ffad"},
    {"ManyWalls", R"(
        world.size = [900, 700]
        parameters.standard = { neighbour_radius = 20, separation_radius = 8, wall_range = 25 }
        group = [{ count = 3000 }, { count = 500, parameters.standard.wall_range = 70 }]
        )" + lattice(),
     "d46e8361d603ba2a"},
    {"Open3D", R"(
        world = { size = [600, 600, 600], edges = "open" }
        parameters.standard = { noise = 8, max_turn_rate = 12, separation_falloff = "inverse-square" }
        group = [{ count = 3000 }])",
     "41a50a1aa749efa4"},
    {"FieldsBirthsAndDeaths", R"(
        behaviour = "grazer"
        world.capacity = 6000
        parameters.grazer = { cell_size = 2, deposit = 0.1, decay = 0.03 }
        group = [{ count = 1500 }, { count = 1500, parameters.grazer.energy = 7 }])",
     "cfa78708a5df07cb"},
    {"Directed", R"(
        behaviour = "directed"
        world.size = [3000, 2000]
        wall = [{ shape = "doorway", points = [[1500, 0], [1500, 2000]], thickness = 9, width = 90 }]
        marker = [{ kind = "goal", position = [1700, 300] }]
        group = [{ count = 2100 }])",
     "91194b25ba2a283b"},
    {"CollectiveMemory", R"(
        behaviour = "collective-memory"
        world = { size = [900, 900, 900], edges = "open" }
        parameters.collective-memory = { attraction_radius = 70, memory_weight = 0.3 }
        group = [{ count = 2100 }])",
     "1bf4e37487a7378a"},
    {"Leadership", R"(
        behaviour = "leadership"
        world.size = [4000, 3000]
        group = [{ count = 2100 }])",
     "d065b97f1ff90e00"},
    {"Vicsek", R"(
        behaviour = "vicsek"
        group = [{ count = 2100 }])",
     "cc69b6f46bd1a7a4"},
    {"PhysarumOneColonyNoWalls", R"(
        behaviour = "physarum"
        group = [{ count = 5000 }])",
     "6eb08c9fe8f2c56c"},
    {"PhysarumEveryOption", R"(
        behaviour = "physarum"
        world = { size = [600, 400], edges = "open" }
        parameters.physarum = { exclusive = true, jitter = 5 }
        wall = [{ shape = "circle", centre = [200, 200], radius = 50 }]
        marker = [{ kind = "food", position = [255, 200] }]
        group = [{ count = 1500, parameters.physarum.growth = true },
                 { count = 1500, parameters.physarum.turning = "gradual" }])",
     "9a028221bbe6ef5a"},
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
    static_assert(engineRevision == 2, "record the new revision's hashes above");
    EXPECT_EQ(hashAfter(scenarioFrom(GetParam().toml), 30), GetParam().hash);
}

TEST_P(Determinism, AnotherSeedGivesAnotherHash)
{
    Scenario scenario = scenarioFrom(GetParam().toml);
    const std::string hash = hashAfter(scenario, 1);
    ++scenario.seed;
    EXPECT_NE(hashAfter(scenario, 1), hash);
}

TEST_P(Determinism, GoingOnFromASnapshotEqualsAnUnbrokenRun)
{
    const Scenario scenario = scenarioFrom(GetParam().toml);
    Snapshot snapshot = Simulation(scenario, catalogue()).snapshot();
    for (const int steps : {10, 1, 19}) { // one break falls before an event, and one after
        Simulation resumed(*snapshot, catalogue());
        advance(resumed, steps);
        snapshot = resumed.snapshot();
    }
    EXPECT_EQ(hashOf(*snapshot), hashAfter(scenario, 30));
}

/// Steers as another behaviour does, and asks for a stop after its second chunk.
class Interrupter final : public Behaviour {
public:
    explicit Interrupter(const Behaviour& real)
        : Behaviour({}, real.lanes())
        , real_(real)
    {
    }

    void steer(const View& view, const Chunk& chunk) const override
    {
        real_.steer(view, chunk);
        if (chunk.begin > 0)
            source.request_stop();
    }

    std::stop_source source;

private:
    const Behaviour& real_;
};

TEST_P(Determinism, AStepThatIsCancelledHalfWayLeavesNoTrace)
{
    Simulation unbroken(scenarioFrom(GetParam().toml), catalogue());
    advance(unbroken, 8);
    State state = unbroken.state();
    const auto order
        = [&] { return std::vector(&state.agents.id[0], &state.agents.id[state.agents.count]); };
    const std::vector<AgentId> orderBefore = order();

    const auto interrupter = std::make_shared<Interrupter>(*state.compiled->behaviour);
    auto compiled = std::make_shared<volery::CompiledScenario>(*state.compiled);
    compiled->behaviour = interrupter;
    state.compiled = compiled;
    Stepper stepper;
    EXPECT_FALSE(stepper.step(state, Workers(1), interrupter->source.get_token()));
    EXPECT_EQ(hashOf(state), hashOf(unbroken.state()));
    EXPECT_EQ(order(), orderBefore);

    state.compiled = unbroken.state().compiled;
    EXPECT_TRUE(stepper.step(state, Workers(1), {}));
    unbroken.advance();
    EXPECT_EQ(hashOf(state), hashOf(unbroken.state()));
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
