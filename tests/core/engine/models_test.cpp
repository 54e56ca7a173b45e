#include "support/flocks.h"
#include "volery/base/error.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/run/runner.h"
#include "volery/run/timeline.h"
#include "volery/scenario/file.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/paths.h"

#include <gmock/gmock.h>

namespace volery::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct CounterPlan {
    std::string name = "counter";
    std::vector<std::string> columns{"a", "b"};
    std::vector<std::string> fields{"f", "g"};
    std::vector<std::string> parameters{"rate"};
    float start = 100;
    double mostRate = 10;
};

/// Flies straight on. Column n starts at `start + n` and grows by `rate` at each step, and each
/// cell of a field starts at `start` and grows by 1.
class Counter final : public Behaviour {
public:
    explicit Counter(const CounterPlan& plan)
        : Behaviour({.name = plan.name})
        , start_(plan.start)
    {
        for (const std::string& key : plan.parameters) {
            const Parameter one = number({.key = key, .initial = 1, .allowed = {0, plan.mostRate}});
            if (key == "rate")
                rate_ = one;
        }
        startSpeed({.key = "speed", .initial = 1, .allowed = {0, 10}});
        const Parameter cell
            = number({.key = "cell", .initial = 100, .allowed = {1, 100}, .perGroup = false});
        for (const std::string& name : plan.columns)
            column({.name = name});
        for (const std::string& name : plan.fields)
            field({.name = name, .cellSize = cell});
        metric({.name = "start", .unit = "counts"});
    }

    void welcome(const View&, const Rows& rows) const override
    {
        for (int index = 0; index < std::ssize(rows.columns); ++index)
            std::fill(rows.column({index}) + rows.begin, rows.column({index}) + rows.end,
                      start_ + float(index));
    }

    void steer(const View& view, const Chunk& chunk) const override
    {
        for (int row = chunk.begin; row < chunk.end; ++row) {
            for (int axis = 0; axis < view.world.dimensions(); ++axis) {
                chunk.velocity[axis][row] = view.velocity[axis][row];
                chunk.heading[axis][row] = view.heading[axis][row];
            }
            for (int index = 0; index < std::ssize(chunk.columns); ++index)
                chunk.add({index}, row, view.value(rate_, row));
        }
    }

    void sow(const View& view, const FieldBand& band) const override { add(view, band, start_); }
    void feed(const View& view, const FieldBand& band) const override { add(view, band, 1); }

    Reading measure(const View&, MetricKey, std::optional<int>) const override { return start_; }

private:
    static void add(const View& view, const FieldBand& band, float amount)
    {
        const int columns = view.field(band.key, band.group).columns;
        for (int cell = band.beginRow * columns; cell < band.endRow * columns; ++cell)
            band.values[cell] += amount;
    }

    float start_;
    Parameter rate_;
};

Model counter(const CounterPlan& plan = {})
{
    return modelOf(std::make_shared<const Counter>(plan));
}

Scenario runningModel(const Model& model)
{
    return {.behaviour = model->name, .models = {model}, .groups = {{.name = "all", .count = 20}}};
}

Edit loading(std::vector<Model> models, std::vector<Assignment> assignments = {})
{
    return SetValues{std::move(assignments), std::move(models)};
}

/// The first agent's value in each column.
std::vector<float> firstColumns(const State& state)
{
    std::vector<float> values;
    values.reserve(state.agents.own.size());
    for (const std::vector<float>& column : state.agents.own)
        values.push_back(column[0]);
    return values;
}

std::vector<float> firstCells(const State& state)
{
    std::vector<float> values;
    values.reserve(state.fields.size());
    for (const Field& field : state.fields)
        values.push_back(field.values[0]);
    return values;
}

