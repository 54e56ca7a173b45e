#include "flocks.h"
#include "volery/engine/compiled_scenario.h"

#include <gtest/gtest.h>

namespace volery::test {
namespace {

/// Never moves anyone, and reports the greatest y.
class Perching : public Behaviour {
public:
    explicit Perching(const std::string& metricName)
        : Behaviour({.name = "perching"})
    {
        startSpeed({.key = "speed", .initial = 1, .allowed = {0, 10}, .help = "At the start."});
        radiusAllRound({.key = "radius", .initial = 4, .allowed = {0, 10}, .help = "Of sight."});
        metric({metricName, "length", "The greatest y."});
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

State perched(const std::string& metricName = "top_perch")
{
    Scenario scenario = scenarioIn(plane);
    scenario.behaviour = "perching";
    scenario.linkDistance.reset();
    State state = stateOf({{{0, 1, 0}, {}, 1}, {{0, 4, 0}, {}, 1}, {{0, 9, 0}, {}, 0}}, scenario);
    state.compiled = compileScenario(scenario, std::make_shared<Perching>(metricName), {}, nullptr);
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

// The loader refuses today's names, so "deaths" stands for one that a later version builds in.
TEST(BehaviourMetric, ComesBeforeABuiltInOneOfItsName)
{
    EXPECT_EQ(measured("deaths", perched("deaths")), 9);
    EXPECT_EQ(measured("blue.deaths", perched("deaths")), 4);
}

TEST(LinkDistance, DefaultsToTheBehavioursRadius)
{
    EXPECT_EQ(measured("clusters", perched()), 2);
}

} // namespace
} // namespace volery::test
