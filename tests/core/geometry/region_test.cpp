#include "support.h"
#include "volery/geometry/shapes/region.h"

#include <algorithm>

namespace volery {
namespace {

const World flatWorld{{100, 100, 0}, Edges::Wrap};
const World deepWorld{{100, 100, 40}, Edges::Reflect};

std::vector<Vec3> hits(const Region& region, int tries)
{
    Chance dice(1);
    std::vector<Vec3> points;
    for (int i = 0; i < tries; ++i) {
        if (const auto point = region.sample([&] { return dice.uniform(); }))
            points.push_back(*point);
    }
    return points;
}

template <typename Test>
double shareOf(const std::vector<Vec3>& points, const Test& test)
{
    return static_cast<double>(std::count_if(points.begin(), points.end(), test))
         / static_cast<double>(points.size());
}

/// Compares, square by square, with as many points found by trying the whole world. The result is
/// chi-squared, in standard deviations above what it should be.
double unevenness(const Shape& shape, const std::vector<Vec3>& points)
{
    const auto square = [](const Vec3& point) {
        return static_cast<int>(point.x() / 5) * 21 + static_cast<int>(point.y() / 5);
    };
    std::array<std::array<double, 2>, 441> counts{};
    Chance dice(2);
    for (const Vec3& point : points) {
        ++counts.at(square(point))[0];
        Vec3 fair = widened(dice.pointIn(flatWorld));
        while (!isInShape(shape, flat(fair)))
            fair = widened(dice.pointIn(flatWorld));
        ++counts.at(square(fair))[1];
    }
    double chiSquared = 0;
    int freedom = -1;
    for (const auto& [ours, fair] : counts) {
        if (ours + fair > 0) {
            chiSquared += (ours - fair) * (ours - fair) / (ours + fair);
            ++freedom;
        }
    }
    return (chiSquared - freedom) / std::sqrt(2.0 * freedom);
}

TEST(Region, SamplesEveryShapeEvenly)
{
    std::vector<Vec2> scribble = regularPolygon({50, 50}, 20, 60);
    const std::vector<Shape> shapes{
        Rectangle{{90, 40}, {70, 30}, 25},
        Ellipse{{40, 5}, {90, 40}, -30},
        Circle{{50, 50}, 30},
        Polygon{{{-20, 10}, {40, 120}, {50, 50}, {95, 80}, {70, 5}},
                {{{20, 20}, {50, 25}, {30, 50}}}},
        Line{{{10, 10}, {90, 80}, {20, 80}, {80, 10}, {75, 20}}, 14},
        Line{scribble, 30, true},
        Doorway{{{{0, 20}, {100, 70}}}, 16, 20, 0.3},
    };
    for (const Shape& shape : shapes) {
        SCOPED_TRACE(&shape - shapes.data());
        const std::vector<Vec3> points = hits(Region(shape, flatWorld), 20'000);
        ASSERT_GT(points.size(), 10'000U);
        EXPECT_EQ(shareOf(points, [&](const Vec3& p) { return isInShape(shape, flat(p)); }), 1);
        EXPECT_LT(unevenness(shape, points), 4);
    }
}

TEST(Region, HitsOftenInThinAndHugeShapes)
{
    const std::vector<Shape> shapes{
        Rectangle{{50, 50}, {100, 1e-6}, 45},
        Ellipse{{50, 50}, {100, 1e-6}, 30},
        Polygon{regularPolygon({50, 50}, 40, 7), {regularPolygon({50, 50}, 39.99999, 7)}},
        Line{{{0, 0}, {100, 90}, {0, 100}}, 1e-6},
        Rectangle{{0, 0}, {1e9, 1e9}, 10},
        Circle{{0, 0}, 1e9},
    };
    for (const Shape& shape : shapes) {
        const std::vector<Vec3> points = hits(Region(shape, flatWorld), 1000);
        EXPECT_GT(points.size(), 900U) << &shape - shapes.data();
        EXPECT_EQ(shareOf(points, [](const Vec3& p) { return std::abs(p.x() - 50) <= 50; }), 1);
    }
}

TEST(Region, WithoutAreaGivesPointsOnItself)
{
    for (const Shape& dot :
         {Shape(Circle{{7, 8}, 0}), Shape(Rectangle{{7, 8}}), Shape(Ellipse{{7, 8}})})
        EXPECT_EQ(hits(Region(dot, flatWorld), 10), std::vector(10, Vec3{7, 8, 0}));

    const std::vector<Vec3> points
        = hits(Region(Line{{{10, 30}, {10, 5}, {500, 5}}}, flatWorld), 20'000);
    ASSERT_EQ(points.size(), 20'000U);
    EXPECT_EQ(shareOf(points, [](const Vec3& p) { return p.x() == 10 || p.y() == 5; }), 1);
    EXPECT_NEAR(shareOf(points, [](const Vec3& p) { return p.x() == 10; }), 25.0 / 115, 0.012);
    EXPECT_EQ(hits(Region(Line{{{1, 2}, {93.3, 71.7}}}, flatWorld), 1000).size(), 1000U);
}

TEST(Region, LeavesOutOnlyWhatIsBeyondABoundedWorld)
{
    const Shape outside = Circle{{-50, 50}, 10};
    EXPECT_TRUE(hits(Region(outside, flatWorld), 100).empty());
    EXPECT_GT(hits(Region(outside, {{100, 100, 0}, Edges::Open}), 100).size(), 90U);
}

TEST(Region, OfTheWholeWorldFillsItsDepth)
{
    const std::vector<Vec3> points = hits(Region(deepWorld), 20'000);
    ASSERT_EQ(points.size(), 20'000U);
    EXPECT_NEAR(shareOf(points, [](const Vec3& p) { return p.x() < 30 && p.z() > 10; }), 0.225,
                0.012);
    EXPECT_EQ(shareOf(points, [](const Vec3& p) { return p.z() >= 0 && p.z() < 40; }), 1);
}

TEST(Region, IsABallIfItsCircleHasAHeight)
{
    const Region half(Circle{{50, 50}, 10, 0.0}, deepWorld);
    EXPECT_TRUE(half.contains({50, 50, 9}));
    EXPECT_FALSE(half.contains({58, 50, 8}));
    EXPECT_TRUE(Region(Circle{{50, 50}, 10}, deepWorld).contains({58, 50, 38}));

    const std::vector<Vec3> points = hits(half, 30'000);
    EXPECT_EQ(shareOf(points, [](const Vec3& p) { return p.z() >= 0; }), 1);
    EXPECT_NEAR(shareOf(points,
                        [](const Vec3& p) {
                            return length(p - Vec3{50, 50, 0}) < 5;
                        }),
                0.125, 0.01);
}

TEST(Region, ContainsWhatItsShapeDoes)
{
    Chance dice(3);
    for (int trial = 0; trial < 200; ++trial) {
        const Shape shape = dice.shape({50, 50}, 60);
        const Region region(shape, flatWorld);
        for (int i = 0; i < 200; ++i) {
            const Vec3 point = widened(dice.pointIn(flatWorld));
            ASSERT_EQ(region.contains(point), isInShape(shape, flat(point))) << trial;
        }
    }
}

} // namespace
} // namespace volery
