#include "graphs.h"
#include "support.h"
#include "volery/geometry/navigation/cracks.h"

namespace volery {
namespace {

/// Walls of kind `kind` that reach from the line x = 50 down or up out of the world, and come
/// closest to it at `y`.
Shape jamb(int kind, double y, double outward)
{
    const auto at = [&](double x, double depth) { return Vec2{50 + x, y + outward * depth}; };
    const std::array<Shape, 6> kinds{
        Line{{at(0, 0), at(0, 90)}},   Line{{at(0, 2), at(9, 90)}, 4},
        Rectangle{at(1, 45), {6, 90}}, Polygon{{at(0, 0), at(20, 90), at(-5, 90)}},
        Circle{at(0, 35), 35},         Ellipse{at(0, 40), {20, 80}}};
    return kinds[kind];
}

bool isPassableWhenSealed(Layout layout)
{
    for (const Crack& crack : cracksIn(Solids(layout), 0.1))
        layout.walls.emplace_back(Line{{crack.from, crack.to}});
    return routeOn(graphOf(layout), {99, 99}).from({1, 1}).has_value();
}

TEST(Cracks, LinesAcrossThemShutEveryNarrowGapAndNoWiderOne)
{
    for (const double gap : {0.002, 0.09, 0.21}) {
        for (int low = 0; low < 6; ++low) {
            for (int high = 0; high < 6; ++high) {
                const Layout layout
                    = layoutOf(Edges::Reflect, {jamb(low, 50, -1), jamb(high, 50 + gap, 1)});
                EXPECT_EQ(isPassableWhenSealed(layout), gap > 0.1) << gap << " " << low << high;
            }
            const Layout atEdge = layoutOf(
                Edges::Reflect, {jamb(low, 100 - gap, -1), Line{{{50, 0}, {50, 60}}, 12}});
            EXPECT_EQ(isPassableWhenSealed(atEdge), gap > 0.1) << gap << " " << low;
        }
    }
}

TEST(Cracks, AFinelyDrawnCurveHasNone)
{
    const Polygon ring{regularPolygon({50, 50}, 30, 4000), {regularPolygon({50, 50}, 29.95, 4000)}};
    EXPECT_TRUE(cracksIn(Solids(layoutOf(Edges::Wrap, {ring})), 0.1).empty());
}

} // namespace
} // namespace volery