TEST(Model, HidesThePluginOfItsNameWithItsParametersAndMetrics)
{
    Scenario scenario = runningModel(counter({.name = "grazer"}));
    scenario.groups[0].parameters["grazer"]["rate"] = {3.0};
    Runner runner(scenario, catalogue(), {"start", "all.start"}, 1);
    runner.advance();
    EXPECT_THAT(firstColumns(runner.state()), ElementsAre(103, 104));
    EXPECT_THAT(runner.sample().readings, ElementsAre(100, 100));

    const Schemas& plugins = catalogue().schemas();
    EXPECT_EQ(fullPath(scenario, plugins, "rate"), "parameters.grazer.rate");
    EXPECT_EQ(findMetric("start", scenario, plugins).unit, "counts");
    EXPECT_EQ(defaultMetrics(scenario, plugins).back(), "start");
    EXPECT_THROW(findMetric("scent_mass", scenario, plugins, MetricsOf::AnyBehaviour), InputError);
    scenario.parameters["grazer"]["wander"] = {5.0};
    EXPECT_THAT(refusalOf(scenario), HasSubstr("parameters.grazer.wander: unknown key"));
}

TEST(Model, ReloadKeepsColumnsAndFieldsByName)
{
    Simulation simulation(runningModel(counter()), catalogue(), 1);
    advance(simulation, 5);
    const std::vector<Agent> agents = agentsOf(simulation.state());
    simulation.apply(loading({counter({.columns = {"b", "new", "newer"},
                                       .fields = {"new", "f"},
                                       .parameters = {"extra", "rate"},
                                       .start = 200})}));
    EXPECT_EQ(agentsOf(simulation.state()), agents);
    EXPECT_THAT(firstColumns(simulation.state()), ElementsAre(106, 201, 202));
    EXPECT_THAT(firstCells(simulation.state()), ElementsAre(200, 105));

    simulation.apply(loading({counter({.start = 300})}));
    simulation.advance();
    EXPECT_THAT(firstColumns(simulation.state()), ElementsAre(301, 107));
    EXPECT_THAT(firstCells(simulation.state()), ElementsAre(106, 301));
}

TEST(Model, ReloadOfTheSameRulesChangesNoBitEvenInShortSteps)
{
    Scenario scenario = runningModel(counter());
    scenario.dt = 1e-5;
    scenario.parameters["counter"]["rate"] = {1e-6}; // Only the remainders can hold it.
    const std::string unbroken = hashAfter(scenario, 20);
    scenario.events
        = {{7, loading({counter({.columns = {"new", "b", "a"}})})}, {9, loading({counter()})}};
    EXPECT_EQ(hashAfter(scenario, 20), unbroken);
}

TEST(Model, ReloadsOfOneStepEachTakeEffect)
{
    Scenario scenario = runningModel(counter({.fields = {}}));
    scenario.events = {{3, loading({counter({.columns = {"b"}, .fields = {}})})},
                       {3, loading({counter({.fields = {}})})}};
    Simulation simulation(scenario, catalogue(), 1);
    advance(simulation, 4);
    EXPECT_THAT(firstColumns(simulation.state()), ElementsAre(101, 105));
}

TEST(Model, SwitchStartsColumnsAndFieldsAfreshWhateverTheirNames)
{
    Scenario scenario = runningModel(counter());
    scenario.models.push_back(counter({.name = "other", .start = 200}));
    scenario.dt = 1e-5;
    scenario.parameters["counter"]["rate"] = {1e-6};
    Simulation simulation(scenario, catalogue(), 1);
    advance(simulation, 5);
    const State& state = simulation.state();
    ASSERT_NE(state.agents.remainders.value().own[0][0], 0);
    simulation.apply(setting("behaviour", {std::string("Other")}));
    EXPECT_THAT(firstColumns(state), ElementsAre(200, 201));
    EXPECT_THAT(firstCells(state), ElementsAre(200, 200));
    EXPECT_THAT(state.agents.remainders.value().own, Each(Each(0)));
}

TEST(Model, ComesAndGoesTogetherWithASwitch)
{
    Simulation simulation(Scenario{}, catalogue(), 1);
    simulation.apply(
        loading({counter()}, {{"behaviour", {std::string("counter")}}, {"rate", {2.0}}}));
    simulation.advance();
    EXPECT_THAT(firstColumns(simulation.state()), ElementsAre(102, 103));

    EXPECT_THAT([&] { simulation.apply(loading({})); },
                ThrowsMessage<InputError>(HasSubstr("\"counter\"")));
    simulation.apply(loading({}, {{"behaviour", {std::string("vicsek")}}}));
    EXPECT_EQ(simulation.state().compiled->behaviour.get(), catalogue().find("vicsek"));
}

