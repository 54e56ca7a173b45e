#include "graphs.h"
#include "support.h"

namespace volery {
namespace {

TEST(AmendedGraph, GivesTheWaysThatAGraphOfAllTheWallsDoes)
{
    int detours = 0;
    for (int seed = 0; seed < 60; ++seed) {
        Chance chance(seed);
        Layout whole = layoutOf(static_cast<Edges>(seed % 4), {});
        Layout still = whole;
        Layout added = whole;
        for (int wall = 0; wall < 14; ++wall) {
            whole.walls.push_back(
                chance.shape({chance.between(0, 100), chance.between(0, 100)}, 18));
            (chance.below(5) <= seed % 5 ? added : still).walls.push_back(whole.walls.back());
        }
        // Among these, corners are found by looking round, and not by trying them all.
        for (int wall = 0; seed % 3 == 0 && wall < 150; ++wall) {
            const Vec2 end{chance.between(0, 100), chance.between(0, 100)};
            still.walls.emplace_back(Line{{end, end + polar(8, chance.between(0, 360))}});
            whole.walls.push_back(still.walls.back());
        }
        const auto terrain = std::make_shared<const Terrain>(whole);
        const Vec2 goal
            = flat(widened(terrain->nearestFree(chance.pointIn(whole.world), 0).value()));
        const Route expected = routeOn(graphOf(whole), goal);
        const Route route(
            std::make_shared<const AmendedGraph>(graphOf(still), Solids(added), terrain), goal);
        for (int tries = 0; tries < 60; ++tries) {
            const Vec3f point = chance.pointIn(whole.world);
            if (!terrain->isFree(point, 0))
                continue;
            const auto wanted = expected.from(flat(widened(point)));
            const auto way = route.from(flat(widened(point)));
            ASSERT_EQ(way.has_value(), wanted.has_value()) << seed;
            if (way && !wanted->isDirect) {
                // It keeps the coarser corners of a round wall that an added one comes close to.
                ASSERT_NEAR(way->length, wanted->length, 0.005 * wanted->length) << seed;
                ++detours;
            }
        }
    }
    EXPECT_GT(detours, 1000);
}

} // namespace
} // namespace volery
