#include "volery/run/plot_names.h"
#include "volery/run/run_to_end.h"
#include "volery/scenario/file.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const Schemas& schemas()
{
    return Catalogue::installed().schemas();
}

Scenario scenarioOf(std::string_view toml)
{
    return parseScenario(toml, "test.toml", schemas()).scenario;
}

struct StepLog : Recorder {
    void record(FrameSource& runner) override { steps.push_back(runner.state().step); }
    std::vector<std::int64_t> steps;
};

TEST(Flow, SpansTheTimeBetweenSamplesWhetherOrNotTheyAreRecorded)
{
    // The source lies in the exit, so from the second step on two agents leave at each.
    const Scenario scenario = scenarioOf(R"(
        group = [{ count = 0 }]
        zone = [{ kind = "source", shape = "circle", centre = [99, 99], radius = 1, rate = 2 },
                { name = "out", kind = "exit", shape = "circle", centre = [99, 99], radius = 9 }])");
    Runner runner(scenario, Catalogue::installed(), {"out.flow"}, 1);
    runToEnd(runner, {.steps = 10, .every = 10}, {});
    EXPECT_EQ(runner.sample().readings[0], 1.8);

    Runner watched(scenario, Catalogue::installed(), {"out.flow"}, 1);
    runToEnd(watched,
             {.every = 10, .stopWhen = parseStopCondition("out.flow > 1.9", scenario, schemas())},
             {});
    EXPECT_EQ(watched.state().step, 20);
    EXPECT_EQ(watched.sample().readings[0], 2);
}

/// Ten agents, and five more after step 4.
class Running : public testing::Test {
protected:
    Ending run(const RunPlan& plan, std::optional<std::int64_t> interruptAt = {})
    {
        std::stop_source source;
        return runToEnd(runner, plan, std::array<Recorder*, 1>{&log}, source.get_token(), [&] {
            if (runner.state().step == interruptAt)
                source.request_stop();
        });
    }

    StopCondition when(std::string_view text) const
    {
        return parseStopCondition(text, scenario, schemas());
    }

    Scenario scenario = scenarioOf("steps = 7\n[[group]]\nname = 'a>b'\ncount = 10\n"
                                   "[[event]]\nstep = 4\nrelease.count = 5");
    Runner runner{scenario, Catalogue::installed(), {"Population", "polarization"}, 1};
    StepLog log;
};

TEST_F(Running, RecordsTheFirstStepEachMultipleAndTheLast)
{
    EXPECT_EQ(run({.every = 3}), Ending::Completed);
    EXPECT_THAT(log.steps, ElementsAre(0, 3, 6, 7));
    EXPECT_THAT(runner.metricNames(), ElementsAre("population", "polarisation"));
    EXPECT_EQ(runner.sample().readings[0], 15);
}

TEST_F(Running, AddsUpThePopulationThatEachStepStartsFrom)
{
    run({});
    EXPECT_EQ(runner.agentSteps(), 5 * 10 + 2 * 15);
    EXPECT_GT(runner.stepSeconds(), 0);
}

TEST_F(Running, AnEventComesAfterItsStepIsSampled)
{
    run({.steps = 4, .every = 2});
    EXPECT_THAT(log.steps, ElementsAre(0, 2, 4));
    EXPECT_EQ(runner.sample().readings[0], 10);
}

TEST_F(Running, NoStepsGivesTheStart)
{
    EXPECT_EQ(run({.steps = 0}), Ending::Completed);
    EXPECT_THAT(log.steps, ElementsAre(0));
    EXPECT_EQ(runner.agentSteps(), 0);
}

TEST_F(Running, TheConditionIsTestedBetweenSamplesToo)
{
    EXPECT_EQ(run({.every = 100, .stopWhen = when("births > 0")}), Ending::ConditionMet);
    EXPECT_THAT(log.steps, ElementsAre(0, 5));
}

TEST_F(Running, AnInterruptionLeavesTheStateOfARunToThatStep)
{
    EXPECT_EQ(run({.every = 3}, 4), Ending::Interrupted);
    EXPECT_THAT(log.steps, ElementsAre(0, 3, 4));
    Runner unbroken(scenario, Catalogue::installed(), {}, 1);
    runToEnd(unbroken, {.steps = 4}, {});
    EXPECT_EQ(hashOf(runner.state()), hashOf(unbroken.state()));
}

TEST_F(Running, ConditionsCompareAsWritten)
{
    for (const auto& [sign, met] : std::map<std::string, std::string>{{"==", "-x-"},
                                                                      {"=", "-x-"},
                                                                      {"!=", "x-x"},
                                                                      {"<", "x--"},
                                                                      {"<=", "xx-"},
                                                                      {">", "--x"},
                                                                      {">=", "-xx"}}) {
        const StopCondition condition = when(" A>B.Center_x" + sign + " -1e1 ");
        std::string found;
        for (const double reading : {-11, -10, -9})
            found += condition.isMetBy(reading) ? 'x' : '-';
        EXPECT_EQ(found, met) << sign;
        EXPECT_EQ(condition.metric, "a>b.centre_x");
        EXPECT_EQ(condition.text(), "a>b.centre_x " + (sign == "=" ? "==" : sign) + " -10");
        EXPECT_FALSE(condition.isMetBy(std::nullopt));
    }
    for (const char* text :
         {"", "speed", "speed > fast", "speed > nan", "speed => 1", "sped > 1", "3"})
        EXPECT_THROW(when(text), InputError) << text;
}

TEST(PlotNames, MustBeMetricsOrPathsOfNumbers)
{
    const auto check = [](const std::string& plot) {
        return [plot] { checkPlotNames(scenarioOf("[[plot]]\n" + plot), schemas()); };
    };
    for (const std::string x : {"Step", "time", "milling", "parameters.standard.noise"})
        EXPECT_NO_THROW(check("y = 'all.speed'\nx = '" + x + "'")()) << x;
    EXPECT_THAT(check("y = 'speed'\nx = 'world.edges'"),
                ThrowsMessage<InputError>(HasSubstr("plot.0.x")));
    EXPECT_THAT(check("y = ['speed', 'miling']"),
                ThrowsMessage<InputError>(HasSubstr("\"milling\"")));
}

} // namespace
} // namespace volery
