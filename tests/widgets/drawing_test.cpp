#include "editor_test.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/geometry/shapes/outline.h"
#include "volery/geometry/shapes/region.h"
#include "volery/geometry/shapes/transform.h"

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using Points = std::vector<Vec2>;

class DrawingTest : public EditorTest {
protected:
    void SetUp() override
    {
        EditorTest::SetUp();
        begin();
    }

    /// Drags all of the selection by (40, 20) with the select tool.
    void moveSelection(const Vec2& grip)
    {
        key(Qt::Key_S);
        stroke({grip, grip + Vec2{40, 20}});
    }

    bool isFree(const Vec2& point)
    {
        return state().compiled->terrain->isFree(rounded(lifted(point)), 0);
    }
};

TEST_F(DrawingTest, Rectangles)
{
    key(Qt::Key_R);
    hold({{{200, 200}}, {{400, 300}}});
    EXPECT_EQ(readout(), "200 × 100");
    letGo();
    EXPECT_EQ(readout(), "");
    stroke({{{600, 200}}, {{700, 240}}}, Qt::ShiftModifier);
    stroke({{{600, 600}}, {{700, 640}}}, Qt::AltModifier);
    moveSelection({{600, 600}});
    EXPECT_THAT(walls(), ElementsAre(Rectangle{{{300, 250}}, {{200, 100}}},
                                     Rectangle{{{650, 250}}, {{100, 100}}},
                                     Rectangle{{{640, 620}}, {{200, 80}}}));
    expectRoundTrip(4);
}

TEST_F(DrawingTest, EllipsesAndCircles)
{
    key(Qt::Key_E);
    stroke({{{200, 200}}, {{400, 300}}});
    stroke({{{600, 200}}, {{700, 240}}}, Qt::ShiftModifier);
    moveSelection({{650, 250}});
    ASSERT_THAT(walls(), SizeIs(2));
    EXPECT_EQ(walls()[0], Shape(Ellipse{{{300, 250}}, {{200, 100}}}));
    EXPECT_EQ(std::get<Circle>(walls()[1]).radius, 50);
    EXPECT_LE(length(std::get<Circle>(walls()[1]).centre - Vec2{690, 270}), 15);
    expectRoundTrip(3);
}

TEST_F(DrawingTest, PolygonsEndInEveryWay)
{
    key(Qt::Key_P);
    const auto corners = [](double x) {
        return Points{{{x, 100}}, {{x + 200, 100}}, {{x + 100, 300}}};
    };
    for (const Vec2& corner : corners(100))
        click(corner);
    click({{100, 100}});
    for (const Vec2& corner : corners(400))
        click(corner);
    click({{400, 400}});
    key(Qt::Key_Backspace);
    key(Qt::Key_Return);
    click(corners(700)[0]);
    click(corners(700)[1]);
    doubleClick(corners(700)[2]);
    for (const Vec2& corner : corners(960))
        click(corner);
    click({{1100, 600}}, {}, Qt::RightButton);
    moveSelection({{1060, 180}});
    EXPECT_THAT(walls(),
                ElementsAre(Polygon{corners(100)}, Polygon{corners(400)}, Polygon{corners(700)},
                            moved(Polygon{corners(960)}, {{40, 20}})));
    expectRoundTrip(5);
}

TEST_F(DrawingTest, APolygonThatCrossesItselfIsRepairedAndAFlatOneRefused)
{
    key(Qt::Key_P);
    for (const Vec2& corner : Points{{{200, 200}}, {{400, 400}}, {{400, 200}}, {{200, 400}}})
        click(corner);
    key(Qt::Key_Return);
    EXPECT_THAT(notices(), HasSubstr("has become 2 polygons"));
    ASSERT_THAT(walls(), SizeIs(2));
    EXPECT_FALSE(isFree({{220, 300}}));
    EXPECT_FALSE(isFree({{380, 300}}));
    EXPECT_TRUE(isFree({{300, 380}}));

    for (const Vec2& corner : Points{{{600, 200}}, {{800, 200}}, {{700, 200}}})
        click(corner);
    key(Qt::Key_Return);
    EXPECT_THAT(notices(), HasSubstr("encloses no area"));
    click({{600, 600}});
    click({{700, 600}});
    key(Qt::Key_Return);
    EXPECT_THAT(notices(), HasSubstr("at least three corners"));
    key(Qt::Key_R);
    stroke({{{600, 500}}, {{800, 500}}});
    EXPECT_THAT(notices(), HasSubstr("no width or no height"));
    expectRoundTrip(1);
}

