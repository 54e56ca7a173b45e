#include "editor_test.h"
#include "volery/geometry/shapes/transform.h"
#include "widgets/viewport/viewport.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QTest>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr ItemReference block{ItemKind::Wall, 0};
constexpr ItemReference wedge{ItemKind::Wall, 1};
constexpr ItemReference fence{ItemKind::Wall, 2};
constexpr ItemReference lureMarker{ItemKind::Marker, 0};
constexpr ItemReference roomZone{ItemKind::Zone, 0};

class SelectingTest : public EditorTest {
protected:
    void SetUp() override
    {
        EditorTest::SetUp();
        begin(R"(
            wall = [{ name = "block", shape = "rectangle", centre = [300, 300], size = [200, 120] },
                    { shape = "polygon", points = [[600, 200], [900, 200], [900, 400], [600, 400]] },
                    { shape = "line", points = [[200, 600], [500, 600]] }]
            marker = [{ position = [300, 300], group = "all" }]
            zone = [{ name = "room", shape = "rectangle", centre = [600, 400], size = [1000, 640] }])");
        key(Qt::Key_S);
    }

    std::vector<Vec2> wedgePoints() { return std::get<Polygon>(walls().at(1)).points; }
};

TEST_F(SelectingTest, ByClickShiftAndBand)
{
    click({{300, 300}});
    EXPECT_THAT(selection(), ElementsAre(lureMarker));
    click({{360, 260}});
    EXPECT_THAT(selection(), ElementsAre(block));
    click({{700, 300}}, Qt::ShiftModifier);
    EXPECT_THAT(selection(), ElementsAre(block, wedge));
    click({{360, 280}}, Qt::ShiftModifier);
    EXPECT_THAT(selection(), ElementsAre(wedge));
    click({{1000, 600}});
    EXPECT_THAT(selection(), ElementsAre(roomZone));
    click({{40, 400}});
    EXPECT_THAT(selection(), IsEmpty());

    // A band may begin within a zone.
    stroke({{{160, 160}}, {{440, 640}}});
    EXPECT_THAT(selection(), ElementsAre(block, fence, lureMarker));
    stroke({{{1160, 260}}, {{860, 140}}}, Qt::ShiftModifier);
    EXPECT_THAT(selection(), ElementsAre(block, wedge, fence, lureMarker, roomZone));
    key(Qt::Key_Escape);
    EXPECT_THAT(selection(), IsEmpty());
    key(Qt::Key_A, Qt::ControlModifier);
    EXPECT_THAT(selection(), SizeIs(5));
    expectRoundTrip(0);
}

TEST_F(SelectingTest, AThinWallIsPickedWhereItIsPaintedAtAnyZoom)
{
    for (const int notches : {0, 6, 12}) {
        const Vec2 pixel = window->viewport().camera().toScreen({{400, 600}});
        turnWheel(window->viewport(), QPointF(pixel.x(), pixel.y()).toPoint(), notches);
        const QImage image = picture();
        EXPECT_NE(colourAt(image, Vec2{400, 600}), colourAt(image, Vec2{400, 600 + across(8)}));
        for (const double off : {-8, -3, 8, 3}) {
            click({{400, 600 + across(off)}});
            EXPECT_THAT(selection(), ElementsAre(std::abs(off) < 5 ? fence : roomZone))
                << notches << ' ' << off;
        }
        key(Qt::Key_Escape);
    }
}

