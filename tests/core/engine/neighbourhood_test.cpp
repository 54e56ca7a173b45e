#include "support/flocks.h"
#include "volery/engine/neighbourhood.h"

#include <gtest/gtest.h>

#include <random>

namespace volery::test {
namespace {

struct Arrangement {
    std::string name;
    World world;
    float radius = 1;
    double low = 0;   ///< Agents lie from here,
    double width = 0; ///< over this much of each axis.
    bool stray = false;
};

void PrintTo(const Arrangement& arrangement, std::ostream* out)
{
    *out << arrangement.name;
}

Agents agentsIn(const Arrangement& arrangement, int count)
{
    const World& world = arrangement.world;
    std::mt19937 generator(1);
    Agents agents{.dimensions = world.dimensions()};
    agents.resize(count);
    for (int row = 0; row < count; ++row) {
        agents.id[row] = row;
        for (int axis = 0; axis < agents.dimensions; ++axis) {
            double x
                = arrangement.low + arrangement.width * static_cast<double>(generator()) / 0x1p32;
            if (world.edges == Edges::Wrap && x < 0)
                x += world.size[axis];
            agents.position.axes[axis][row]
                = std::min(static_cast<float>(x), std::nextafter(world.span()[axis], 0.F));
        }
    }
    if (arrangement.stray)
        agents.position.set(count / 2, {-1e20F, 3e9F, 0});
    return agents;
}

class NeighbourhoodOf : public testing::TestWithParam<Arrangement> { };

TEST_P(NeighbourhoodOf, OffersEveryNeighbourOnceAndLittleElse)
{
    constexpr int count = 3000;
    const Arrangement& arrangement = GetParam();
    Agents agents = agentsIn(arrangement, count);
    Agents spare;
    Neighbourhood neighbourhood;
    neighbourhood.sort(agents, spare, arrangement.world, arrangement.radius, {}, Workers(3));
    ChunkPlan plan;
    neighbourhood.plan(agents, 0, count, 8, plan);

    std::int64_t neighbours = 0;
    std::int64_t offered = 0;
    int nextRow = 0;
    for (const BatchPlan& batch : plan.batches) {
        ASSERT_EQ(batch.first, nextRow);
        nextRow += batch.count;
        std::vector<const Candidates*> offers(count);
        int lastEnd = 0;
        for (int index = batch.firstCandidates; index < batch.endCandidates; ++index) {
            const Candidates& rows = plan.candidates[index];
            ASSERT_GE(rows.begin, std::exchange(lastEnd, rows.end));
            std::fill(offers.begin() + rows.begin, offers.begin() + rows.end, &rows);
            offered += std::int64_t{rows.end - rows.begin} * batch.count;
        }
        for (int row = batch.first; row < nextRow; ++row) {
            for (int other = 0; other < count; ++other) {
                const Vec3 from = widened(agents.position[row]);
                const Vec3 to = widened(agents.position[other]);
                const Vec3 offset = arrangement.world.offset(from, to);
                if (length(offset) > arrangement.radius)
                    continue;
                ++neighbours;
                ASSERT_NE(offers[other], nullptr);
                ASSERT_TRUE(offers[other]->wrapped || offset == to - from);
            }
        }
    }
    EXPECT_EQ(nextRow, count);
    EXPECT_LT(offered, 8 * neighbours + (agents.dimensions == 2 ? 50 : 120) * std::int64_t{count});
}

const std::vector<Arrangement> arrangements{
    {"Filled", {{100, 100, 0}, Edges::Wrap}, 4, 0, 100},
    {"Filled3D", {{30, 30, 30}, Edges::Wrap}, 4, 0, 30},
    {"Bounded", {{100, 100, 0}, Edges::Reflect}, 4, 0, 100},
    {"RadiusOverHalfTheWorld", {{10, 10, 0}, Edges::Wrap}, 6, 0, 10},
    {"SparseInAVastWorld", {{1e9, 1e9, 0}, Edges::Wrap}, 1, 0, 1e9},
    {"SparseInAVast3DWorld", {{1e9, 1e9, 1e9}, Edges::Remove}, 1, 0, 1e9},
    {"ClumpOnTheCornerOfAVastWorld", {{1e5, 1e5, 0}, Edges::Wrap}, 2, -30, 60},
    {"ClumpOnTheCornerOfAVast3DWorld", {{1e5, 1e5, 1e5}, Edges::Wrap}, 3, -15, 30},
    {"OpenWithAStray", {{100, 100, 0}, Edges::Open}, 2, -40, 80, true},
};

INSTANTIATE_TEST_SUITE_P(Flocks, NeighbourhoodOf, testing::ValuesIn(arrangements),
                         testing::PrintToStringParamName());

TEST(Neighbourhood, SortsAlikeOnAnyThreadsAndCanBeUndone)
{
    const Arrangement& filled = arrangements.front();
    const Agents unsorted = agentsIn(filled, 5000);
    const auto ids = [](const Agents& agents) {
        return std::vector(agents.id.begin(), agents.id.begin() + agents.count);
    };

    std::vector<std::vector<AgentId>> orders;
    for (const int threads : {1, 2, 7}) {
        Agents agents = unsorted;
        Agents spare;
        Neighbourhood neighbourhood;
        neighbourhood.sort(agents, spare, filled.world, filled.radius, {}, Workers(threads));
        orders.push_back(ids(agents));
        neighbourhood.undo(agents, spare);
        EXPECT_EQ(ids(agents), ids(unsorted));
        EXPECT_EQ(agents.position[77], unsorted.position[77]);
    }
    EXPECT_NE(orders[0], ids(unsorted));
    EXPECT_EQ(orders[1], orders[0]);
    EXPECT_EQ(orders[2], orders[0]);
}

} // namespace
} // namespace volery::test
