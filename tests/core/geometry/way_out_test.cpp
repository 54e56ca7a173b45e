#include "support.h"
#include "volery/geometry/walls/way_out.h"

namespace volery {
namespace {

/// Where an agent goes when `added` are put down among `fixed`.
std::optional<Vec3f> wayOut(std::vector<Shape> fixed, const std::vector<Shape>& added,
                            const Vec3f& position, Edges edges = Edges::Reflect)
{
    const Terrain before(layoutOf(edges, fixed));
    fixed.insert(fixed.end(), added.begin(), added.end());
    const Terrain after(layoutOf(edges, fixed));
    return CoveredAgentMover(before, after).nearestReachable(position, 0);
}

TEST(WayOut, DoesNotCrossAFixedWall)
{
    for (const double thickness : {0.0, 0.8}) {
        const auto end = wayOut({Line{{{60, 0}, {60, 100}}, thickness}},
                                {Rectangle{{56, 50}, {9, 40}}}, {59, 50, 0});
        EXPECT_TRUE(isCloseTo(end.value(), {51.5, 50, 0}, 1e-3));
    }
}

TEST(WayOut, EndsWhereASlantingWallLeavesTheBlock)
{
    const auto end
        = wayOut({Line{{{0, 0}, {100, 100}}}}, {Rectangle{{40, 50}, {40, 90}}}, {57, 58, 0});
    EXPECT_TRUE(isCloseTo(end.value(), {60, 60, 0}, 1e-3));
}

TEST(WayOut, GoesRoundAShortWallAndAlongABentCorridor)
{
    const Shape block = Rectangle{{50, 50}, {60, 60}};
    EXPECT_TRUE(isCloseTo(wayOut({Line{{{78, 49}, {78, 53}}}}, {block}, {77, 50, 0}).value(),
                          {80, 49, 0}, 1e-2));
    const Shape corridor = Line{{{90, 62}, {48, 62}, {48, 40}, {52, 40}, {52, 58}, {90, 58}}, 1};
    const Vec3f end = wayOut({corridor}, {block}, {50, 42, 0}).value();
    EXPECT_TRUE(isCloseTo(end, {80, 58.5, 0}, 0.1));
}

TEST(WayOut, IsNoneFromASealedRoomButLeadsThroughWhatCameWithTheBlock)
{
    const Shape room = Line{regularPolygon({50, 50}, 5, 6), 0, true};
    const Shape block = Circle{{50, 50}, 10};
    EXPECT_FALSE(wayOut({room}, {block}, {51, 50, 0}));
    EXPECT_TRUE(isCloseTo(wayOut({}, {room, block}, {51, 50, 0}).value(), {60, 50, 0}, 1e-3));
}

TEST(WayOut, HeedsWallsBeyondAWrappedEdge)
{
    const std::vector<Shape> block{Rectangle{{5, 50}, {14, 40}}};
    EXPECT_TRUE(isCloseTo(wayOut({}, block, {1, 50, 0}, Edges::Wrap).value(), {100, 50, 0}, 1e-3));
    EXPECT_TRUE(
        isCloseTo(wayOut({Rectangle{{99, 50}, {4, 100}}}, block, {1, 50, 0}, Edges::Wrap).value(),
                  {12, 50, 0}, 1e-3));
}

TEST(WayOut, KeepsEveryAgentOnItsSideOfAPen)
{
    Chance chance(3);
    int moved = 0;
    for (int round = 0; round < 200; ++round) {
        const std::vector<Vec2> pen = regularPolygon({50, 50}, 40, 3 + chance.below(30));
        Layout layout = layoutOf(static_cast<Edges>(round % 4), {Line{pen, round % 3 * 0.5, true}});
        layout.world.size[2] = round % 5 == 0 ? 50 : 0;
        const Terrain before(layout);
        const Vec2 centre = Vec2{50, 50} + polar(chance.between(20, 45), chance.between(0, 360));
        if (round % 7 == 0)
            layout.obstacles.push_back({lifted(centre, layout.world.size.z() / 2), 15});
        else
            layout.walls.push_back(chance.shape(centre, 15));
        const Terrain after(layout);
        CoveredAgentMover finder(before, after);
        for (int agent = 0; agent < 300; ++agent) {
            const Vec3f start = chance.pointIn(layout.world);
            if (!before.isFree(start, 0) || after.isFree(start, 0))
                continue;
            const auto end = finder.nearestReachable(start, 0);
            ASSERT_TRUE(end) << "round " << round;
            ASSERT_FALSE(isInSolid(layout, widened(*end), 0));
            ASSERT_EQ(isInPolygon(pen, flat(widened(*end))),
                      isInPolygon(pen, flat(widened(start))));
            ++moved;
        }
    }
    EXPECT_GT(moved, 500);
}

} // namespace
} // namespace volery
