#include "../core/io/save_checkpoint.h"
#include "../core/scenario/scratch_folder.h"
#include "contract.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/run/runner.h"

namespace volery::test {
namespace {

/// Something of every kind happens both before step 21 and after it. Groups, walls and zones end up
/// with gaps in their ids, one ramp is ended, and one drags a polygon through many roundings.
constexpr auto eventful = R"(
    world.edges = "reflect"
    group = [{ name = "gone", count = 20 }, { name = "fertile", count = 90, birth_rate = 0.02 },
             { name = "mortal", count = 40, lifetime = 30 }]
    wall = [{ name = "post", shape = "circle", centre = [60, 240], radius = 15 },
            { name = "wedge", shape = "polygon", points = [[200.1, 190], [251.3, 200.7], [230, 260]] },
            { name = "door", shape = "doorway", points = [[150, 0], [150, 300]], thickness = 4, width = 80 }]
    zone = [{ name = "old", shape = "circle", centre = [10, 10], radius = 5 },
            { name = "in", kind = "source", group = "mortal", shape = "circle", centre = [60, 60], radius = 30, rate = 0.37 },
            { name = "out", kind = "exit", shape = "rectangle", centre = [260, 60], size = [60, 90] }]
    ramp = [{ parameter = "wall.wedge.centre.x", points = [[0, 225.7], [50, 208.3]] },
            { parameter = "wall.door.width", points = [[0, 80], [50, 30]] }]
    event = [{ step = 4, remove = [{ group = "gone" }, { wall = "post" }, { zone = "old" }] },
             { step = 8, set = { "wall.door.width" = 55.5, dt = 0.7 } },
             { step = 11, insert.zone = { name = "late", kind = "exit", shape = "circle", centre = [60, 160], radius = 25 } },
             { step = 14, release = { group = "fertile", count = 15 } },
             { step = 21, insert.group = { name = "new", count = 25 } },
             { step = 21, remove.agents = [30, 31] },
             { step = 30, set = { "world.edges" = "wrap", dt = 0.9 } },
             { step = 35, insert.wall = { shape = "circle", centre = [100, 100], radius = 20 } },
             { step = 41, restart = true }])";

std::vector<AgentId> rowOrder(const State& state)
{
    return {state.agents.id.begin(), state.agents.id.begin() + state.agents.count};
}

void expectSame(const State& resumed, const State& unbroken)
{
    ASSERT_EQ(hashOf(resumed), hashOf(unbroken)) << "at step " << unbroken.step;
    ASSERT_EQ(rowOrder(resumed), rowOrder(unbroken));
    ASSERT_TRUE(*resumed.scenario == *unbroken.scenario);
    ASSERT_EQ(resumed.capacity, unbroken.capacity);
    for (const auto& [zone, tally] : unbroken.zones)
        ASSERT_EQ(resumed.zones.at(zone).madeAtStep, tally.madeAtStep);
}

/// Saves at each of `breaks`, and follows every resumed run to the end beside the unbroken one.
void expectResumesExactly(const Scenario& scenario, const std::set<int>& breaks, int lastStep)
{
    const ScratchFolder folder;
    Runner unbroken(scenario, catalogue(), {}, 1);
    std::vector<std::unique_ptr<Runner>> resumed;
    for (int step = 0; step <= lastStep && !testing::Test::HasFailure(); ++step) {
        if (breaks.contains(step)) {
            saveCheckpoint(unbroken.checkpoint(), folder / "state.h5", catalogue().schemas());
            resumed.push_back(std::make_unique<Runner>(
                loadCheckpoint(folder / "state.h5", catalogue()).checkpoint, catalogue(),
                std::vector<std::string>(), 1));
        }
        for (const auto& runner : resumed) {
            expectSame(runner->state(), unbroken.state());
            runner->advance();
        }
        unbroken.advance();
    }
    EXPECT_EQ(resumed.size(), breaks.size());
}

TEST_P(Contract, GoingOnFromACheckpointFileEqualsAnUnbrokenRun)
{
    Scenario scenario = scenarioWith(300, eventful);
    addMarkers(scenario, {100, 180});
    for (const Scenario& variant : variantsOf(scenario)) {
        SCOPED_TRACE(variant.title);
        expectResumesExactly(variant, {0, 21, 37}, 50);
    }
}

TEST_P(Contract, ACheckpointOutlastsSwitchesOfBehaviourAndExtinction)
{
    Scenario scenario = scenarioWith(300, "group = [{ count = 50 }, { count = 30 }]");
    const std::string other = schema().name == "standard" ? "vicsek" : "standard";
    scenario.events = {{5, setting("behaviour", {other})},
                       {10, setting("behaviour", {schema().name})},
                       {15, SetValues{{{"group.0.count", {0.0}}, {"group.1.count", {0.0}}}}},
                       {20, ReleaseAgents{.count = 9}}};
    expectResumesExactly(scenario, {3, 7, 12, 17}, 25);
}

TEST(CheckpointFile, KeepsColumnsAndFieldsByGroup)
{
    expectResumesExactly(scenarioFrom(std::string("behaviour = 'grazer'\nworld.size = [300, 300]\n"
                                                  "parameters.grazer.energy = 17")
                                      + eventful),
                         {0, 21, 37}, 50);
}

TEST(CheckpointFile, KeepsTheOriginOfAFlockFarOut)
{
    expectResumesExactly(scenarioFrom(R"(world.edges = "open"
        group = [{ count = 3000, region = { shape = "circle", centre = [1e9, -3e8], radius = 600 } }]
        wall = [{ shape = "circle", centre = [1e9, -3e8], radius = 50 }])"),
                         {5}, 20);
}

} // namespace
} // namespace volery::test
