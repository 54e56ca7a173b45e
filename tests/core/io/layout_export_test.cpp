#include "drawings.h"
#include "volery/io/drawings/layout_export.h"

namespace volery::drawings {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

Scenario layout()
{
    return {.title = "<A & B>",
            .world = {{120.5, 80.1, 0}},
            .walls
            = {{0, "a <b> & \"c\"", Rectangle{{10.1, 20.2}, {5.5, 0.3}}},
               {1, "", Rectangle{{30, 20}, {10, 4}, 33.3}},
               {2, "Säule", Circle{{50, 70.7}, 3}},
               {3, "", Ellipse{{70, 20}, {9, 4}, -120}},
               {4, "", Polygon{{{0, 40}, {9, 40}, {9, 49.9}}, {{{6, 41}, {8, 41}, {8, 43}}}}},
               {5, "", Line{{{100, 10}, {110, 10.1}, {130, 30}}, 2.5, true}},
               {6, "", Line{{{20, 60}, {30, 70}}}},
               {7, "", Doorway{{{{90, 0}, {90, 80}}}, 2, 10}}}};
}

TEST(Export, SvgComesBackTheSame)
{
    const Drawing drawing = parseSvg(wallsAsSvg(layout()));
    const WallArrangement back = arranged(drawing);
    std::vector<Wall> expected = layout().walls;
    expected.back().shape = Line{{{90, 0}, {90, 34}}, 2};
    expected.push_back({8, "", Line{{{90, 46}, {90, 80}}, 2}});
    EXPECT_EQ(shapesOf(back.walls), shapesOf(expected));
    EXPECT_TRUE(back.walls == expected);
    EXPECT_EQ(back.worldSize, (Vec2{120.5, 80.1}));
    EXPECT_THAT(drawing.skipped, IsEmpty());
}

TEST(Export, WktComesBackCoveringTheSame)
{
    const Shapes back
        = shapesOf(arranged(parseWkt(wallsAsWkt(layout())), {.keepsOrigin = true}).walls);
    Shapes both = shapesOf(layout().walls);
    const double area = areaOf(both);
    ASSERT_THAT(back, SizeIs(9));
    EXPECT_EQ(back[4], both[4]);
    EXPECT_EQ(back[6], both[6]);
    both.insert(both.end(), back.begin(), back.end());
    EXPECT_NEAR(areaOf(back), area, 1e-4);
    EXPECT_NEAR(areaOf(both), area, 1e-4);
}

} // namespace
} // namespace volery::drawings