TEST(Model, ReloadKeepsTheValuesAndRampsOfParametersThatRemain)
{
    Scenario scenario = runningModel(counter({.parameters = {"rate", "old"}}));
    scenario.groups[0].parameters["counter"]["old"] = {4.0};
    scenario.ramps = {{.id = 0, .path = "parameters.counter.old", .points = {{0, 1}, {9, 2}}},
                      {.id = 1, .path = "parameters.counter.rate", .points = {{0, 5}, {9, 5}}}};
    Simulation simulation(scenario, catalogue(), 1);
    const State& state = simulation.state();

    const auto before = state.scenario;
    EXPECT_THAT([&] { simulation.apply(loading({counter({.mostRate = 2})})); },
                ThrowsMessage<InputError>(HasSubstr("parameters.counter.rate")));
    EXPECT_EQ(state.scenario, before);

    simulation.apply(loading({counter()}));
    simulation.advance();
    EXPECT_THAT(firstColumns(state), ElementsAre(105, 106));
    EXPECT_THAT(state.scenario->ramps, ElementsAre(scenario.ramps[1]));
    EXPECT_TRUE(state.scenario->groups[0].parameters.empty());
    EXPECT_EQ(findParameter(state.scenario->parameters, "counter", "old"), nullptr);
}

TEST(Model, LivesAsLongAsASnapshotThatRunsIt)
{
    auto simulation = std::make_unique<Simulation>(runningModel(counter()), catalogue(), 1);
    const std::weak_ptr<const Behaviour> first = simulation->state().compiled->behaviour;
    advance(*simulation, 3);
    Snapshot snapshot = simulation->snapshot();
    simulation->apply(loading({counter({.columns = {"c"}})}));
    advance(*simulation, 3);
    EXPECT_FALSE(first.expired());

    simulation = std::make_unique<Simulation>(*snapshot, catalogue(), 2);
    snapshot.reset();
    advance(*simulation, 3);
    EXPECT_EQ(hashOf(simulation->state()), hashAfter(runningModel(counter()), 6));
    simulation->apply(loading({counter()}));
    EXPECT_TRUE(first.expired());
}

TEST(Model, RunsAgainWhenTheTimelineGoesBackBeforeItsReload)
{
    Runner runner(runningModel(counter()), catalogue(), {"start"}, 1);
    Timeline timeline(runner, catalogue().schemas());
    const auto goTo = [&](std::int64_t step) {
        timeline.approach(timeline.momentAt(step));
        while (runner.state().step < step)
            timeline.advance();
        return std::pair(hashOf(runner.state()), runner.sample().readings[0]);
    };
    const auto early = goTo(20);
    goTo(25);
    timeline.apply({loading({counter({.columns = {"new", "a"}, .start = 200})})});
    const auto late = goTo(60);
    EXPECT_EQ(late.second, 200);
    EXPECT_EQ(timeline.extent().marks->at(0).text, "Change models");

    EXPECT_EQ(goTo(20), early);
    EXPECT_EQ(early.second, 100);
    while (runner.state().step < 60)
        timeline.advance();
    EXPECT_EQ(hashOf(runner.state()), late.first);
}

TEST(Model, IsRefusedWithTheCause)
{
    EXPECT_THAT(
        [] {
            counter({.columns = {"a", "a"}});
        },
        ThrowsMessage<InputError>(HasSubstr("its column \"a\"")));
    Scenario scenario = runningModel(counter());
    EXPECT_THAT([&] { toToml(scenario); }, ThrowsMessage<InputError>(HasSubstr("\"counter\"")));
    EXPECT_THROW(toToml({.events = {{1, loading(scenario.models)}}}), InputError);
    scenario.models.push_back(counter());
    EXPECT_THAT(refusalOf(scenario), HasSubstr("two models are called \"counter\""));
}

} // namespace
} // namespace volery::test