TEST_F(DrawingTest, Lines)
{
    key(Qt::Key_L);
    enter("Thickness", "4,5");
    hold({{{100, 100}}, {{300, 100}}});
    EXPECT_EQ(readout(), "200 at 0°");
    letGo();
    const Points corners{{{500, 100}}, {{700, 100}}, {{700, 300}}};
    for (const Vec2& corner : corners)
        click(corner);
    click(corners.front());
    moveSelection({{550, 100}});
    EXPECT_THAT(walls(), ElementsAre(Line{{{{100, 100}}, {{300, 100}}}, 4.5},
                                     moved(Line{corners, 4.5, true}, {{40, 20}})));
    key(Qt::Key_L);
    enter("Thickness", "-1");
    EXPECT_THAT(notices(), HasSubstr("Thickness must be a number from 0"));
    expectRoundTrip(3);
}

TEST_F(DrawingTest, ADoorwayIsNamedAndNarrowedByItsJamb)
{
    key(Qt::Key_Y);
    enter("Opening", "200");
    stroke({{{600, 0}}, {{600, 800}}});
    key(Qt::Key_S);
    hold({{{600, 500}}, {{600, 440}}});
    EXPECT_EQ(readout(), "opening 80");
    letGo();
    stroke({{{600, 400}}, {{600, 200}}});
    ASSERT_THAT(walls(), ElementsAre(Doorway{{{{{600, 0}}, {{600, 800}}}}, 10, 80, 0.25}));
    key(Qt::Key_Y);
    stroke({{{100, 100}}, {{200, 100}}});
    EXPECT_EQ(std::get<Doorway>(walls()[1]).width, 50);
    EXPECT_EQ(setUpScenario().walls[0].name, "door");
    EXPECT_EQ(setUpScenario().walls[1].name, "door_2");
    expectRoundTrip(4);
}

TEST_F(DrawingTest, AWallAcrossAWrappedWorldPointsToTheEdges)
{
    open("");
    start = layout();
    key(Qt::Key_L);
    stroke({{{600, 0}}, {{600, 800}}});
    EXPECT_THAT(notices(), HasSubstr("set Edges to reflect"));
    stroke({{{400, 760}}, {{400, 400}}}); // From under that notice.
    EXPECT_THAT(walls(), SizeIs(2));
    choose("Edges", "reflect");
    settle();
    EXPECT_EQ(state().scenario->world.edges, Edges::Reflect);
    expectRoundTrip(3);
}

TEST_F(DrawingTest, FreehandKeepsTheBendsAlone)
{
    key(Qt::Key_B);
    stroke({{{100, 100}}, {{300, 100}}, {{500, 100}}, {{500, 500}}});
    ASSERT_THAT(walls(), SizeIs(1));
    const Points points = std::get<Line>(walls().front()).points;
    ASSERT_THAT(points, SizeIs(3));
    EXPECT_LT(length(points[1] - Vec2{500, 100}), across(1));
    moveSelection({{200, 100}});
    expectRoundTrip(2);
}

TEST_F(DrawingTest, EveryStampFillsItsBox)
{
    key(Qt::Key_K);
    const QStringList stamps{"Border", "Plus",   "Inverted T", "I",       "L",
                             "H",      "Funnel", "Ring",       "Pillars", "Maze"};
    std::set<std::string> layouts;
    for (const QString& stamp : stamps) {
        choose("Stamp", stamp);
        stroke({{{200, 200}}, {{800, 600}}});
        const Pieces pieces = piecesOf(setUpScenario(), selection());
        const Box box = skeletonBounds(pieces);
        const double inset = stamp == "Pillars" ? 30 : 0;
        EXPECT_EQ(box.low, (Vec2{200 + inset, 200 + inset})) << stamp.toStdString();
        EXPECT_EQ(box.high, (Vec2{800 - inset, 600 - inset})) << stamp.toStdString();
        Scenario alone;
        for (const Piece& piece : pieces)
            alone.walls.push_back({.id = int(alone.walls.size()), .shape = piece.shape});
        layouts.insert(toToml(alone));
    }
    EXPECT_EQ(std::ssize(layouts), stamps.size());
    choose("Stamp", "Border");
    click({{300, 300}});
    EXPECT_EQ(bounds(walls().back()).high, (Vec2{1200, 800}));
    key(Qt::Key_Up);
    expectRoundTrip(12);
}

