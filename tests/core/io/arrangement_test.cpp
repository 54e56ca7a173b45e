#include "drawings.h"

namespace volery::drawings {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

TEST(Arranging, MovesScalesAndFits)
{
    const Drawing drawing
        = parseWkt("LINESTRING (8.48 8.27, 10.58 9.27) LINESTRING (8.48 9.27, 9 9)");
    const auto first = [&](const ImportOptions& options) {
        const WallArrangement result = arranged(drawing, options);
        return std::pair(std::get<Line>(result.walls[0].shape).points, result.worldSize);
    };
    EXPECT_EQ(first({}), std::pair(Ring{{0, 0}, {2.1, 1}}, Vec2{2.1, 1}));
    EXPECT_EQ(first({.scale = 3}), std::pair(Ring{{0, 0}, {6.3, 3}}, Vec2{6.3, 3}));
    EXPECT_EQ(first({.fit = Vec2{42, 42}}), std::pair(Ring{{0, 0}, {42, 20}}, Vec2{42, 20}));
    EXPECT_EQ(first({.fit = Vec2{42, 42}, .world = Vec2{42, 42}}),
              std::pair(Ring{{0, 11}, {42, 31}}, Vec2{42, 42}));
    EXPECT_EQ(first({.keepsOrigin = true}),
              std::pair(Ring{{8.48, 8.27}, {10.58, 9.27}}, Vec2{10.58, 9.27}));
    EXPECT_THAT(refusalOf([&] { first({.scale = 1e20}); }), HasSubstr("Choose another scale"));
}

TEST(Arranging, LeavesRoomRoundALoneBlockOrLine)
{
    const WallArrangement line = arranged(parseWkt("LINESTRING (0 0, 10 0)"));
    EXPECT_EQ(line.worldSize, (Vec2{20, 10}));
    EXPECT_THAT(line.notes, ElementsAre(HasSubstr("margin")));
    EXPECT_EQ(arranged(svg("<rect x='5' y='5' width='9' height='9'/>")).worldSize,
              (Vec2{100, 100}));
}

TEST(Arranging, SelectsByLayerLabelIdOrStyle)
{
    const Drawing drawing = svg(
        "<g id='g1' inkscape:label='Obstacles'><g class='Posts'><circle inkscape:label='a.b' "
        "r='1'/></g>"
        "<circle inkscape:label='A.B' cx='9' r='1'/></g><circle id='7' cy='9' r='1' fill='red'/>");
    const auto names = [&](const std::vector<std::string>& wanted) {
        std::vector<std::string> found;
        for (const Wall& wall : arranged(drawing, {}, wanted).walls)
            found.push_back(wall.name);
        return found;
    };
    EXPECT_THAT(names({"obstacles"}), ElementsAre("a_b", "A_B_2"));
    EXPECT_THAT(names({"g1"}), SizeIs(2));
    EXPECT_THAT(names({"Posts"}), ElementsAre("a_b"));
    EXPECT_THAT(names({"A.B", "7"}), ElementsAre("A_B", "wall-7"));
    EXPECT_THAT(names({"fill:red"}), ElementsAre("wall-7"));
    EXPECT_THAT(refusalOf([&] { names({"Obstacle"}); }), HasSubstr("Did you mean \"Obstacles\"?"));
}

TEST(Arranging, MakesAWalkableAreaWithAFlockToSuit)
{
    const WallArrangement hall
        = arranged(parseWkt("POLYGON ((1 1, 21 1, 21 6, 12 6, 12 3, 11 3, 11 6, "
                            "1 6, 1 1), (3 3, 4 3, 4 4, 3 4, 3 3))"),
                   {.isWalkable = true});
    EXPECT_EQ(hall.worldSize, (Vec2{20, 5}));
    EXPECT_THAT(shapesOf(hall.walls), ElementsAre(Polygon{{{2, 2}, {3, 2}, {3, 3}, {2, 3}}},
                                                  Polygon{{{10, 2}, {11, 2}, {11, 5}, {10, 5}}}));
    EXPECT_NEAR(hall.freeShare, 0.96, 0.002);
    const Scenario scenario = scenarioFor(hall, Catalogue::installed().schemas());
    EXPECT_EQ(scenario.parameters.at("standard").at("neighbour_radius"), Value{0.8});
    EXPECT_FALSE(scenario.parameters.at("standard").contains("cohesion"));
    expectNoLeaks(hall);
    EXPECT_THAT(
        refusalOf([] { arranged(parseWkt("LINESTRING (0 0, 1 1)"), {.isWalkable = true}); }),
        HasSubstr("only lines"));
}

/// Other projects' floor plans, which may not be distributed with this one.
class Samples : public testing::Test {
protected:
    void SetUp() override
    {
        if (!std::filesystem::exists(VOLERY_SAMPLES))
            GTEST_SKIP() << "There is no " VOLERY_SAMPLES;
    }

    static Drawing read(const std::string& name)
    {
        return readDrawing(std::filesystem::path(VOLERY_SAMPLES) / "walls" / name);
    }

    static double freeArea(const WallArrangement& plan)
    {
        return plan.worldSize.x() * plan.worldSize.y() - areaOf(shapesOf(plan.walls));
    }
};

TEST_F(Samples, InkscapeLayer)
{
    const WallArrangement plan = arranged(read("robotsf_classic_doorway.svg"), {}, {"Obstacles"});
    EXPECT_EQ(plan.worldSize, (Vec2{44, 28}));
    EXPECT_THAT(
        shapesOf(plan.walls),
        testing::AllOf(SizeIs(6), testing::Each(testing::VariantWith<Rectangle>(testing::_))));
    expectNoLeaks(plan);
}

TEST_F(Samples, HouseWithFurniture)
{
    const Drawing house = read("hafloorplan_home.svg");
    EXPECT_FALSE(boundsOf(house, partsCalled(house, {"svg3753"})).isEmpty());
    expectNoLeaks(arranged(house, {}, {"path4", "path6", "path8", "path10", "path12"}));
}

TEST_F(Samples, MazeOfArcs)
{
    const WallArrangement plan = arranged(read("weave_maze.svg"), {}, {"stroke:#000000"});
    EXPECT_THAT(shapesOf(plan.walls),
                testing::Each(testing::VariantWith<Line>(testing::Field(&Line::thickness, 2))));
    expectNoLeaks(plan);
}

TEST_F(Samples, Bottleneck)
{
    const WallArrangement plan
        = arranged(read("jupedsim_double_bottleneck.wkt"), {.isWalkable = true});
    EXPECT_EQ(plan.worldSize, (Vec2{24, 5}));
    EXPECT_NEAR(freeArea(plan), 108, 1e-9);
    expectNoLeaks(plan);
}

TEST_F(Samples, Building)
{
    const Drawing building = read("jupedsim_BUW.wkt");
    EXPECT_THAT(std::get<Polygon>(shapesIn(building).at(0)).holes, SizeIs(40));
    const WallArrangement plan = arranged(building, {.isWalkable = true});
    EXPECT_EQ(plan.worldSize, (Vec2{50.25, 32.24}));
    EXPECT_EQ(plan.offset, (Vec2{-8.48, -8.27}));
    EXPECT_NEAR(freeArea(plan), 1377.575, 5e-4);
    expectNoLeaks(plan);
}

} // namespace
} // namespace volery::drawings
