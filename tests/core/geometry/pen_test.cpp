#include "support.h"

#include <algorithm>

namespace volery {
namespace {

/// Walls without thickness that close off `corners`.
struct Pen {
    std::string name;
    Layout layout;
    std::vector<Vec2> corners; ///< Under wrap they may run on into the next period.
    Vec2 start;
};

Pen closedPen(std::string name, const std::vector<Vec2>& corners, Edges edges = Edges::Open)
{
    Vec2 sum;
    for (const Vec2& corner : corners)
        sum += corner;
    return {std::move(name), layoutOf(edges, {Line{corners, 0, true}}), corners,
            sum / static_cast<double>(corners.size())};
}

std::vector<Pen> pens()
{
    std::vector<Pen> result;
    for (const auto& [place, at] : {std::pair("", Vec2{50, 50}), std::pair("AtZero", Vec2{}),
                                    std::pair("FarOut", Vec2{1e6, -3e5})}) {
        const std::vector square{at, at + Vec2{20, 0}, at + Vec2{20, 20}, at + Vec2{0, 20}};
        result.push_back(closedPen(std::string("Square") + place, square));
        result.push_back(closedPen(std::string("Round") + place, regularPolygon(at, 15, 96)));
        result.push_back(
            closedPen(std::string("Wedge") + place, {at, at + polar(40, 31), at + polar(40, 34)}));
    }
    result.push_back(closedPen("Needle", {{10, 10}, {90, 70}, {90, 70.01}}, Edges::Reflect));
    result.push_back(closedPen("AgainstAWrappedEdge", {{80, 0}, {100, 0}, {100, 30}}, Edges::Wrap));

    Pen uneven
        = closedPen("AgainstARoundedEdge", {{80, 10}, {100.1, 10}, {100.1, 30}}, Edges::Wrap);
    uneven.layout.world.size[0] = 100.1;
    result.push_back(uneven);

    const std::vector<Shape> halves{Line{{{110, 65}, {80, 50}, {110, 35}}},
                                    Line{{{0, 60}, {20, 50}, {0, 40}}}};
    result.push_back({"AcrossAWrappedEdge",
                      layoutOf(Edges::Wrap, halves),
                      {{80, 50}, {100, 40}, {120, 50}, {100, 60}},
                      {95, 50}});
    const std::vector<Shape> quarters{Line{{{90, 100}, {100, 90}}}, Line{{{0, 90}, {10, 100}}},
                                      Line{{{10, 0}, {0, 10}}}, Line{{{100, 10}, {90, 0}}}};
    result.push_back({"RoundAWrappedCorner",
                      layoutOf(Edges::Wrap, quarters),
                      {{90, 100}, {100, 90}, {110, 100}, {100, 110}},
                      {98, 98}});
    result.push_back({"ClosedByAReflectingEdge",
                      layoutOf(Edges::Reflect, {Line{{{-5, 40}, {40, 50}, {0, 51}}}}),
                      {{-5, 40}, {40, 50}, {0, 51}},
                      {5, 48}});
    return result;
}

bool holds(const Pen& pen, const Vec3f& position)
{
    Vec2 point = flat(widened(position));
    for (int axis = 0; axis < 2 && pen.layout.world.edges == Edges::Wrap; ++axis)
        point[axis] += point[axis] < pen.start[axis] - 50 ? pen.layout.world.span()[axis] : 0;
    return isInPolygon(pen.corners, point);
}

class Pens : public testing::TestWithParam<std::tuple<Pen, Contact, int>> { };

// The agent is by turns thrown at random, thrown at a corner, pressed into one and left to coast.
TEST_P(Pens, HoldAgentsAtAnySpeed)
{
    auto [pen, contact, dimensions] = GetParam();
    pen.layout.contact = contact;
    pen.layout.world.size[2] = dimensions == 3 ? 30 : 0;
    const Terrain terrain(pen.layout);
    Chance dice(7);
    Travel agent{rounded(lifted(pen.start))};
    Vec2 corner;
    int moves = 0;
    constexpr int steps = 6000;
    for (int step = 0; step < steps; ++step) {
        const Vec3f before = agent.position;
        const double speed = std::pow(10, dice.between(-1, 4));
        if (step % 25 == 0)
            corner = pen.corners[dice.below(static_cast<int>(pen.corners.size()))];
        if (step % 100 < 25 || step % 100 == 75)
            agent.velocity = dice.velocity(speed, dimensions);
        else if (step % 100 < 75)
            agent.velocity
                = rounded(unit(pen.layout.world.offset(widened(before), lifted(corner))) * speed);

        agent = terrain.move(before, agent.velocity, 1, 0);
        ASSERT_EQ(agent.fate, Travel::Fate::Alive);
        ASSERT_TRUE(holds(pen, agent.position)) << step << testing::PrintToString(agent.position);
        ASSERT_TRUE(terrain.isFree(agent.position, 0)) << step;
        moves += step % 100 < 25 && agent.position != before ? 1 : 0;
    }
    EXPECT_GT(moves, steps / 8) << "the agent is stuck";
}

INSTANTIATE_TEST_SUITE_P(Closed, Pens,
                         testing::Combine(testing::ValuesIn(pens()),
                                          testing::Values(Contact::Reflect, Contact::Slide),
                                          testing::Values(2, 3)),
                         [](const auto& test) {
                             return std::get<0>(test.param).name
                                  + (std::get<1>(test.param) == Contact::Slide ? "Slide"
                                                                               : "Reflect")
                                  + std::to_string(std::get<2>(test.param)) + "D";
                         });

TEST(Sliding, DoesNotCatchOnTheJointsOfAStraightWall)
{
    for (const double thickness : {0.0, 3.0}) {
        for (const double angle : {0.0, 17.0, 45.0, 200.0}) {
            Line wall{.thickness = thickness};
            for (int i = -2; i < 3000; ++i)
                wall.points.push_back(Vec2{500, 300} + polar(0.7 * i, angle));
            const Terrain terrain(layoutOf(Edges::Open, {wall}, Contact::Slide));
            const Vec3f pressing = rounded(lifted(polar(1, angle) + polar(0.3, angle - 90)));
            Vec3f position
                = rounded(lifted(Vec2{500, 300} + polar(thickness / 2 + 0.1, angle + 90)));
            for (int step = 0; step < 2000; ++step) {
                const Travel end = terrain.move(position, pressing, 1, 0);
                ASSERT_TRUE(isCloseTo(end.velocity, lifted(polar(1, angle)), 1e-5))
                    << angle << ' ' << step;
                ASSERT_NEAR(dot(flat(widened(end.position - position)), polar(1, angle)), 1, 1e-3);
                position = end.position;
            }
            const double height
                = dot(flat(widened(position)) - Vec2{500, 300}, polar(1, angle + 90));
            EXPECT_GT(height, thickness / 2);
            EXPECT_LT(height, thickness / 2 + 2e-3);
        }
    }
}

TEST(Sliding, CoastsAlongAWallWithoutLosingSpeed)
{
    Line wall;
    for (int i = -2; i < 6000; ++i)
        wall.points.push_back(polar(i, 33));
    const Terrain terrain(layoutOf(Edges::Open, {wall}, Contact::Slide));
    Travel agent{rounded(lifted(polar(0.1, 123))), rounded(lifted(polar(1, 33) - polar(1, 123)))};
    for (int step = 0; step < 5000; ++step) {
        agent = terrain.move(agent.position, agent.velocity, 1, 0);
        ASSERT_GT(dot(flat(widened(agent.position)), polar(1, 123)), 0) << step;
    }
    EXPECT_TRUE(isCloseTo(agent.velocity, lifted(polar(1, 33)), 1e-5));
}

TEST(Sliding, GoesRoundAManySidedPen)
{
    const Terrain terrain(layoutOf(
        Edges::Reflect, {Line{regularPolygon({50, 50}, 40, 360), 0, true}}, Contact::Slide));
    Vec3f position{89.9F, 50, 0};
    for (int step = 0; step < 3000; ++step) {
        const Vec2 outward = unit(flat(widened(position)) - Vec2{50, 50});
        const Vec3f pressing = rounded(lifted(perpendicular(outward) * 2 + outward / 2));
        const Vec3f next = terrain.move(position, pressing, 1, 0).position;
        ASSERT_NEAR(length(widened(next - position)), 2, 0.05) << step;
        position = next;
    }
}

} // namespace
} // namespace volery
