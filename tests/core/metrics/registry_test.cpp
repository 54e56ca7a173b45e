#include "flocks.h"

#include <gmock/gmock.h>

#include <set>

namespace volery::test {
namespace {

using testing::DoubleEq;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

State threeRedAndOneBlue()
{
    Scenario scenario = scenarioIn(torus);
    scenario.zones = {{.name = "door", .kind = ZoneKind::Exit}};
    return stateOf({{{1, 5, 0}, {3, 4, 0}},
                    {{98, 5, 0}, {1, 0, 0}},
                    {{1, 15, 0}, {0, 2, 0}},
                    {{1, 16, 0}, {4, 0, 0}, 1}},
                   scenario);
}

TEST(MetricRegistry, EveryEntryIsCompleteAndCanBeMeasuredInItsScope)
{
    const State earlier = threeRedAndOneBlue();
    State state = earlier;
    state.time = 1;
    std::set<std::string_view> names;
    for (const MetricDefinition& metric : metricRegistry()) {
        SCOPED_TRACE(metric.name);
        EXPECT_TRUE(names.insert(metric.name).second);
        EXPECT_TRUE(metric.help.ends_with('.'));
        const char* const group = metric.scope == MetricScope::Group ? "red" : "";
        const std::string name = metric.schema(metric.isOfZone() ? "door" : group).name;
        EXPECT_EQ(&definitionOf(name), &metric);

        Meter meter({name});
        meter.mark({earlier.time, earlier.zones});
        if (metric.shape == MetricShape::Number) {
            EXPECT_EQ(findMetric(name, *state.scenario, {}).help, metric.help);
            const Reading reading = meter.measure(state, Workers(1))[0];
            ASSERT_TRUE(reading);
            EXPECT_TRUE(!metric.isShare || (*reading >= 0 && *reading <= 1));
        } else {
            const MetricTable table = meter.measureTables(state, Workers(1))[0];
            ASSERT_GE(table.size(), metric.shape == MetricShape::Map ? 3U : 2U);
            EXPECT_THAT(table[0], testing::Not(IsEmpty()));
            EXPECT_THAT(table, Each(testing::SizeIs(table[0].size())));
        }
    }
}

TEST(MetricRegistry, AMetricOutsideItsScopeIsUndefined)
{
    for (const char* name :
         {"frontness", "count", "red.births", "red.flow", "door.speed", "speed_distribution"})
        EXPECT_EQ(measured(name, threeRedAndOneBlue()), std::nullopt) << name;
}

TEST(MetricRegistry, HistogramsAreCurvesOfTheFlockOrOfOneGroup)
{
    EXPECT_THAT(metricsWithHistograms(), testing::IsSupersetOf({"speed", "nearest_neighbour"}));
    Meter meter({histogramOf("speed"), histogramOf("nearest_neighbour"),
                 histogramOf("red.nearest_neighbour"), histogramOf("blue.nearest_neighbour"),
                 histogramOf("gone.speed")});
    const std::vector<MetricTable> curves = meter.measureTables(threeRedAndOneBlue(), Workers(1));
    EXPECT_THAT(curves[0], ElementsAre(ElementsAre(1, 2, 4, 5), ElementsAre(0.25, 0.5, 0.75, 1)));
    EXPECT_THAT(curves[1][0], ElementsAre(1, 1, 3, 3));
    EXPECT_THAT(curves[2][0], ElementsAre(3, 3, DoubleEq(10)));
    EXPECT_THAT(curves[3], Each(IsEmpty()));
    EXPECT_THAT(curves[4], IsEmpty());
}

} // namespace
} // namespace volery::test
