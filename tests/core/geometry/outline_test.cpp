#include "support.h"
#include "volery/geometry/shapes/outline.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

using testing::HasSubstr;

const Ring outlinedSquare{{0, 0}, {10, 0}, {10, 10}, {0, 10}};

std::string faultIn(const Shape& shape)
{
    return fault(shape).value_or("none");
}

TEST(Rings, OfARectangleAreItsCorners)
{
    const std::vector<Ring> expected{{{11, 18}, {11, 22}, {9, 22}, {9, 18}}};
    EXPECT_EQ(rings(Rectangle{{10, 20}, {4, 2}, 90}, 1), expected);
}

TEST(Rings, OfAPolygonEndWithItsHoles)
{
    const Ring hole{{1, 1}, {2, 1}, {1, 2}};
    EXPECT_EQ(rings(Polygon{outlinedSquare, {hole}}, 1), (std::vector{outlinedSquare, hole}));
    EXPECT_TRUE(rings(Line{outlinedSquare, 2, true}, 1).empty());
}

TEST(Rings, FollowCurvesToWithinTheTolerance)
{
    for (const Shape& shape : {Shape(Circle{{3, 4}, 50}), Shape(Ellipse{{3, 4}, {30, 200}, 25})}) {
        double worst = 0;
        const std::vector<Ring> outline = rings(shape, 0.05);
        forEachSide(outline.at(0), [&](const Vec2& from, const Vec2& to) {
            EXPECT_LT(length(closestPoint(shape, from) - from), 1e-5);
            const Vec2 middle = (from + to) / 2;
            worst = std::max(worst, length(closestPoint(shape, middle) - middle));
        });
        EXPECT_LE(worst, 0.05);
        EXPECT_GT(worst, 0.025) << "more points than are needed";
    }
}

TEST(Capsules, FollowALine)
{
    EXPECT_EQ(capsules(Line{outlinedSquare, 3}).size(), 3U);
    EXPECT_EQ(capsules(Line{{{0, 0}, {1, 1}}, 3, true}).size(), 1U);
    const Capsule last = capsules(Line{outlinedSquare, 3, true}).at(3);
    EXPECT_EQ(last.from, outlinedSquare[3]);
    EXPECT_EQ(last.to, outlinedSquare[0]);
    EXPECT_EQ(last.radius, 1.5);
    EXPECT_TRUE(capsules(Circle{{}, 1}).empty());
}

TEST(Capsules, LeaveADoorwayItsClearWidth)
{
    Doorway door{{{{0, 0}, {0, 100}}}, 4, 20, 0.25};
    const std::vector<Capsule> halves = capsules(door);
    ASSERT_EQ(halves.size(), 2U);
    EXPECT_EQ(halves[0].to, (Vec2{0, 13}));
    EXPECT_EQ(halves[1].from, (Vec2{0, 37}));

    door.at = 0;
    ASSERT_EQ(capsules(door).size(), 1U);
    EXPECT_EQ(capsules(door)[0].from, (Vec2{0, 12}));
}

TEST(Fault, NamesWhatIsWrong)
{
    EXPECT_THAT(faultIn(Circle{{}, -1}), HasSubstr("radius must be 0 or more, not -1"));
    EXPECT_THAT(faultIn(Rectangle{{}, {1, -2}}), HasSubstr("size"));
    EXPECT_THAT(faultIn(Ellipse{{}, {-1, 2}}), HasSubstr("size"));
    EXPECT_THAT(faultIn(Line{{{1, 1}}}), HasSubstr("at least 2 points"));
    EXPECT_THAT(faultIn(Line{outlinedSquare, -1}), HasSubstr("thickness"));
    EXPECT_THAT(faultIn(Doorway{{{{0, 0}, {3, 4}}}, 0, 6}),
                HasSubstr("(6) is wider than its wall (5)"));
    EXPECT_THAT(faultIn(Doorway{{{{0, 0}, {3, 4}}}, 0, 1, 1.5}), HasSubstr("from 0 to 1"));
    EXPECT_THAT(faultIn(Doorway{}), HasSubstr("2 different points"));
    EXPECT_THAT(faultIn(Polygon{{{0, 0}, {1, 1}, {1, 1}}}), HasSubstr("3 different points"));
    EXPECT_THAT(faultIn(Polygon{{{0, 0}, {1, 1}, {NAN, 1}}}), HasSubstr("finite"));
}

