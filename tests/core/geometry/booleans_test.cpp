#include "support.h"
#include "volery/geometry/shapes/booleans.h"

#include <gmock/gmock.h>

#include <numbers>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Shapes = std::vector<Shape>;

Shape box(double left, double bottom, double right, double top)
{
    return Rectangle{{(left + right) / 2, (bottom + top) / 2}, {right - left, top - bottom}};
}

template <typename List>
bool isInAny(const List& shapes, const Vec2& point)
{
    return std::ranges::any_of(shapes, [&](const Shape& one) { return isInShape(one, point); });
}

/// Checks `result` at random points of the square up to `side`, but for those where `expected`
/// changes within `margin`.
template <typename List, typename Expected>
void expectCovers(const List& result, const Expected& expected, double side, double margin,
                  Chance& dice)
{
    for (const auto& shape : result)
        ASSERT_EQ(fault(shape), std::nullopt);
    for (int sample = 0; sample < 100; ++sample) {
        const Vec2 point{dice.between(0, side), dice.between(0, side)};
        const bool inside = expected(point);
        if (isInAny(result, point) == inside)
            continue;
        bool isNearBorder = false;
        for (int probe = 0; probe < 360; ++probe)
            isNearBorder
                |= expected(point + polar(margin * (probe % 10 + 1) / 10, probe)) != inside;
        ASSERT_TRUE(isNearBorder) << testing::PrintToString(point) << " should be " << inside;
    }
}

/// On a grid of tenths, which doubles do not hold exactly, so sides and corners all but coincide.
Ring gridRing(Chance& dice, int corners)
{
    Ring ring(corners);
    for (Vec2& point : ring)
        point = {dice.below(7) * 0.1, dice.below(7) * 0.1};
    return ring;
}

Shapes gridShapes(Chance& dice, int count)
{
    Shapes shapes;
    while (std::ssize(shapes) < count) {
        const Ring ring = gridRing(dice, 3);
        if (dice.below(2) == 0)
            shapes.push_back(box(ring[0].x(), ring[0].y(), ring[0].x() + 0.1, ring[0].y() + 0.2));
        else if (std::abs(cross(ring[1] - ring[0], ring[2] - ring[0])) > 1e-6)
            shapes.emplace_back(Polygon{ring});
    }
    return shapes;
}

TEST(Booleans, UnitesNeighboursWithoutSeamsOrNeedlessPoints)
{
    EXPECT_THAT(
        united(Shapes{box(0.1, 0, 0.3, 0.7), box(0.3, 0, 0.6, 0.7), Line{{{0, 0}, {9, 9}}}}),
        ElementsAre(Polygon{{{0.1, 0}, {0.6, 0}, {0.6, 0.7}, {0.1, 0.7}}}));
    EXPECT_THAT(united(Shapes{}), IsEmpty());
    EXPECT_THAT(united(Shapes{box(0, 0, 5, 0), Circle{{1, 1}, 0}}), IsEmpty());
}

TEST(Booleans, SubtractsAreas)
{
    const Shape wall = box(0, 0, 10, 10);
    EXPECT_THAT(subtracted(wall, Shapes{box(2, 2, 4, 4)}),
                ElementsAre(Polygon{{{0, 0}, {10, 0}, {10, 10}, {0, 10}},
                                    {{{2, 2}, {2, 4}, {4, 4}, {4, 2}}}}));
    EXPECT_THAT(subtracted(wall, Shapes{box(10, 0, 20, 10), Circle{{-1, -1}, 1.2}}),
                ElementsAre(wall));
    EXPECT_THAT(subtracted(wall, Shapes{Line{{{-1, 5}, {11, 5}}}}), ElementsAre(wall));
    EXPECT_THAT(subtracted(wall, Shapes{box(0, 0, 5, 10), box(5, 0, 10, 10)}), IsEmpty());
}

TEST(Booleans, ThinLinesStayLines)
{
    const Shape loop = Line{{{0, 0}, {10, 0}, {10, 10}, {0, 10}}, 0, true};
    EXPECT_THAT(subtracted(loop, Shapes{box(8, 4, 12, 6)}),
                ElementsAre(Line{{{10, 6}, {10, 10}, {0, 10}, {0, 0}, {10, 0}, {10, 4}}}));
    EXPECT_THAT(subtracted(loop, Shapes{box(10, 4, 12, 6)}), ElementsAre(loop));
    EXPECT_THAT(subtracted(loop, Shapes{box(-1, -1, 11, 11)}), IsEmpty());
    EXPECT_THAT(
        subtracted(Doorway{{{{0, 0}, {10, 0}}}, 0, 2}, Shapes{box(1, -1, 2, 1)}),
        ElementsAre(Line{{{0, 0}, {1, 0}}}, Line{{{2, 0}, {4, 0}}}, Line{{{6, 0}, {10, 0}}}));
    EXPECT_THAT(subtracted(box(0, 0, 10, 0), Shapes{box(1, -1, 12, 1)}),
                ElementsAre(Line{{{0, 0}, {1, 0}}}));
}

TEST(Booleans, AThickLineStaysLinesOnlyIfCutThrough)
{
    const Shape wall = Line{{{0, 0}, {100, 0}}, 4};
    EXPECT_THAT(subtracted(wall, Shapes{box(40, -9, 60, 9)}),
                ElementsAre(Line{{{0, 0}, {38, 0}}, 4}, Line{{{62, 0}, {100, 0}}, 4}));
    EXPECT_THAT(subtracted(wall, Shapes{box(90, -9, 110, 9)}),
                ElementsAre(Line{{{0, 0}, {88, 0}}, 4}));
    EXPECT_THAT(subtracted(wall, Shapes{box(-9, -9, 110, 9)}), IsEmpty());

    const Shapes nicked = subtracted(wall, Shapes{box(48, -1.5, 52, 9)});
    ASSERT_EQ(nicked.size(), 1U);
    EXPECT_TRUE(isInShape(nicked[0], {50, -1.75}));
    EXPECT_FALSE(isInShape(nicked[0], {50, -1.25}));
}

