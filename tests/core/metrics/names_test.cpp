#include "flocks.h"
#include "volery/base/error.h"

#include <gmock/gmock.h>

namespace volery::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class MetricNames : public testing::Test {
protected:
    MetricNames()
    {
        scenario.zones = {
            {.id = 0, .name = "Pen", .kind = ZoneKind::Count, .shape = Circle{{20, 20}, 5}},
            {.id = 1, .name = "door", .kind = ZoneKind::Exit, .shape = Circle{{80, 80}, 5}},
        };
    }

    std::string found(std::string_view name) const
    {
        return findMetric(name, scenario, schemas).name;
    }

    std::string refusal(std::string_view name) const
    {
        try {
            return "accepted as " + found(name);
        } catch (const InputError& error) {
            return error.what();
        }
    }

    void setAt(std::int64_t step, const std::string& path, const std::string& text)
    {
        scenario.events.push_back({step, SetValues{{{path, Value{text}}}}});
    }

    Scenario scenario = scenarioIn(plane);
    Schemas schemas{{.name = "standard"},
                    {.name = "homing", .metrics = {{"home_distance", "length", "How far to go."}}},
                    {.name = "roosting", .metrics = {{"asleep"}, {"home_distance"}}}};
};

TEST_F(MetricNames, AreFoundAsPeopleTypeThem)
{
    EXPECT_EQ(found("Polarization"), "polarisation");
    EXPECT_EQ(found("nearest-neighbor"), "nearest_neighbour");
    EXPECT_EQ(found("RED.Center-X"), "red.centre_x");
    EXPECT_EQ(found("blue.Frontness"), "blue.frontness");
    EXPECT_EQ(found("pen.COUNT"), "Pen.count");
    EXPECT_EQ(found("Door.flow"), "door.flow");
}

TEST_F(MetricNames, ComeWithUnitAndHelp)
{
    scenario.behaviour = "homing";
    EXPECT_EQ(findMetric("red.heading", scenario, schemas).unit, "degrees");
    EXPECT_EQ(findMetric("blue.home_distance", scenario, schemas).help, "How far to go.");
}

TEST_F(MetricNames, AreRefusedWithTheNearestAndTheChoices)
{
    EXPECT_THAT(refusal("polarsation"),
                AllOf(HasSubstr("no metric \"polarsation\""), HasSubstr("mean \"polarisation\""),
                      HasSubstr("dropped_births"), HasSubstr("red, blue")));
    EXPECT_THAT(refusal("bleu.speed"), HasSubstr("mean \"blue.speed\""));
    for (const char* name :
         {"", ".", "red.", ".speed", "red.blue.speed", "door.speed", "red.count"})
        EXPECT_THAT(refusal(name), HasSubstr("There is no metric"));
}

TEST_F(MetricNames, AreRefusedWithTheCause)
{
    for (const std::string total : {"births", "deaths", "dropped_births"})
        EXPECT_THAT(refusal("red." + total),
                    HasSubstr('"' + total + "\" is a total for the whole run"));
    EXPECT_THAT(refusal("frontness"), HasSubstr("\"red.frontness\""));
    EXPECT_THAT(refusal("count"), HasSubstr("needs a zone"));
    EXPECT_THAT(refusal("pen.flow"), HasSubstr("Only an exit"));
    EXPECT_THAT(refusal("asleep"), HasSubstr("\"roosting\", which this scenario never uses"));
}

TEST_F(MetricNames, DefaultToTheFirstEightTheBehavioursAndTheZones)
{
    scenario.behaviour = "homing";
    EXPECT_THAT(defaultMetrics(scenario, schemas),
                ElementsAre("population", "polarisation", "cohesion", "spread", "milling",
                            "nearest_neighbour", "clusters", "speed", "home_distance", "Pen.count",
                            "door.count"));
}

TEST_F(MetricNames, IncludeWhatEventsBringAndWhatTheyTake)
{
    scenario.events = {
        {5, InsertItems{{Group{.id = 8, .name = "green"}}}},
        {5, InsertItems{{Zone{
                .id = 2, .name = "gate", .kind = ZoneKind::Exit, .shape = Circle{{}, 5}}}}},
        {6, RemoveItems{{{ItemKind::Zone, 1}}}},
    };
    setAt(7, "Behavior", "Homing");
    setAt(8, "behaviour", "roosting");
    setAt(9, "group.green.name", "teal");
    setAt(9, "zone.Pen.kind", "exit");

    for (const char* name : {"green.speed", "teal.asleep", "gate.flow", "door.flow", "Pen.flow"})
        EXPECT_EQ(found(name), name);
    const std::vector<std::string> defaults = defaultMetrics(scenario, schemas);
    EXPECT_THAT(std::vector(defaults.begin() + 8, defaults.end()),
                ElementsAre("home_distance", "asleep", "Pen.count", "door.count", "gate.count"));
}

} // namespace
} // namespace volery::test