TEST(Stamps, AMazeHasOneWayBetweenAnyTwoCells)
{
    constexpr int columns = 9;
    constexpr int rows = 6;
    const auto maze = [](std::uint64_t seed) {
        return wallsOf({Stamp::Maze, columns, seed}, {{}, {{90, 60}}}, 1);
    };
    EXPECT_EQ(maze(1), maze(1));
    EXPECT_NE(maze(1), maze(2));
    const Terrain terrain({.world = {.edges = Edges::Open}, .walls = maze(3)});
    const auto isOpen = [&](int cell, float x, float y) {
        const auto [row, column] = std::div(cell, columns);
        return !terrain.blocksSight({{10.F * float(column) + 5, 10.F * float(row) + 5, 0}},
                                    {{x, y, 0}});
    };
    std::set<int> reached{0};
    int passages = 0;
    int ways = 0;
    for (std::vector<int> todo{0}; !todo.empty();) {
        const int cell = todo.back();
        todo.pop_back();
        for (const auto& [x, y] : {std::pair{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
            if (!isOpen(cell, 10.F * float(x), 10.F * float(y)))
                continue;
            const int column = cell % columns + x;
            const int row = cell / columns + y;
            const bool isInside = column >= 0 && column < columns && row >= 0 && row < rows;
            ++(isInside ? passages : ways);
            if (isInside && reached.insert(row * columns + column).second)
                todo.push_back(row * columns + column);
        }
    }
    EXPECT_EQ(reached.size(), columns * rows);
    EXPECT_EQ(passages, 2 * (columns * rows - 1)); // Each is met from both sides.
    EXPECT_EQ(ways, 2);
}

TEST_F(DrawingTest, TheEraserRubsGapsAndDeletes)
{
    begin("wall = [{ shape = 'line', points = [[600, 0], [600, 800]], thickness = 10 }, { shape = "
          "'rectangle', centre = [300, 400], size = [100, 300] }]\n"
          "marker = [{ position = [900, 400] }]");
    key(Qt::Key_X);
    stroke({{{200, 400}}, {{700, 400}}});
    EXPECT_THAT(walls(), SizeIs(4));
    EXPECT_FALSE(state().compiled->terrain->blocksSight({{100, 415, 0}}, {{700, 0, 0}}));
    EXPECT_FALSE(isFree({{600, 440}}));
    EXPECT_FALSE(isFree({{300, 360}}));
    click({{900, 400}});
    click({{600, 700}});
    click({{1000, 100}});
    EXPECT_THAT(setUpScenario().markers, IsEmpty());
    EXPECT_THAT(walls(), SizeIs(3));
    expectRoundTrip(3);
}

TEST_F(DrawingTest, MarkersByToolAndByKey)
{
    key(Qt::Key_N);
    choose("Marker", "Predator");
    stroke({{{200, 200}}, {{280, 200}}});
    moveSelection({{200, 200}});
    stroke({{{320, 220}}, {{340, 220}}});
    EXPECT_THAT(setUpScenario().markers, ElementsAre(Marker{.kind = MarkerKind::Predator,
                                                            .position = {240, 220, 0},
                                                            .radius = 100,
                                                            .strength = 0.5}));
    key(Qt::Key_I);
    for (const auto& [letter, kind] : {std::pair{Qt::Key_A, MarkerKind::Attractor},
                                       {Qt::Key_O, MarkerKind::Obstacle},
                                       {Qt::Key_F, MarkerKind::Food},
                                       {Qt::Key_G, MarkerKind::Goal}}) {
        const Vec2 place{500 + 100.0 * int(kind), 500};
        pointAt(place);
        key(letter);
        EXPECT_EQ(setUpScenario().markers.back().kind, kind);
        EXPECT_LT(length(flat(setUpScenario().markers.back().position) - place), across(1.5));
    }
    EXPECT_THAT(notices(), HasSubstr("Standard does not heed goal markers. Directed does."));
    expectRoundTrip(7);
}

TEST_F(DrawingTest, ZonesAndStartRegions)
{
    key(Qt::Key_U);
    stroke({{{1000, 300}}, {{1100, 500}}});
    choose("Zone", "Source");
    choose("Shape", "Ellipse");
    stroke({{{100, 100}}, {{200, 200}}});
    choose("Zone", "Counter");
    choose("Shape", "Polygon");
    const Points corners{{{500, 100}}, {{700, 100}}, {{700, 300}}};
    for (const Vec2& corner : corners)
        click(corner);
    key(Qt::Key_NumberSign);
    key(Qt::Key_NumberSign);
    key(Qt::Key_Return);
    EXPECT_THAT(setUpScenario().zones,
                ElementsAre(Zone{0, "exit", ZoneKind::Exit, Rectangle{{{1050, 400}}, {{100, 200}}}},
                            Zone{1, "source", ZoneKind::Source, Circle{{{150, 150}}, 50}, 0, 0.5},
                            Zone{2, "zone", ZoneKind::Count, Polygon{corners}}));

    choose("Zone", "Start region");
    choose("Shape", "Rectangle");
    stroke({{{200, 500}}, {{400, 700}}});
    moveSelection({{300, 600}});
    const Rectangle region{{{340, 620}}, {{200, 200}}};
    EXPECT_EQ(setUpScenario().groups.front().region, Shape(region));
    key(Qt::Key_R, Qt::ControlModifier);
    for (int row = 0; row < state().agents.count; ++row)
        ASSERT_TRUE(bounds(region).contains(flat(state().position(row))));
    expectRoundTrip(5);
}

TEST_F(DrawingTest, EscapeCancelsEachToolsGesture)
{
    const std::string hash = hashOf(state());
    for (const Qt::Key tool : {Qt::Key_R, Qt::Key_E, Qt::Key_P, Qt::Key_L, Qt::Key_Y, Qt::Key_B,
                               Qt::Key_K, Qt::Key_X, Qt::Key_N, Qt::Key_U, Qt::Key_Q}) {
        key(tool);
        const ToolKind kind = window->editor().toolKind();
        hold({{{200, 200}}, {{500, 400}}});
        key(Qt::Key_Escape);
        letGo();
        EXPECT_EQ(window->editor().toolKind(), kind);
        key(Qt::Key_Escape);
        EXPECT_EQ(window->editor().toolKind(), ToolKind::Interact);
    }
    EXPECT_EQ(hashOf(state()), hash);
    expectRoundTrip(0);
}

TEST_F(DrawingTest, PointsSnapToCornersSidesAndAngles)
{
    begin("wall = [{ shape = 'polygon', points = [[301.25, 302.5], [501.5, 302.5], [400, 500]] }]");
    key(Qt::Key_NumberSign);
    ASSERT_FALSE(window->editor().workspace().snaps.toGrid);
    key(Qt::Key_L);
    const auto drawn = [this](const Vec2& from, const Vec2& to, Keys keys = {}) {
        stroke({from, to}, keys);
        const Points points = std::get<Line>(walls().back()).points;
        undo();
        return points;
    };
    const Vec2 miss{across(3), across(-3)};
    EXPECT_THAT(drawn(Vec2{301.25, 302.5} + miss, Vec2{301.25, 0} - miss),
                ElementsAre(Vec2{301.25, 302.5}, Vec2{301.25, 0}));
    EXPECT_EQ(drawn({{400, 100}}, Vec2{400, 302.5} + miss).back().y(), 302.5);
    EXPECT_NE(drawn({{400, 100}}, Vec2{400, 302.5} + miss, Qt::ControlModifier).back().y(), 302.5);
    const Points slanted = drawn({{700, 100}}, {{1000, 260}}, Qt::ShiftModifier);
    EXPECT_NEAR(degreesOf(slanted[1] - slanted[0]), 30, 1e-6);
}

TEST_F(DrawingTest, AThreeDimensionalWorldIsEditedFromAbove)
{
    begin("world.size = [1200, 800, 400]");
    pointAt({{600, 400}});
    key(Qt::Key_M);
    key(Qt::Key_R);
    stroke({{{200, 200}}, {{400, 300}}});
    key(Qt::Key_N);
    click({{800, 400}});
    EXPECT_THAT(walls(), ElementsAre(Rectangle{{{300, 250}}, {{200, 100}}}));
    EXPECT_EQ(setUpScenario().markers.at(0).position, (Vec3{800, 400, 200}));
    key(Qt::Key_Z);
    EXPECT_EQ(window->editor().toolKind(), ToolKind::Interact);
    expectRoundTrip(2);
}

TEST_F(DrawingTest, AWallOverARunningFlockTrapsNobody)
{
    const auto expectNobodyInside = [this] {
        ASSERT_TRUE(eventually([this] { return !window->document().session().isAwaitingRun(); }));
        ASSERT_EQ(state().agents.count, 400);
        const Region solid(state().scenario->walls.at(0).shape, state().scenario->world);
        for (int row = 0; row < state().agents.count; ++row)
            ASSERT_FALSE(solid.contains(state().position(row)));
    };
    key(Qt::Key_Space);
    key(Qt::Key_R);
    stroke({{{100, 100}}, {{600, 700}}});
    expectNobodyInside();
    key(Qt::Key_S);
    hold({{{300, 400}}});
    for (int x = 340; x <= 900; x += 40) {
        pointAt({{double(x), 400}});
        // The run has it while it is still held.
        ASSERT_TRUE(eventually([&] {
            return std::get<Rectangle>(state().scenario->walls[0].shape).centre.x() == x + 50;
        }));
        expectNobodyInside();
    }
    letGo();
    playPast(state().step + 30);
    expectNobodyInside();
    expectRoundTrip(2);
}

} // namespace
} // namespace volery