TEST_F(SelectingTest, MovingNudgingAndDeleting)
{
    stroke({{{160, 160}}, {{440, 640}}});
    stroke({{{360, 260}}, {{500, 500}}, {{460, 300}}});
    key(Qt::Key_Left);
    key(Qt::Key_Down, Qt::ShiftModifier);
    EXPECT_EQ(walls()[0], Shape(Rectangle{{{380, 140}}, {{200, 120}}}));
    EXPECT_EQ(walls()[2], Shape(Line{{{{280, 440}}, {{580, 440}}}}));
    EXPECT_EQ(setUpScenario().markers[0].position, (Vec3{380, 140, 0}));
    for (int repeat = 0; repeat < 3; ++repeat)
        QTest::keyPress(&window->viewport(), Qt::Key_Up);
    QTest::keyRelease(&window->viewport(), Qt::Key_Up);
    settle();
    EXPECT_EQ(setUpScenario().markers[0].position, (Vec3{380, 200, 0}));
    key(Qt::Key_Delete);
    EXPECT_THAT(walls(), SizeIs(1));
    EXPECT_THAT(selection(), IsEmpty());
    expectRoundTrip(5);
}

TEST_F(SelectingTest, EscapePutsADraggedWallBack)
{
    hold({{{360, 260}}, {{500, 500}}});
    ASSERT_TRUE(eventually([this] { return state().scenario->walls != start.walls; }));
    key(Qt::Key_Escape);
    letGo();
    EXPECT_THAT(selection(), ElementsAre(block));
    expectRoundTrip(0);
}

TEST_F(SelectingTest, HandlesScaleAndRotate)
{
    click({{360, 260}});
    stroke({{{400, 360}}, {{440, 400}}});
    EXPECT_EQ(walls()[0], Shape(Rectangle{{{320, 320}}, {{240, 160}}}));
    stroke({{{440, 320}}, {{400, 380}}}, Qt::AltModifier);
    EXPECT_EQ(walls()[0], Shape(Rectangle{{{320, 320}}, {{160, 160}}}));
    stroke({{{400, 400}}, {{440, 360}}}, Qt::ShiftModifier);
    EXPECT_EQ(walls()[0], Shape(Rectangle{{{340, 340}}, {{200, 200}}}));
    hold({{{340, 440 + across(22)}}, {{235, 540}}}, Qt::ShiftModifier);
    EXPECT_EQ(readout(), "30°");
    letGo(Qt::ShiftModifier);
    EXPECT_EQ(walls()[0], Shape(Rectangle{{{340, 340}}, {{200, 200}}, 30}));

    // The frame round a polygon stands off, to leave its corners their own handles.
    click({{700, 300}});
    stroke({{{900 + across(13), 300}}, {{1000 + across(13), 300}}});
    EXPECT_THAT(wedgePoints(),
                ElementsAre(Vec2{600, 200}, Vec2{1000, 200}, Vec2{1000, 400}, Vec2{600, 400}));
    action("Rotate Left").trigger();
    EXPECT_THAT(wedgePoints(),
                ElementsAre(Vec2{900, 100}, Vec2{900, 500}, Vec2{700, 500}, Vec2{700, 100}));
    action("Flip Horizontally").trigger();
    EXPECT_EQ(wedgePoints().front(), (Vec2{700, 100}));
    settle();
    expectRoundTrip(7);
}

TEST_F(SelectingTest, CornersAreAddedDraggedAndDeleted)
{
    click({{700, 300}});
    stroke({{{900, 400}}, {{960, 460}}});
    stroke({{{750, 200}}, {{760, 140}}});
    EXPECT_THAT(wedgePoints(), ElementsAre(Vec2{600, 200}, Vec2{760, 140}, Vec2{900, 200},
                                           Vec2{960, 460}, Vec2{600, 400}));
    doubleClick({{600, 240}});
    ASSERT_THAT(wedgePoints(), SizeIs(6));
    EXPECT_EQ(wedgePoints().back().x(), 600);
    doubleClick(wedgePoints().back());
    click({{900, 200}});
    key(Qt::Key_Delete);
    doubleClick({{600, 400}});
    EXPECT_THAT(wedgePoints(), ElementsAre(Vec2{600, 200}, Vec2{760, 140}, Vec2{960, 460}));
    doubleClick({{600, 200}});
    EXPECT_THAT(notices(), HasSubstr("needs all the corners"));
    doubleClick({{240, 240}});
    EXPECT_THAT(std::get<Polygon>(walls()[0]).points, SizeIs(5));
    expectRoundTrip(7);
}

