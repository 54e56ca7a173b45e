#include "flocks.h"

#include <gtest/gtest.h>

namespace volery::test {
namespace {

Scenario withZones(const World& world)
{
    Scenario scenario = scenarioIn(world);
    scenario.zones = {
        {.id = 0, .name = "pen", .kind = ZoneKind::Count, .shape = Rectangle{{20, 20}, {10, 10}}},
        {.id = 2, .name = "door", .kind = ZoneKind::Exit, .shape = Circle{{80, 80}, 5}},
        {.id = 3, .name = "red", .kind = ZoneKind::Source, .shape = Circle{{50, 50}, 5}},
    };
    return scenario;
}

const Birds birds{{{16, 24, 0}}, {{20, 20, 90}}, {{26, 20, 0}}, {{50, 52, 0}}};

TEST(ZoneCount, IsOfTheAgentsInsideAtAnyHeight)
{
    for (const World& world : {torus, space})
        EXPECT_EQ(measured("pen.count", stateOf(birds, withZones(world))), 2);
}

TEST(ZoneCount, IsInWorldCoordinates)
{
    State state = stateOf(birds, withZones(plane));
    state.origin = {-8, 0, 0};
    EXPECT_EQ(measured("pen.count", state), 1);
}

TEST(ZoneCount, OfAnExitIsItsTotal)
{
    State state = stateOf(birds, withZones(plane));
    state.zones[2].exited = 41;
    EXPECT_EQ(measured("door.count", state), 41);
}

TEST(ZoneCount, CanShareItsNameWithAGroup)
{
    const State state = stateOf(birds, withZones(plane));
    EXPECT_EQ(measured("red.count", state), 1);
    EXPECT_EQ(measured("red.population", state), 4);
}

TEST(ZoneCount, FollowsAZoneThatMovesAndGoes)
{
    Meter meter({"pen.count"});
    Scenario scenario = withZones(plane);
    const auto count = [&] { return meter.measure(stateOf(birds, scenario), Workers(1))[0]; };
    EXPECT_EQ(count(), 2);
    std::get<Rectangle>(scenario.zones[0].shape).size = {14, 14};
    EXPECT_EQ(count(), 3);
    scenario.zones.erase(scenario.zones.begin());
    EXPECT_EQ(count(), std::nullopt);
}

class ZoneFlow : public testing::Test {
protected:
    /// With no total, the exit does not exist.
    Reading flowAt(double time, std::optional<int> exited, int madeAtStep = 0)
    {
        State state = stateOf({}, exited ? withZones(plane) : scenarioIn(plane));
        state.time = time;
        if (exited)
            state.zones[2] = {.exited = *exited, .madeAtStep = madeAtStep};
        const std::vector<Reading> readings = meter_.measure(state, Workers(1));
        EXPECT_EQ(readings[1], std::nullopt);
        return readings[0];
    }

private:
    Meter meter_{{"door.flow", "pen.flow"}};
};

TEST_F(ZoneFlow, CoversTheTimeSinceTheLastSample)
{
    EXPECT_EQ(flowAt(10, 3), std::nullopt);
    EXPECT_EQ(flowAt(12, 8), 2.5);
    EXPECT_EQ(flowAt(12.5, 10), 4);
    EXPECT_EQ(flowAt(20, 10), 0);
}

TEST_F(ZoneFlow, IsTheSameIfOneTimeIsSampledTwice)
{
    flowAt(0, 0);
    EXPECT_EQ(flowAt(0, 0), std::nullopt);
    EXPECT_EQ(flowAt(2, 6), 3);
    EXPECT_EQ(flowAt(2, 6), 3);
}

TEST_F(ZoneFlow, StartsAfreshWhenTimeGoesBack)
{
    flowAt(0, 0);
    flowAt(50, 20);
    EXPECT_EQ(flowAt(5, 1), std::nullopt);
    EXPECT_EQ(flowAt(6, 3), 2);
}

TEST_F(ZoneFlow, CountsFromZeroForAnExitMadeBetweenSamples)
{
    flowAt(0, 9);
    EXPECT_EQ(flowAt(1, std::nullopt), std::nullopt);
    EXPECT_EQ(flowAt(3, 12), 6);
    EXPECT_EQ(flowAt(4, 2, 3), 2);
    EXPECT_EQ(flowAt(5, 7, 4), 7);
}

} // namespace
} // namespace volery::test
