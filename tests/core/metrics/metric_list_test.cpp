#include "volery/base/error.h"
#include "volery/metrics/meter.h"
#include "volery/metrics/metric_finder.h"

#include <gmock/gmock.h>

namespace volery::test {
namespace {

TEST(MetricList, TakesNamesWithCommasAndSignsWithOrWithoutQuotes)
{
    Scenario scenario;
    scenario.groups
        = {{.id = 0, .name = "a,b"}, {.id = 1, .name = "c=d"}, {.id = 2, .name = "\"e\""}};
    EXPECT_THAT(
        metricsIn({R"(speed, "a,b".speed,'c=d'.Spread)", R"(a,b.cohesion,speed,"e".speed)"},
                  scenario, {}),
        testing::ElementsAre("speed", "a,b.speed", "c=d.spread", "a,b.cohesion", R"("e".speed)"));
    EXPECT_THAT([&] { metricsIn({R"(speed,"a,b".sped,spread)"}, scenario, {}); },
                testing::ThrowsMessage<InputError>(
                    testing::HasSubstr(R"("a,b.sped". Did you mean "a,b.speed"?)")));
    EXPECT_THROW(metricsIn({"speed,"}, scenario, {}), InputError);
}

} // namespace
} // namespace volery::test
