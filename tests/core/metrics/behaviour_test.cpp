#include "flocks.h"
#include "volery/engine/compiled_scenario.h"

#include <gtest/gtest.h>

namespace volery::test {
namespace {

/// Never moves anyone, and reports the greatest y.
class Perching : public Behaviour {
public:
    Perching()
        : Behaviour({.name = "perching"})
    {
        startSpeed({.key = "speed", .initial = 1, .allowed = {0, 10}, .help = "At the start."});
        radiusAllRound({.key = "radius", .initial = 4, .allowed = {0, 10}, .help = "Of sight."});
        metric({"top_perch", "length", "The greatest y."});
    }

    void steer(const View&, const Chunk&) const override { }

    Reading measure(const View& view, MetricKey, std::optional<int> group) const override
    {
        Reading top;
        for (int row = 0; row < view.count; ++row) {
            if (!group || view.group[row] == *group)
                top = std::max(top, Reading(view.position.at(row).y()));
        }
        return top;
    }
};

State perched()
{
    static const Perching perching;
    Scenario scenario = scenarioIn(plane);
    scenario.behaviour = "perching";
    scenario.linkDistance.reset();
    State state = stateOf({{{0, 1, 0}, {}, 1}, {{0, 4, 0}, {}, 1}, {{0, 9, 0}, {}, 0}}, scenario);
    state.compiled = compileScenario(scenario, perching, {}, nullptr);
    return state;
}

TEST(BehaviourMetric, CoversTheFlockOrOneGroup)
{
    EXPECT_EQ(measured("top_perch", perched()), 9);
    EXPECT_EQ(measured("blue.top_perch", perched()), 4);
}

TEST(BehaviourMetric, IsUndefinedUnderAnotherBehaviour)
{
    EXPECT_EQ(measured("goal_distance", perched()), std::nullopt);
    EXPECT_EQ(measured("blue.goal_distance", perched()), std::nullopt);
}

TEST(LinkDistance, DefaultsToTheBehavioursRadius)
{
    EXPECT_EQ(measured("clusters", perched()), 2);
}

} // namespace
} // namespace volery::test
