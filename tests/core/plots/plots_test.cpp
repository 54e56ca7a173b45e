#include "volery/io/examples.h"
#include "volery/plots/decimation.h"
#include "volery/plots/plot_plan.h"
#include "volery/plots/plotter.h"
#include "volery/plots/replay.h"
#include "volery/scenario/file.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const double gap = std::nan("");

const Schemas& schemas()
{
    return Catalogue::installed().schemas();
}

Scenario parsed(const std::string& toml)
{
    return parseScenario(toml, "test.toml", schemas()).scenario;
}

/// Columns "x" and "y", at half a unit of time a step.
MetricSeries seriesOf(std::int64_t steps, const std::function<double(std::int64_t)>& x,
                      const std::function<double(std::int64_t)>& y)
{
    MetricSeries series;
    series.watch({"x", "y"});
    for (std::int64_t step = 0; step < steps; ++step)
        series.add({step, 0.5 * double(step), {x(step), y(step)}});
    return series;
}

LevelMeans meansOf(const MetricSeries& series, double settle,
                   std::optional<LevelMeans::Start> start = {})
{
    LevelMeans means(settle, start);
    means.follow(series.steps(), *series.column("x"), *series.column("y"));
    return means;
}

std::vector<std::pair<double, double>> pairsOf(const std::vector<LevelMeans::Level>& levels)
{
    std::vector<std::pair<double, double>> pairs;
    pairs.reserve(levels.size());
    for (const LevelMeans::Level& level : levels)
        pairs.emplace_back(level.value, level.mean);
    return pairs;
}

TEST(SampleColumn, SumsUpAnyRowsAsAPlainLoopDoesAfterAnyChange)
{
    std::mt19937 random(1);
    const auto below = [&](std::size_t limit) { return std::size_t(random() % (limit + 1)); };
    const auto any = [&](bool isWhole) {
        return below(9) == 0 ? gap : double(below(2000)) / (isWhole ? 1 : 7) - 100;
    };
    SampleColumn column;
    std::vector<double> plain;
    for (int round = 0; round < 60; ++round) {
        for (std::size_t more = below(9000); more > 0; --more)
            column.append(plain.emplace_back(any(round % 2 == 0)));
        const std::size_t first = below(plain.size());
        std::vector<double> values(below(std::min<std::size_t>(plain.size() - first, 700)));
        std::ranges::generate(values, [&] { return any(false); });
        std::ranges::copy(values, plain.begin() + std::ptrdiff_t(first));
        column.overwrite(first, values);
        plain.resize(plain.size() - below(plain.size() / 6));
        column.truncate(plain.size());

        for (int trial = 0; trial < 20; ++trial) {
            const std::size_t end = trial == 0 ? plain.size() : below(plain.size());
            const std::size_t begin = trial == 0 ? 0 : below(end);
            std::vector<double> numbers;
            for (std::size_t row = begin; row < end; ++row) {
                if (!std::isnan(plain[row]))
                    numbers.push_back(plain[row]);
            }
            const SampleColumn::Summary summary = column.summary(begin, end);
            ASSERT_EQ(summary.count, numbers.size());
            if (numbers.empty())
                continue;
            EXPECT_EQ(plain[summary.lowestRow], std::ranges::min(numbers));
            EXPECT_EQ(column[summary.highestRow], std::ranges::max(numbers));
            EXPECT_NEAR(summary.sum, std::accumulate(numbers.begin(), numbers.end(), 0.0), 1e-4);
        }
    }
}

