#include "all_pairs.h"
#include "flocks.h"
#include "volery/metrics/clusters.h"
#include "volery/metrics/nearest_neighbours.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace volery::test {
namespace {

int anyBelow(int count)
{
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count));
}

Chance anyChance()
{
    return Chance(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
}

/// Sides differ by up to a hundredfold, so the link may be most of one and little of another.
World anyWorld(Chance& chance, int dimensions)
{
    return {Vec3::of([&](int axis) {
                return axis < dimensions ? std::pow(10, chance.between(1, 3)) : 0;
            }),
            *rc::gen::element(Edges::Wrap, Edges::Wrap, Edges::Wrap, Edges::Reflect, Edges::Remove,
                              Edges::Open)};
}

Vec3 wrapped(const Vec3& point, const World& world)
{
    return Vec3::of([&](int axis) {
        const double period = world.span()[axis];
        return period > 0 ? point[axis] - period * std::floor(point[axis] / period) : 0;
    });
}

Bird birdAt(const Vec3& position, Chance& chance, int dimensions)
{
    const Vec3 velocity = chance.inCube(dimensions) * 3;
    return {position, chance.below(5) == 0 ? Vec3{} : velocity, chance.below(2)};
}

/// Clumps of any size from a speck to the world, with strays and twins among them.
Birds anyBirds(Chance& chance, const World& world, int count)
{
    Birds birds;
    Vec3 middle;
    double radius = 0;
    while (std::ssize(birds) < count) {
        if (birds.empty() || chance.below(count) < 4) {
            middle = chance.inWorld(world);
            radius = std::pow(10, chance.between(-2, 3));
        }
        const int kind = chance.below(20);
        Vec3 position = wrapped(middle + chance.inBall(world.dimensions()) * radius, world);
        if (kind == 0)
            position = chance.inWorld(world);
        else if (kind == 1 && !birds.empty())
            position = birds.back().position;
        birds.push_back(birdAt(position, chance, world.dimensions()));
    }
    return birds;
}

State anyState(int dimensions, int most)
{
    Chance chance = anyChance();
    const World world = anyWorld(chance, dimensions);
    const double link = anyBelow(10) == 0 ? 0 : std::pow(10, chance.between(-1, 2.5));
    State state
        = stateOf(anyBirds(chance, world, *rc::gen::inRange(0, most)), scenarioIn(world, link));
    if (world.edges == Edges::Open)
        state.origin = chance.inCube(dimensions) * 1e6;
    return state;
}

/// Whole numbers throughout, so that many pairs are exactly a link apart.
State anyLattice(int dimensions)
{
    Chance chance = anyChance();
    World world = anyWorld(chance, dimensions);
    for (int axis = 0; axis < dimensions; ++axis)
        world.size[axis] = 1 + anyBelow(dimensions == 2 ? 80 : 25);

    Birds birds(*rc::gen::inRange(0, 600));
    for (Bird& bird : birds) {
        for (int axis = 0; axis < dimensions; ++axis)
            bird.position[axis] = chance.below(static_cast<int>(world.size[axis]));
    }
    return stateOf(birds, scenarioIn(world, std::sqrt(anyBelow(27))));
}

void assertClose(const std::string& name, const Reading& actual, const Reading& expected)
{
    if (actual.has_value() != expected.has_value()
        || (actual && !(std::abs(*actual - *expected) <= 1e-8 + 1e-12 * std::abs(*expected))))
        RC_FAIL(
            fmt::format("{} is {}, not {}", name, actual.value_or(NAN), expected.value_or(NAN)));
}

void assertEachAgentAgrees(const State& state)
{
    const Workers workers(2);
    AgentTree tree;
    tree.build(state.agents, state.scenario->world);

    Clusters clusters;
    clusters.find(tree, *state.scenario->linkDistance, workers);
    const std::vector<int> labels = allPairsLabels(state);
    RC_ASSERT(clusters.labels() == labels);
    for (int cluster = 0; cluster < std::ssize(clusters.sizes()); ++cluster)
        RC_ASSERT(clusters.sizes()[cluster] == std::ranges::count(labels, cluster));

    NearestNeighbours neighbours;
    neighbours.find(tree, workers);
    RC_ASSERT(neighbours.distances() == allPairsNearest(state));
}

class MetricsIn : public testing::TestWithParam<int> { };

TEST_P(MetricsIn, EqualTheirAllPairsDefinitions)
{
    // One meter for all cases, so that anything left over from a sample would show.
    Meter meter(flockMetricNames());
    EXPECT_TRUE(rc::check([&] {
        const State state = anyState(GetParam(), 400);
        const auto expected = allPairsMetrics(state);
        const std::vector<Reading> readings = meter.measure(state, Workers(1));
        for (std::size_t index = 0; index < readings.size(); ++index) {
            const std::string& name = meter.names()[index];
            assertClose(name, readings[index],
                        expected.contains(name) ? expected.at(name) : Reading());
        }
    }));
}

TEST_P(MetricsIn, GiveEachAgentItsClusterAndNearestNeighbour)
{
    EXPECT_TRUE(rc::check([&] { assertEachAgentAgrees(anyState(GetParam(), 1200)); }));
}

TEST_P(MetricsIn, JudgeAgentsExactlyALinkApart)
{
    EXPECT_TRUE(rc::check([&] { assertEachAgentAgrees(anyLattice(GetParam())); }));
}

TEST_P(MetricsIn, StayExactWhenWorkIsSharedOut)
{
    Chance chance(1);
    const World world{GetParam() == 2 ? Vec3{300, 200, 0} : Vec3{50, 40, 45}, Edges::Wrap};
    Birds birds(9000);
    for (Bird& bird : birds)
        bird.position = chance.inWorld(world);
    EXPECT_NO_THROW(
        assertEachAgentAgrees(stateOf(birds, scenarioIn(world, GetParam() == 2 ? 3 : 1.9))));
}

TEST_P(MetricsIn, AreUnchangedByAShiftAcrossWrappedEdges)
{
    const int dimensions = GetParam();
    const World world{{128, 96, dimensions == 3 ? 80.0 : 0.0}, Edges::Wrap};

    // Multiples of this are floats wherever they are shifted to.
    const auto snapped = [](const Vec3& v) {
        return Vec3::of([&](int axis) { return std::floor(v[axis] * 0x1p16) / 0x1p16; });
    };
    EXPECT_TRUE(rc::check([&] {
        Chance chance = anyChance();
        const Vec3 shift = snapped(chance.inWorld(world));
        Birds here = anyBirds(chance, world, *rc::gen::inRange(1, 500));
        Birds there = here;
        for (std::size_t index = 0; index < here.size(); ++index) {
            here[index].position = snapped(here[index].position);
            there[index].position = wrapped(here[index].position + shift, world);
        }

        Meter meter(flockMetricNames());
        const Scenario scenario = scenarioIn(world, chance.between(0, 20));
        const auto before = meter.measure(stateOf(here, scenario), Workers(1));
        const auto after = meter.measure(stateOf(there, scenario), Workers(1));
        for (std::size_t index = 0; index < before.size(); ++index) {
            const std::string& name = meter.names()[index];
            Reading expected = before[index];
            if (expected && name.find("centre_") != std::string::npos)
                expected = wrapped(Vec3{*expected, *expected, *expected} + shift,
                                   world)[name.back() - 'x'];
            assertClose(name, after[index], expected);
        }
    }));
}

TEST_P(MetricsIn, HaveTheSameBitsOnAnyNumberOfThreads)
{
    Chance chance(2);
    const World world{{900, 700, GetParam() == 3 ? 50.0 : 0.0}, Edges::Wrap};
    Birds birds = anyBirds(chance, world, 30'000);
    while (birds.size() < 70'000)
        birds.push_back(birdAt(chance.inWorld(world) / 3, chance, GetParam()));
    const State state = stateOf(birds, scenarioIn(world, 5));

    const std::vector<Reading> alone = Meter(flockMetricNames()).measure(state, Workers(1));
    EXPECT_EQ(std::ranges::count(alone, Reading()), 0);
    for (const int threads : {2, 7})
        EXPECT_EQ(Meter(flockMetricNames()).measure(state, Workers(threads)), alone) << threads;
}

INSTANTIATE_TEST_SUITE_P(Dimensions, MetricsIn, testing::Values(2, 3),
                         testing::PrintToStringParamName());

} // namespace
} // namespace volery::test