TEST_F(SelectingTest, ACornerDraggedThroughASideSplitsAWallAndIsRefusedForAZone)
{
    click({{700, 300}});
    stroke({{{900, 400}}, {{760, 120}}});
    EXPECT_THAT(notices(), HasSubstr("has become 2 polygons"));
    EXPECT_THAT(walls(), SizeIs(4));
    doubleClick({{1000, 720}});
    const Scenario before = layout();
    stroke({{{1100, 720}}, {{40, 400}}});
    EXPECT_THAT(notices(), HasSubstr("crosses itself"));
    EXPECT_EQ(layout(), before);
    expectRoundTrip(2);
}

TEST_F(SelectingTest, DuplicateCopyAndPaste)
{
    stroke({{{160, 160}}, {{440, 440}}});
    key(Qt::Key_D, Qt::ControlModifier);
    EXPECT_EQ(setUpScenario().walls.back().name, "block_2");
    EXPECT_THAT(selection(),
                ElementsAre(ItemReference{ItemKind::Wall, 3}, ItemReference{ItemKind::Marker, 1}));
    key(Qt::Key_X, Qt::ControlModifier);
    EXPECT_EQ(layout(), start);
    pointAt({{800, 600}});
    key(Qt::Key_V, Qt::ControlModifier);
    key(Qt::Key_V, Qt::ControlModifier);
    EXPECT_EQ(setUpScenario().walls.back(),
              (Wall{5, "block_3", Rectangle{{{800, 600}}, {{200, 120}}}}));
    EXPECT_EQ(setUpScenario().markers.back().group, 0);
    expectRoundTrip(4);

    begin("world.size = [1200, 800, 100]\ngroup = [{ name = 'others', count = 5 }]");
    key(Qt::Key_V, Qt::ControlModifier);
    EXPECT_EQ(setUpScenario().markers.at(0).position.z(), 50);
    EXPECT_EQ(setUpScenario().markers.at(0).group, std::nullopt);
    QGuiApplication::clipboard()->setText("Dear colleague,");
    key(Qt::Key_V, Qt::ControlModifier);
    EXPECT_THAT(notices(), HasSubstr("Nothing was pasted"));
    expectRoundTrip(1);
}

TEST_F(SelectingTest, UniteAndSubtract)
{
    click({{360, 260}});
    click({{700, 300}}, Qt::ShiftModifier);
    key(Qt::Key_U, Qt::ControlModifier);
    EXPECT_THAT(notices(), HasSubstr("do not overlap"));
    key(Qt::Key_Escape);
    stroke({{{700, 300}}, {{460, 300}}});
    click({{240, 260}}, Qt::ShiftModifier);
    key(Qt::Key_U, Qt::ControlModifier);
    ASSERT_THAT(walls(), SizeIs(2));
    EXPECT_EQ(setUpScenario().walls[0].name, "block");
    EXPECT_THAT(std::get<Polygon>(walls()[0]).points, SizeIs(8));

    key(Qt::Key_R);
    stroke({{{460, 260}}, {{560, 340}}});
    key(Qt::Key_S);
    click({{240, 260}}, Qt::ShiftModifier);
    key(Qt::Key_U, Qt::ControlModifier | Qt::ShiftModifier);
    ASSERT_THAT(walls(), SizeIs(2));
    ASSERT_THAT(std::get<Polygon>(walls()[0]).holes, SizeIs(1));
    EXPECT_EQ(bounds(Polygon{std::get<Polygon>(walls()[0]).holes[0]}).size(), (Vec2{100, 80}));
    click({{400, 600}}, Qt::ShiftModifier);
    key(Qt::Key_U, Qt::ControlModifier);
    EXPECT_THAT(notices(), HasSubstr("without thickness"));
    expectRoundTrip(4);
}

} // namespace
} // namespace volery
