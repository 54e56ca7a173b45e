#include "arrangements.h"
#include "volery/metrics/clusters.h"
#include "volery/metrics/nearest_neighbours.h"

#include <gtest/gtest.h>

#include <limits>

namespace volery::test {

void PrintTo(const Arrangement& arrangement, std::ostream* out)
{
    *out << arrangement.name;
}

namespace {

class Crowd : public testing::TestWithParam<Arrangement> { };

TEST_P(Crowd, HasItsKnownReadings)
{
    const Arrangement& arrangement = GetParam();
    Meter meter(
        {"clusters", "cohesion", "nearest_neighbour", "spread", "milling", "red.frontness"});
    const std::vector<Reading> readings = meter.measure(stateOf(arrangement), Workers(2));
    const bool mayLackCentre = arrangement.world.edges == Edges::Wrap && !readings[4];
    for (std::size_t index = 0; index < (mayLackCentre ? 4 : readings.size()); ++index)
        ASSERT_TRUE(readings[index] && std::isfinite(*readings[index])) << meter.names()[index];

    const std::array<Reading, 3> known{arrangement.clusters, arrangement.cohesion,
                                       arrangement.nearestNeighbour};
    for (std::size_t index = 0; index < known.size(); ++index) {
        if (known[index]) {
            EXPECT_NEAR(*readings[index], *known[index], 1e-12 * *known[index])
                << meter.names()[index];
        }
    }
    EXPECT_EQ(readings.back().value_or(0.5), 0.5);
}

TEST_P(Crowd, IsSearchedExactlyWithLittleWork)
{
    const Arrangement& arrangement = GetParam();
    const State state = stateOf(arrangement);
    const Workers workers(2);
    AgentTree tree;
    Clusters clusters;
    NearestNeighbours neighbours;
    tree.build(state.agents, arrangement.world);
    clusters.find(tree, arrangement.link, workers);
    neighbours.find(tree, workers);

    // All pairs would be 50,000 for each agent.
    EXPECT_LE(tree.nodes().size(), 2 * crowd);
    EXPECT_LT(clusters.work() / crowd, arrangement.linkWork);
    EXPECT_LT(neighbours.work() / crowd, 80);

    for (int row = 0; row < crowd; row += crowd / 20) {
        double nearest = std::numeric_limits<double>::infinity();
        int missedLinks = 0;
        for (int other = 0; other < crowd; ++other) {
            const double distance
                = length(arrangement.world.offset(state.position(row), state.position(other)));
            nearest = other == row ? nearest : std::min(nearest, distance);
            missedLinks += distance < arrangement.link
                        && clusters.labels()[other] != clusters.labels()[row];
        }
        EXPECT_DOUBLE_EQ(neighbours.distances()[row], nearest);
        EXPECT_EQ(missedLinks, 0);
    }
}

INSTANTIATE_TEST_SUITE_P(Arranged, Crowd, testing::ValuesIn(arrangements()),
                         testing::PrintToStringParamName());

} // namespace
} // namespace volery::test