TEST(Fault, FindsPolygonsThatCrossThemselves)
{
    EXPECT_THAT(faultIn(Polygon{{{0, 0}, {4, 2}, {4, 0}, {0, 2}}}), HasSubstr("at [2, 1]"));
    const Ring crossedAtACorner{{0, 0}, {2, 1}, {4, 2}, {4, 0}, {2, 1}, {0, 2}};
    EXPECT_THAT(faultIn(Polygon{crossedAtACorner}), HasSubstr("crosses itself"));
    EXPECT_THAT(faultIn(Polygon{{{0, 0}, {1, 1}, {2, 2}}}), HasSubstr("back along itself"));
}

TEST(Fault, FindsHolesThatAreAstray)
{
    const auto withHoles = [](std::vector<Ring> holes) {
        return faultIn(Polygon{outlinedSquare, std::move(holes)});
    };
    const auto diamond = [](double x, double radius) { return regularPolygon({x, 5}, radius, 4); };
    EXPECT_EQ(withHoles({diamond(3, 1), diamond(7, 2)}), "none");
    EXPECT_THAT(withHoles({diamond(20, 1)}), HasSubstr("hole"));
    EXPECT_THAT(withHoles({diamond(10, 1)}), HasSubstr("hole"));
    EXPECT_THAT(withHoles({diamond(5, 30)}), HasSubstr("hole"));
    EXPECT_THAT(withHoles({diamond(5, 3), diamond(5, 1)}), HasSubstr("hole"));
    EXPECT_THAT(withHoles({diamond(4, 2), diamond(6, 2)}), HasSubstr("hole"));
}

TEST(Fault, AllowsWhatPeopleDraw)
{
    EXPECT_EQ(faultIn(Polygon{{{0, 0}, {0, 5}, {0, 9}, {9, 9}, {9, 9}, {0, 0}}}), "none");
    EXPECT_EQ(faultIn(Polygon{outlinedSquare, {{{0, 5}, {3, 4}, {3, 6}}}}), "none")
        << "a hole that touches";
    Chance dice(1);
    for (int i = 0; i < 500; ++i)
        ASSERT_EQ(faultIn(dice.shape({50, 50}, 30)), "none");
}

TEST(Fault, AgreesWithTryingEveryPairOfSides)
{
    const auto splits = [](const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d) {
        return cross(b - a, c - a) * cross(b - a, d - a) < 0;
    };
    Chance dice(2);
    int simple = 0;
    for (int trial = 0; trial < 5000; ++trial) {
        Ring ring(4 + dice.below(5));
        for (Vec2& point : ring)
            point = {dice.uniform(), dice.uniform()};
        bool crosses = false;
        forEachSide(ring, [&](const Vec2& a, const Vec2& b) {
            forEachSide(ring, [&](const Vec2& c, const Vec2& d) {
                crosses = crosses || (splits(a, b, c, d) && splits(c, d, a, b));
            });
        });
        ASSERT_EQ(fault(Polygon{ring}).has_value(), crosses) << testing::PrintToString(ring);
        simple += crosses ? 0 : 1;
    }
    EXPECT_GT(simple, 500);
}

TEST(Fault, FindsOneCrossingAmongAHundredThousandSpikes)
{
    Ring star = regularPolygon({}, 1000, 200'000);
    for (std::size_t i = 0; i < star.size(); i += 2)
        star[i] = star[i] / 10;
    EXPECT_EQ(faultIn(Polygon{star}), "none");
    std::swap(star[70'001], star[70'003]);
    EXPECT_THAT(faultIn(Polygon{star}), HasSubstr("crosses itself"));
}

} // namespace
} // namespace volery