TEST(Booleans, RepairsPolygons)
{
    EXPECT_THAT(repaired({{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}),
                ElementsAre(Polygon{{{0, 0}, {1, 1}, {0, 2}}}, Polygon{{{1, 1}, {2, 0}, {2, 2}}}));
    EXPECT_THAT(repaired({{{0, 0}, {4, 0}, {9, 0}, {4, 0}, {4, 4}, {4, 4}, {0, 4}}}),
                ElementsAre(Polygon{{{0, 0}, {4, 0}, {4, 4}, {0, 4}}}));
    EXPECT_THAT(repaired({{{0, 0}, {4, 0}, {4, 4}, {0, 4}}, {{{2, -1}, {9, -1}, {9, 9}, {2, 9}}}}),
                ElementsAre(Polygon{{{0, 0}, {2, 0}, {2, 4}, {0, 4}}}));
    EXPECT_THAT(repaired({{{0, 0}, {1, 1}, {3, 3}}}), IsEmpty());
    EXPECT_THAT(repaired({{{1, 1}}}), IsEmpty());
    EXPECT_THAT(repaired({}), IsEmpty());
    EXPECT_THROW(repaired({{{0, 0}, {1, std::nan("")}, {3, 0}}}), std::runtime_error);
}

TEST(Booleans, KnowsWhatHasArea)
{
    EXPECT_TRUE(hasArea(Line{{{0, 0}, {1, 0}}, 1}));
    EXPECT_TRUE(hasArea(Polygon{{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}));
    EXPECT_FALSE(hasArea(Polygon{{{0, 0}, {1, 1}, {2, 2}}}));
    EXPECT_FALSE(hasArea(Doorway{{{{0, 0}, {10, 0}}}, 0, 2}));
    EXPECT_FALSE(hasArea(Ellipse{{0, 0}, {3, 0}}));
}

TEST(Booleans, SimplifiesAStroke)
{
    const Ring stroke{{0, 0}, {1, 0.1}, {2, -0.1}, {3, 0}, {3.1, 2}, {3, 4}};
    EXPECT_THAT(simplified(stroke, 0.2), ElementsAre(Vec2{0, 0}, Vec2{3, 0}, Vec2{3, 4}));
    EXPECT_EQ(simplified(stroke, 0.01), stroke);
    EXPECT_THAT(simplified(Ring{{0, 0}, {5, 0}, {0, 0}}, 1), testing::SizeIs(3));
    EXPECT_THAT(simplified(Ring(3, Vec2{1, 1}), 1), testing::Each(Vec2{1, 1}));
}

TEST(Booleans, AgreeWithSamplingOnAGrid)
{
    for (int seed = 0; seed < 1000 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Chance dice(seed);
        const Shapes shapes = gridShapes(dice, 10);
        const std::vector<Polygon> all = united(shapes);
        expectCovers(
            all, [&](const Vec2& at) { return isInAny(shapes, at); }, 0.8, 1e-8, dice);

        const Shapes cutters = gridShapes(dice, 4);
        expectCovers(
            subtracted(all.front(), cutters),
            [&](const Vec2& at) { return isInShape(all.front(), at) && !isInAny(cutters, at); },
            0.8, 1e-8, dice);
    }
}

TEST(Booleans, FillRulesAgreeWithWindingNumbers)
{
    for (int seed = 0; seed < 500 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Chance dice(seed);
        const std::vector rings{gridRing(dice, 9), gridRing(dice, 5)};
        const auto winding = [&](const Vec2& at) {
            double angle = 0;
            for (const Ring& ring : rings) {
                forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
                    angle += std::atan2(cross(from - at, to - at), dot(from - at, to - at));
                });
            }
            return std::lround(angle / (2 * std::numbers::pi));
        };
        expectCovers(
            filled(rings, FillRule::NonZero), [&](const Vec2& at) { return winding(at) != 0; }, 0.6,
            1e-8, dice);
        expectCovers(
            filled(rings, FillRule::EvenOdd), [&](const Vec2& at) { return winding(at) % 2 != 0; },
            0.6, 1e-8, dice);
    }
}

TEST(Booleans, AgreeWithSamplingForEveryKindOfShape)
{
    for (int seed = 0; seed < 400 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Chance dice(seed);
        Shapes shapes(6);
        for (Shape& shape : shapes)
            shape = dice.shape({dice.between(30, 70), dice.between(30, 70)}, 30);
        const std::vector<Polygon> all = united(shapes);
        expectCovers(
            all, [&](const Vec2& at) { return isInAny(shapes, at); }, 100, 0.3, dice);

        const auto cutters = std::span(shapes).subspan(4);
        const Shapes rest = subtracted(shapes[0], cutters);
        const bool isRoundedOff = !rest.empty() && std::holds_alternative<Line>(rest[0]);
        expectCovers(
            rest,
            [&](const Vec2& at) {
                return isInShape(shapes[0], at) && !isInAny(cutters, at)
                    && (!isRoundedOff || isInAny(rest, at));
            },
            100, 0.3, dice);
    }
}

} // namespace
} // namespace volery