TEST(Decimation, KeepsPeaksAndGapsOfAMillionStepsInAFewPointsAndShowsEverySampleUpClose)
{
    const auto valueAt = [](std::int64_t step) {
        if (step == 123'457 || step == 700'001)
            return step == 123'457 ? 9.0 : -9.0;
        return step >= 500'000 && step < 510'000 ? gap : std::sin(double(step));
    };
    const MetricSeries series = seriesOf(
        1'000'001, [](std::int64_t) { return 400; }, valueAt);
    const SampleColumn& y = *series.column("y");
    const std::vector<std::size_t> rows = rowsToDraw(series.steps(), y, {0, 1e6}, 400);
    EXPECT_LE(rows.size(), 3 * 400);
    EXPECT_TRUE(std::ranges::is_sorted(rows));
    EXPECT_THAT(rows, testing::IsSupersetOf({0, 123'457, 700'001, 1'000'000}));
    EXPECT_TRUE(std::ranges::any_of(rows, [&](std::size_t row) { return std::isnan(y[row]); }));

    std::vector<std::size_t> all(203);
    std::iota(all.begin(), all.end(), 899'999);
    EXPECT_EQ(rowsToDraw(series.times(), y, {450'000, 450'100}, 400), all);
    for (const std::size_t row : all)
        EXPECT_EQ(y[row], std::sin(double(row)));

    // One column of doubles and three that floats hold, with a byte each for its pyramid.
    EXPECT_LT(series.bytes(), 1'000'000 * (9.2 + 3 * 5.2));
}

TEST(MetricSeries, KeepsLaterSamplesThroughRepeatsUntilTheyAreCutOff)
{
    MetricSeries series;
    series.watch({"y"});
    for (const std::int64_t step : {0, 4, 8, 12, 4, 6})
        series.add({step, double(step), {10.0 * double(step)}});
    EXPECT_EQ(series.size(), 4);
    EXPECT_EQ(series.valueAt(6, "y"), 60);
    EXPECT_EQ(series.valueAt(9, "y"), 80);
    EXPECT_EQ(series.valueAt({}, "y"), 120);

    series.cutAfter(6);
    series.add({7, 7, {-1.0}});
    ASSERT_EQ(series.size(), 4);
    EXPECT_EQ((*series.column("y"))[2], 60);
    EXPECT_EQ((*series.column("y"))[3], -1);
}

TEST(MetricSeries, TheSmoothedFlowIsTheRiseOfTheCountHoweverSamplesAreThinned)
{
    std::mt19937 random(2);
    std::map<std::int64_t, double> countAt{{0, 0}};
    MetricSeries series;
    series.watch({"flow"});
    series.add({0, 0, {std::nullopt}});
    for (int row = 1; row < 5000; ++row) {
        const auto [last, count] = *countAt.rbegin();
        const auto steps = std::int64_t(1 + random() % 9);
        const double exited = row > 4000 ? 0 : double(random() % 4);
        countAt[last + steps] = count + exited;
        series.add({last + steps, double(last + steps), {exited / double(steps)}});
        if (row % 700 == 0)
            series.column("flow", 100);
    }
    const SampleColumn& means = *series.column("flow", 100);
    EXPECT_TRUE(std::isnan(means[0]));
    for (std::size_t row = 1; row < series.size(); ++row) {
        const auto step = std::int64_t(series.steps()[row]);
        const auto [from, count]
            = *std::prev(countAt.upper_bound(std::max<std::int64_t>(step - 100, 0)));
        ASSERT_NEAR(means[row], (countAt[step] - count) / double(step - from), 1e-12) << step;
    }
    EXPECT_EQ(means.back(), 0);
}

TEST(MetricSeries, AveragesHeadingsAndWrappedCentresRoundTheirCircles)
{
    MetricSeries series;
    series.watch({"noise", "heading", "herd.centre_x"});
    for (int step = 0; step < 40; ++step) {
        const World world{.size = {1000, 400}, .edges = step < 20 ? Edges::Wrap : Edges::Reflect};
        const bool isEven = step % 2 == 0;
        series.add(
            {step, 1.0 * step, {step < 20 ? 1 : 2, isEven ? 179 : -177, isEven ? 1 : 995}, world});
    }
    EXPECT_NEAR(series.valueAt(15, "heading", 10), -179, 1e-9);
    EXPECT_NEAR(series.valueAt(15, "herd.centre_x", 10), 998, 1e-9);
    EXPECT_TRUE(std::isnan(series.valueAt(25, "herd.centre_x", 10))) << "The edges have changed.";
    EXPECT_EQ(series.valueAt(35, "herd.centre_x", 10), 498);

    const auto meanAt = [&](const std::string& name, int level) {
        LevelMeans means(0);
        means.follow(series.steps(), *series.column("noise"), *series.column(name),
                     series.circular(name));
        return means.levels(Slope::Rising).at(level).mean;
    };
    EXPECT_NEAR(meanAt("heading", 0), -179, 1e-9);
    EXPECT_NEAR(meanAt("herd.centre_x", 0), 998, 1e-9);
    EXPECT_EQ(meanAt("herd.centre_x", 1), 498);

    series.cutAfter(19);
    for (int step = 20; step < 30; ++step)
        series.add({step, 1.0 * step, {1, 0, step % 2 == 0 ? 3 : 999}, {.size = {1000, 400}}});
    EXPECT_NEAR(series.valueAt(29, "herd.centre_x", 10), 1, 1e-9);
}

TEST(LevelMeans, LeaveOutTheStartOfEachLevelAndKeepTheBranchesApart)
{
    // Each level settles after 40 of its 100 steps, at 10 times its value, plus 1 on the way down.
    const std::array<double, 7> levels{1, 2, 3, 2, 1, 2, 3};
    const auto x = [&](std::int64_t step) { return levels.at(step / 100); };
    const auto y = [&](std::int64_t step) {
        return step % 100 < 40 ? 1000 : 10 * x(step) + (step >= 300 && step < 500 ? 1 : 0);
    };
    const MetricSeries series = seriesOf(700, x, y);
    const LevelMeans means = meansOf(series, 0.5);
    using Pair = std::pair<double, double>;
    EXPECT_THAT(pairsOf(means.levels(Slope::Rising)),
                ElementsAre(Pair{1, 10}, Pair{2, 20}, Pair{3, 30}));
    EXPECT_THAT(pairsOf(means.levels(Slope::Falling)), ElementsAre(Pair{1, 11}, Pair{2, 21}));
    EXPECT_EQ(means.levels(Slope::Rising)[1].samples, 100);
    EXPECT_EQ(meansOf(series, 0).levels(Slope::Rising)[0].mean, 0.4 * 1000 + 0.6 * 10);

    const MetricSeries down = seriesOf(
        200, [](std::int64_t step) { return step < 100 ? 5 : 4; }, y);
    EXPECT_THAT(meansOf(down, 0.5).levels(Slope::Rising), testing::IsEmpty());
    EXPECT_THAT(pairsOf(meansOf(down, 0.5).levels(Slope::Falling)),
                ElementsAre(Pair{4, 20}, Pair{5, 10}));
}

TEST(LevelMeans, StartWhereTheRampTakesHold)
{
    // It stood at 20, and a ramp from step 50 was added at step 53.
    const auto x = [](std::int64_t step) {
        return step <= 53 ? 20 : step < 100 ? 0 : step < 150 ? 50 : 0;
    };
    const MetricSeries series
        = seriesOf(200, x, [](std::int64_t step) { return double(step < 150); });
    const LevelMeans means = meansOf(series, 0, {{.step = 50, .value = 0}});
    using Pair = std::pair<double, double>;
    EXPECT_THAT(pairsOf(means.levels(Slope::Rising)), ElementsAre(Pair{0, 1}, Pair{50, 1}));
    EXPECT_THAT(pairsOf(means.levels(Slope::Falling)), ElementsAre(Pair{0, 0}));
    EXPECT_EQ(meansOf(series, 0, {{.step = 60, .value = 0}}).levels(Slope::Rising)[0].samples, 40);
}

TEST(LevelMeans, AContinuousRampIsBinnedAlikeWhetherFollowedOrTakenAtOnce)
{
    constexpr std::int64_t turn = 100'000;
    const auto x = [](std::int64_t step) { return double(turn - std::abs(step - turn)) / 5000; };
    const auto y = [&](std::int64_t step) { return 3 * x(step) + (step > turn ? 7 : 0); };
    MetricSeries series;
    series.watch({"x", "y"});
    LevelMeans followed(0.5);
    for (std::int64_t step = 0; step <= 2 * turn; ++step) {
        series.add({step, double(step), {x(step), y(step)}});
        if (step % 1000 == 0)
            followed.follow(series.steps(), *series.column("x"), *series.column("y"));
    }
    EXPECT_TRUE(followed.isBinned());
    EXPECT_LE(followed.dots().size(), 1024);
    for (const Slope slope : {Slope::Rising, Slope::Falling}) {
        const std::vector<LevelMeans::Level> levels = followed.levels(slope);
        EXPECT_THAT(levels.size(), testing::AllOf(testing::Ge(20), testing::Le(42)));
        EXPECT_EQ(pairsOf(levels), pairsOf(meansOf(series, 0.5).levels(slope)));
        std::int64_t samples = 0;
        for (const LevelMeans::Level& level : levels) {
            EXPECT_NEAR(level.mean, 3 * level.value + (slope == Slope::Falling ? 7 : 0), 1e-9);
            samples += level.samples;
        }
        EXPECT_EQ(samples, slope == Slope::Rising ? turn + 1 : turn);
    }
}

TEST(Histogram, CountsSpeedsAndDistancesAcrossWrappedEdgesAndByGroup)
{
    const Scenario scenario = parsed(R"(
        world.size = [100, 100]
        group = [{ name = "a", agents = [[1, 50, 3, 4], [98, 50, 0, 2], [50, 50, 2, 0]] },
                 { name = "b", agents = [[50, 51, 0.6, 0.8]] }]
        plot = [{ histogram = "speed" }, { histogram = "Nearest-Neighbor", by_group = true }])");
    const PlotPlan plan(scenario, schemas());
    const Simulation simulation(scenario, Catalogue::installed());
    const PlottedRun run{.distributions = distributionsOf(simulation.state(), plan.distributed())};
    EXPECT_THAT(run.distributions.of("a.nearest_neighbour"), ElementsAre(3, 3, 48));
    EXPECT_TRUE(run.distributions.of("b.nearest_neighbour").empty());

    const Diagram speeds = Plotter(plan.designs()[0]).draw({.run = &run});
    std::map<double, double> shares;
    for (const Diagram::Point& bar : speeds.curves.at(0).points) {
        if (bar.y > 0)
            shares[bar.x] = bar.y;
    }
    EXPECT_EQ(shares, (std::map<double, double>{{1, 25}, {2, 50}, {5, 25}}));
    EXPECT_EQ(Plotter(plan.designs()[1]).draw({.run = &run}).remark, "1 outside");
}

TEST(PlotPlan, SpellsOutGroupsAndSmoothsFlows)
{
    const PlotPlan plan(parsed(R"(
        group = [{ name = "a", count = 5, colour = "#102030" }, { name = "b", count = 5 }]
        zone = [{ name = "out", kind = "exit", shape = "circle", centre = [9, 9], radius = 5 }]
        plot = [{ y = ["Frontness", "deaths"], by_group = true }, { y = ["out.flow", "out.count"] }])"),
                        schemas());
    EXPECT_THAT(plan.columns(), ElementsAre("a.frontness", "b.frontness", "deaths", "out.flow",
                                            "out.count", "polarisation", "milling"));
    EXPECT_EQ(plan.designs()[0].measures[0].ink.colour, "#102030");
    PlottedRun run;
    run.series.watch(plan.columns());
    EXPECT_EQ(Plotter(plan.designs()[1]).draw({.run = &run}).note, "flow: mean of 100 steps");
}

TEST(PlotPlan, AnUnusedBehavioursMetricHidesNoParameter)
{
    Schemas more = schemas();
    more.back().metrics.push_back({.name = "noise"});
    const auto xOf = [&](const std::string& x) {
        const PlotPlan plan(parsed("plot = [{ y = 'speed', x = '" + x + "' }]"), more);
        return plan.designs()[0].plot.x;
    };
    EXPECT_EQ(xOf("noise"), "parameters.standard.noise");
    EXPECT_EQ(xOf("cohesion"), "cohesion");
    EXPECT_EQ(xOf("Trail-Mass"), "trail_mass");
}

TEST(PlotPlan, RefusesWhatCannotBePlottedByName)
{
    for (const auto& [plot, reason] : std::vector<std::pair<std::string, std::string>>{
             {"title = 'Empty'", "plot.0.y: is missing"},
             {"histogram = 'speed', y = 'speed'", "plot.0.y: unknown key"},
             {"histogram = 'age'", "nearest_neighbour"},
             {"y = 'frontness'", "It needs a group"},
             {"y = 'speed', minimum = 2, maximum = 2", "plot.0.maximum: must be above"},
             {"y = 'speed', smoothing = 1e6", "plot.0.smoothing"},
             {"y = 'speed', settle = 1", "plot.0.settle"},
             {"y = 'speed', x = 'world.edges'", "the path of a number"}}) {
        const auto load = [&] { PlotPlan(parsed("plot = [{ " + plot + " }]"), schemas()); };
        EXPECT_THAT(load, testing::ThrowsMessage<InputError>(HasSubstr(reason))) << plot;
    }
}

TEST(Plotter, EveryExampleSavesItsPlotsAndDrawsThemOnSoundAxes)
{
    for (const Example& example : examples()) {
        SCOPED_TRACE(example.name);
        const Scenario scenario = loadScenario(example.file, schemas()).scenario;
        EXPECT_EQ(parsed(toToml(scenario)).plots, scenario.plots);
        const PlotPlan plan(scenario, schemas());
        PlottedRun run;
        run.series.watch(plan.columns());
        for (const double value : {gap, 0.0, -1e-300, 1e30}) {
            const auto step = std::int64_t(run.series.size());
            run.series.add(
                {step, double(step), std::vector<Reading>(plan.columns().size(), value)});
            for (const PlotDesign& design : plan.designs()) {
                const Diagram diagram = Plotter(design).draw({.run = &run});
                for (const Diagram::Axis& axis : {diagram.x, diagram.left})
                    EXPECT_LT(axis.range.min, axis.range.max);
                const bool isFixed = design.plot.minimum || design.plot.maximum;
                EXPECT_TRUE(isFixed || diagram.left.ticks.size() == 3);
            }
        }
    }
}

TEST(PastMeter, FindsAGroupUnderItsEarlierName)
{
    const Scenario before
        = parsed("group = [{ name = 'a', count = 3 }, { name = 'b', count = 7 }]");
    Scenario after = before;
    std::swap(after.groups[0].name, after.groups[1].name);
    Runner runner(before, Catalogue::installed(), {});
    PastMeter meter({"a.population", "group.b.count"}, after, schemas());
    EXPECT_THAT(meter.measureAt(2, runner, {})->readings, ElementsAre(7, 3));
}

} // namespace
} // namespace volery
