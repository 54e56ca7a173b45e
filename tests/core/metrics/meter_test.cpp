#include "flocks.h"
#include "volery/geometry/angle.h"

#include <gtest/gtest.h>

#include <numbers>

namespace volery::test {
namespace {

using Expected = std::map<std::string, Reading>;
using std::numbers::sqrt2;

void expectReadings(const State& state, const Expected& expected)
{
    for (const auto& [name, value] : expected) {
        const Reading reading = measured(name, state);
        EXPECT_EQ(reading.has_value(), value.has_value()) << name;
        EXPECT_NEAR(reading.value_or(0), value.value_or(0), 1e-7) << name;
    }
}

void expectReadings(const World& world, const Birds& birds, const Expected& expected)
{
    expectReadings(stateOf(birds, scenarioIn(world)), expected);
}

/// The corners of a 6 x 8 rectangle, each 5 from its middle.
const Birds rectangle{{{0, 0, 0}, {2, 0, 0}, 0},
                      {{6, 0, 0}, {0, 1, 0}, 1},
                      {{6, 8, 0}, {0, 4, 0}, 1},
                      {{0, 8, 0}, {0, 5, 0}, 0}};

TEST(Meter, GivesTheValuesWorkedOutForARectangle)
{
    expectReadings(stateOf(rectangle, scenarioIn(plane, 7)),
                   {{"population", 4},
                    {"polarisation", std::sqrt(10) / 4},
                    {"cohesion", 0.5},
                    {"spread", 5},
                    {"milling", (0.8 + 0.6 + 0.6 - 0.6) / 4},
                    {"nearest_neighbour", 6},
                    {"clusters", 2},
                    {"speed", 3},
                    {"centre_x", 3},
                    {"centre_y", 4},
                    {"centre_z", 0},
                    {"heading", 71.565051177},
                    {"red.frontness", (0 + 2) / 2.0 / 3},
                    {"blue.frontness", (1 + 3) / 2.0 / 3}});
}

TEST(Meter, MeasuresAGroupAsIfItWereAlone)
{
    expectReadings(stateOf(rectangle, scenarioIn(plane, 7)), {{"red.population", 2},
                                                              {"red.polarisation", sqrt2 / 2},
                                                              {"red.clusters", 2},
                                                              {"red.spread", 4},
                                                              {"red.nearest_neighbour", 8},
                                                              {"red.heading", 45},
                                                              {"red.milling", 0.5},
                                                              {"blue.speed", 2.5},
                                                              {"blue.centre_x", 6}});
}

TEST(Meter, FindsAMillAboutAnyAxis)
{
    Birds ring;
    for (int degrees = 0; degrees < 360; degrees += 90) {
        const Vec2 out = direction(degrees);
        ring.push_back({{7, 3 * out.x(), 50 + 3 * out.y()}, {0, -out.y(), out.x()}});
    }
    expectReadings(space, ring,
                   {{"milling", 1},
                    {"polarisation", 0},
                    {"spread", 3},
                    {"nearest_neighbour", 3 * sqrt2},
                    {"centre_z", 50},
                    {"heading", {}},
                    {"red.frontness", {}}});
}

TEST(Meter, LooksAcrossEdgesOnlyIfTheyWrap)
{
    const Birds birds{{{97, 1, 0}, {1, 0, 0}, 0}, {{1, 98, 0}, {1, 0, 0}, 1}};
    expectReadings(torus, birds,
                   {{"centre_x", 99},
                    {"centre_y", 99.5},
                    {"spread", 2.5},
                    {"nearest_neighbour", 5},
                    {"clusters", 1},
                    {"blue.frontness", 1}});
    for (const Edges edges : {Edges::Reflect, Edges::Remove, Edges::Open}) {
        expectReadings({torus.size, edges}, birds,
                       {{"centre_x", 49},
                        {"nearest_neighbour", std::hypot(96, 97)},
                        {"clusters", 2},
                        {"blue.frontness", 0}});
    }
}

TEST(Meter, ReportsACentreOnAWrappedEdgeAsZero)
{
    EXPECT_EQ(measured("centre_x", stateOf({{{98, 5, 0}}, {{2, 5, 0}}}, scenarioIn(torus))), 0);
}

TEST(Meter, WrapsAtTheSizeThatPositionsMeet)
{
    const World world{{0.1, 1, 0}, Edges::Wrap};
    const State state = stateOf({{{0, 0, 0}}, {{0.09375, 0, 0}}}, scenarioIn(world));
    EXPECT_EQ(measured("nearest_neighbour", state), double{0.1F} - 0.09375);
}

TEST(Meter, NeverTakesAnAgentsOwnCopyForANeighbour)
{
    expectReadings({{1000, 2, 0}, Edges::Wrap}, {{{100, 0.1, 0}}, {{400, 0.1, 0}}},
                   {{"nearest_neighbour", 300}});
}

TEST(Meter, AddsTheOriginLast)
{
    State state = stateOf({{{0.001, 0, 0}}, {{0.003, 0, 0}}}, scenarioIn(plane));
    state.origin = {1e15, -4, 0};
    expectReadings(
        state,
        {{"spread", 0.001}, {"nearest_neighbour", 0.002}, {"centre_x", 1e15}, {"centre_y", -4}});
}

TEST(Meter, LinksOnlyAgentsStrictlyWithinTheDistance)
{
    const auto clusters = [](const Vec3& apart, double link) {
        return measured("clusters", stateOf({{{}}, {apart}}, scenarioIn(plane, link)));
    };
    for (const Vec3& apart : {Vec3{3, 4, 0}, Vec3{1, 1, 0}, Vec3{2, 3, 0}, Vec3{}}) {
        EXPECT_EQ(clusters(apart, length(apart)), 2);
        EXPECT_EQ(clusters(apart, std::nextafter(length(apart), 9)), 1);
        EXPECT_EQ(clusters(apart, 1e300), 1);
    }
}

TEST(Meter, LeavesAgentsAtRestOutOfHeadingMetricsAlone)
{
    expectReadings(plane, {{{0, 0, 0}, {0, 4, 0}, 0}, {{2, 1, 0}, {}, 1}},
                   {{"polarisation", 1},
                    {"heading", 90},
                    {"milling", 2 / std::sqrt(5)},
                    {"speed", 2},
                    {"centre_x", 1},
                    {"blue.frontness", 1},
                    {"blue.polarisation", {}},
                    {"blue.milling", {}},
                    {"blue.heading", {}},
                    {"blue.speed", 0}});
}

TEST(Meter, GivesHeadingsAboveMinus180AndUpTo180)
{
    const auto heading = [](const Vec3& velocity) {
        return measured("heading", stateOf({{{}, velocity}}, scenarioIn(space)));
    };
    EXPECT_EQ(heading({-1, 0, 0}), 180);
    EXPECT_EQ(heading({-1, -1e-30, 0}), 180);
    EXPECT_EQ(heading({-1, -1, 5}), -135);
    EXPECT_EQ(heading({0, 0, 1}), std::nullopt);
}

TEST(Meter, TakesNoHeadingFromRounding)
{
    Birds birds;
    for (const double degrees : {10, 130, 250})
        birds.push_back({{degrees, 0, 0}, lifted(direction(degrees))});
    expectReadings(plane, birds, {{"polarisation", 0}, {"heading", {}}, {"red.frontness", {}}});
}

TEST(Meter, KeepsOrderAtOneOrBelow)
{
    for (int degrees = 0; degrees < 90; ++degrees) {
        const State state = stateOf({{{}, lifted(direction(degrees))}}, scenarioIn(plane));
        EXPECT_LE(measured("polarisation", state).value(), 1);
    }
}

TEST(Meter, GivesAgentsAbreastTheirMeanRank)
{
    const Vec3 slant{1, 1, 0};
    expectReadings(plane,
                   {{{0, 0, 0}, slant, 0},
                    {{1, 9, 0}, slant, 0},
                    {{3, 7, 0}, slant, 0},
                    {{10, 0, 0}, slant, 1},
                    {{8, 8, 0}, slant, 0},
                    {{9, 9, 0}, slant, 0},
                    {{9, 10, 0}, slant, 0}},
                   {{"blue.frontness", 2.0 / 6}, {"red.frontness", 19.0 / 6 / 6}});
}

TEST(Meter, HasOnlyCountsForNoAgents)
{
    for (const World& world : {plane, torus, space}) {
        Expected expected;
        for (const std::string& name : flockMetricNames())
            expected[name] = name.ends_with("population") || name.ends_with("clusters") ? Reading(0)
                                                                                        : Reading();
        expectReadings(world, {}, expected);
    }
}

TEST(Meter, MeasuresOneAgent)
{
    for (const World& world : {plane, torus, space}) {
        expectReadings(world, {{{71.25, 0.5, 0}, {0, -2, 0}}},
                       {{"population", 1},
                        {"polarisation", 1},
                        {"cohesion", 1},
                        {"spread", 0},
                        {"milling", 0},
                        {"nearest_neighbour", {}},
                        {"clusters", 1},
                        {"centre_x", 71.25},
                        {"heading", -90},
                        {"red.frontness", {}},
                        {"blue.cohesion", {}}});
    }
}

TEST(Meter, FindsNoMillInAgentsOnOnePoint)
{
    Chance chance(1);
    for (int count = 2; count < 60; ++count) {
        const World& world = count % 3 == 0 ? space : torus;
        expectReadings(world, Birds(count, {chance.inWorld(world), {1, 2, 0}}),
                       {{"spread", 0},
                        {"milling", 0},
                        {"nearest_neighbour", 0},
                        {"clusters", 1},
                        {"red.frontness", 0.5},
                        {"blue.frontness", {}}});
    }
}

TEST(Meter, MeasuresTenAgentsInAVastWorld)
{
    Birds birds(10);
    for (int index = 0; index < 10; ++index)
        birds[index].position = {index * 1e8, 5e8, 0};
    expectReadings(
        {{1e9, 1e9, 0}, Edges::Wrap}, birds,
        {{"clusters", 10}, {"nearest_neighbour", 1e8}, {"spread", 2.5e8}, {"centre_y", 5e8}});
}

TEST(Meter, ReportsTheRunsTotals)
{
    State state = stateOf({}, scenarioIn(plane));
    state.births = 5'000'000'000;
    state.deaths = 7;
    state.droppedBirths = 2;
    expectReadings(state,
                   {{"births", 5e9}, {"deaths", 7}, {"dropped_births", 2}, {"red.births", {}}});
}

TEST(Meter, FollowsGroupsAndDimensionsAsTheyChange)
{
    Meter meter({"blue.centre_z", "green.population"});
    const Workers workers(1);
    EXPECT_EQ(meter.measure(stateOf(rectangle, scenarioIn(plane)), workers),
              (std::vector<Reading>{0, {}}));

    Scenario later = scenarioIn(space);
    later.groups[0].name = "blue";
    later.groups[1].name = "green";
    EXPECT_EQ(meter.measure(stateOf({{{1, 2, 3}}}, later), workers), (std::vector<Reading>{3, 0}));
    EXPECT_EQ(meter.measure(stateOf(rectangle, scenarioIn(plane)), workers),
              (std::vector<Reading>{0, {}}));
}

TEST(CollectiveState, FollowsTheThresholds)
{
    EXPECT_EQ(collectiveState(0.66, 0.34), "polarised");
    EXPECT_EQ(collectiveState(0.34, 0.66), "milling");
    EXPECT_EQ(collectiveState(0.34, 0.34), "swarm");
    for (const auto& [first, second] :
         {std::pair{0.65, 0.1}, {0.9, 0.35}, {0.35, 0.1}, {0.7, 0.7}}) {
        EXPECT_EQ(collectiveState(first, second), "in transition");
        EXPECT_EQ(collectiveState(second, first), "in transition");
    }
}

} // namespace
} // namespace volery::test
