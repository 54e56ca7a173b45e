#include "flocks.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/metrics/clusters.h"
#include "volery/metrics/neighbour_counts.h"
#include "volery/scenario/models.h"

#include <gtest/gtest.h>

#include <numeric>

namespace volery::test {
namespace {

/// Without those of the birds that a wall covers.
State amongWalls(Birds birds, const World& world, const std::vector<Shape>& walls, double link)
{
    Scenario scenario = scenarioIn(world, link);
    for (const Shape& shape : walls)
        scenario.walls.push_back({.shape = shape});
    auto compiled = std::make_shared<CompiledScenario>();
    compiled->behaviour = behaviourOf(scenario, Catalogue::installed().schemas()).implementation;
    compiled->terrain = std::make_shared<Terrain>(Layout{.world = world, .walls = walls});
    std::erase_if(birds, [&](const Bird& bird) {
        return !compiled->terrain->isFree(rounded(bird.position), 0);
    });
    State state = stateOf(birds, scenario);
    state.compiled = std::move(compiled);
    return state;
}

Shape anyWall(Chance& chance)
{
    const auto point = [&] { return Vec2{chance.between(-20, 120), chance.between(-20, 120)}; };
    const Vec2 size{chance.between(1, 90), chance.between(0.1, 9)};
    switch (chance.below(5)) {
    case 0:
        return Rectangle{point(), size, chance.between(0, 180)};
    case 1:
        return Ellipse{point(), size, chance.between(0, 180)};
    case 2:
        return Circle{point(), size.y()};
    case 3:
        return Line{{point(), point(), point()}, size.y() / 3};
    default:
        const double x = chance.between(0, 100);
        return Doorway{{Vec2{x, -50}, Vec2{x, 150}}, size.y() / 3, 1};
    }
}

struct PairByPair {
    std::vector<int> neighbours;
    std::vector<int> labels;

    explicit PairByPair(const State& state)
        : neighbours(state.agents.count)
        , labels(state.agents.count, -1)
    {
        for (int first = 0, next = 0; first < state.agents.count; ++first) {
            if (labels[first] < 0)
                flood(state, first, next++);
        }
    }

    void flood(const State& state, int row, int label)
    {
        labels[row] = label;
        for (int other = 0; other < state.agents.count; ++other) {
            const Vec3 offset
                = state.scenario->world.offset(state.position(row), state.position(other));
            if (other == row || length(offset) >= linkDistance(state)
                || state.compiled->terrain->blocksSight(state.agents.position[row],
                                                        rounded(offset)))
                continue;
            ++neighbours[row];
            if (labels[other] < 0)
                flood(state, other, label);
        }
    }
};

TEST(ClustersAmongWalls, AreCutOnlyWhileWallsBlockSight)
{
    State state = amongWalls({{{490, 500, 0}}, {{510, 500, 0}}}, {{1000, 1000, 0}, Edges::Reflect},
                             {Line{{{500, 0}, {500, 1000}}, 10}}, 50);
    EXPECT_EQ(measured("clusters", state), 2);
    EXPECT_EQ(measured("red.cohesion", state), 0.5);
    Scenario clear = *state.scenario;
    clear.wallSettings.blockSight = false;
    state.scenario = std::make_shared<Scenario>(clear);
    EXPECT_EQ(measured("clusters", state), 1);
}

TEST(ClustersAmongWalls, AndNeighbourCountsAgreeWithWhatEachAgentSees)
{
    const Workers workers(1);
    for (int seed = 0; seed < 400; ++seed) {
        Chance chance(seed);
        const World world{
            {100, 100, seed % 3 == 0 ? 30.0 : 0.0},
            std::array{Edges::Wrap, Edges::Reflect, Edges::Wrap, Edges::Open}[seed % 4]};
        std::vector<Shape> walls(1 + chance.below(8));
        std::ranges::generate(walls, [&] { return anyWall(chance); });
        Birds birds;
        for (int clump = chance.below(8); clump >= 0; --clump) {
            const Vec3 middle = chance.inWorld(world);
            const double radius = std::pow(10, chance.between(-1, 1.7));
            for (int count = chance.below(90); count >= 0; --count)
                birds.push_back({middle + chance.inBall(world.dimensions()) * radius});
        }
        const State state = amongWalls(birds, world, walls, std::pow(10, chance.between(0.5, 2.1)));

        const PairByPair expected(state);
        AgentTree tree;
        tree.build(state.agents, world);
        Clusters clusters;
        clusters.find(tree, linkDistance(state), workers, LineOfSight::in(state));
        ASSERT_EQ(clusters.labels(), expected.labels) << seed;
        ASSERT_EQ(neighbourCounts(tree, Wrapping(world), linkDistance(state), 1000, workers,
                                  LineOfSight::in(state)),
                  expected.neighbours)
            << seed;
    }
}

TEST(ClustersAmongWalls, TakeLittleWorkForCrowdsWithinALinkOfEachOther)
{
    constexpr int count = 10'000;
    const World box{{100, 100, 0}, Edges::Reflect};
    const std::vector<std::tuple<World, std::vector<Shape>, int>> layouts{
        {box, {Line{{{50, 0}, {50, 100}}, 0.01}}, 2},
        {box, {Line{{{0, 10}, {100, 95}}, 0.01}}, 2},
        {box, {Line{{{0, 10}, {100, 95}}, 1}, Line{{{10, 100}, {80, 0}}, 1}}, 4},
        {torus, {Line{{{0.1, 0}, {0.1, 100}}, 0.1}, Line{{{50, 0}, {50, 100}}, 0.1}}, 2},
        {box, {Line{{{20, 20}, {80, 30}, {90, 70}, {50, 90}, {10, 60}}, 1, true}}, 2},
        {{{100, 100, 100}, Edges::Reflect}, {Line{{{0, 10}, {100, 95}}, 1}}, 2},
    };
    for (const auto& [world, walls, rooms] : layouts) {
        Chance chance(1);
        Birds birds(count);
        for (Bird& bird : birds)
            bird.position = chance.inWorld(world);
        const State state = amongWalls(birds, world, walls, 200);
        AgentTree tree;
        tree.build(state.agents, world);
        Clusters clusters;
        clusters.find(tree, 200, Workers(2), LineOfSight::in(state));
        EXPECT_EQ(clusters.sizes().size(), rooms);
        // All pairs would be 5,000 for each agent.
        EXPECT_LT(clusters.work() / count, world.dimensions() == 2 ? 250 : 500);
    }
}

} // namespace
} // namespace volery::test
