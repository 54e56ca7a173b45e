#include "widgets/controls/theme.h"
#include "widgets/viewport/viewport.h"
#include "window_test.h"

#include <QAction>

namespace volery {
namespace {

const SceneStyle& viewportStyle = SceneStyle::dark();
const std::string nobody = "group = [{ name = 'all', count = 0 }]\n";

class ViewportTest : public WindowTest {
protected:
    const Camera& camera() { return window->viewport().camera(); }
    QString shownAt(double x, double y) { return colourAt(picture(), Vec2{x, y}).name(); }
    static QString nameOf(Colour colour) { return toQColor(colour).name(); }

    /// An offset in logical pixels, in the world's units.
    double pixels(double count) { return count / camera().scale; }
};

TEST_F(ViewportTest, DrawsWallsOfEveryShapeAndDimsThemWhenSwitchedOff)
{
    open(nobody + R"(wall = [
        { shape = "rectangle", centre = [150, 650], size = [200, 40], angle = 45 },
        { shape = "circle", centre = [180, 680], radius = 30 },
        { shape = "ellipse", centre = [450, 650], size = [160, 60] },
        { shape = "polygon", points = [[720, 520], [720, 780], [980, 780], [850, 680], [980, 520]], holes = [[[730, 630], [730, 670], [770, 670], [770, 630]]] },
        { shape = "line", points = [[50, 350], [350, 350]], thickness = 0 },
        { shape = "doorway", points = [[550, 50], [550, 450]], thickness = 20, width = 80 },
        { shape = "rectangle", centre = [1200, 250], size = [100, 60] }])");
    const std::vector<Vec2> solid{{{110, 610}}, {{180, 680}}, {{520, 650}}, {{750, 750}},
                                  {{250, 350}}, {{550, 150}}, {{1180, 250}}};
    const std::vector<Vec2> free{{{220, 650}}, {{520, 675}}, {{750, 650}},
                                 {{950, 680}}, {{250, 360}}, {{550, 250}}};
    const QImage image = picture();
    for (const Vec2& point : solid)
        EXPECT_EQ(colourAt(image, point).name(), nameOf(viewportStyle.wall)) << point.x();
    for (const Vec2& point : free)
        EXPECT_EQ(colourAt(image, point).name(), nameOf(viewportStyle.ground)) << point.x();
    EXPECT_EQ(shownAt(1200 + pixels(6), 250), nameOf(viewportStyle.beyond))
        << "clipped at a wrapped edge";

    press(Qt::Key_W);
    settle();
    EXPECT_FALSE(state().scenario->wallSettings.enabled);
    const int dimmed = QColor(shownAt(110, 610)).lightness();
    EXPECT_LT(dimmed, toQColor(viewportStyle.wall).lightness() / 2);
    EXPECT_GT(dimmed, toQColor(viewportStyle.ground).lightness());
}

TEST_F(ViewportTest, DrawsMarkersWithTheirRadiiAndZones)
{
    open(nobody + R"(
        marker = [{ kind = "attractor", position = [150, 150] },
                  { kind = "obstacle", position = [450, 150], radius = 40 },
                  { kind = "predator", position = [750, 450], radius = 120 },
                  { kind = "goal", position = [150, 650] },
                  { kind = "food", position = [450, 650] }]
        zone = [{ name = "out", kind = "exit", shape = "circle", centre = [1050, 150], radius = 40 }])");
    EXPECT_EQ(shownAt(150, 150), nameOf(viewportStyle.lure));
    EXPECT_EQ(shownAt(150, 650), nameOf(mixed(viewportStyle.ground, viewportStyle.lure, 0.3)))
        << "not heeded";
    EXPECT_EQ(shownAt(485, 150), nameOf(viewportStyle.wall));
    EXPECT_EQ(shownAt(450, 105 + pixels(1)), nameOf(viewportStyle.ground));
    EXPECT_GT(QColor(shownAt(750, 450)).red(), 200);
    EXPECT_GT(QColor(shownAt(860, 450)).red(), viewportStyle.ground.red + 10);
    EXPECT_EQ(shownAt(880, 450), nameOf(viewportStyle.ground));
    EXPECT_GT(QColor(shownAt(1050, 150)).red(), viewportStyle.ground.red + 10);

    press(Qt::Key_4);
    settle();
    EXPECT_EQ(shownAt(450, 650), nameOf(viewportStyle.growth));
}

TEST_F(ViewportTest, ADartPointsTheWayItsAgentGoesInTheColourAskedFor)
{
    open(R"(view = { centre = [650, 450], width = 100 }
            group = [{ name = "one", colour = "#ff0000", agents = [[650, 450, 0, 2]] }])");
    EXPECT_EQ(shownAt(650, 450), "#ff0000");
    // Wide behind and narrow in front.
    EXPECT_EQ(shownAt(650 + pixels(4), 450 - pixels(5)), "#ff0000");
    EXPECT_NE(shownAt(650 + pixels(5), 450 + pixels(7)), "#ff0000");
    EXPECT_EQ(shownAt(650, 450 + pixels(7)), "#ff0000");

    action("Heading").trigger();
    EXPECT_EQ(setUpScenario().view.colourBy, ColourBy::Heading);
    EXPECT_EQ(shownAt(650, 450),
              nameOf(mixed(viewportStyle.headings[1], viewportStyle.headings[2], 0.5)));
}

TEST_F(ViewportTest, ZoomsAtThePointerPansAndFits)
{
    open(nobody + "wall = [{ shape = 'circle', centre = [250, 650], radius = 6 }]");
    Viewport& viewport = window->viewport();
    const Camera fitted = camera();
    const Vec2 onScreen = fitted.toScreen({{250, 650}});
    const QPoint pointer(int(onScreen.x()), int(onScreen.y()));
    const Vec2 under{{double(pointer.x()), double(pointer.y())}};
    const auto shownUnder = [&](const QPoint& point) {
        return picture().pixelColor(point * window->devicePixelRatio()).name();
    };
    EXPECT_NE(shownUnder(pointer + QPoint(12, 12)), nameOf(viewportStyle.wall));

    turnWheel(viewport, pointer, 12);
    EXPECT_GT(camera().scale, 5 * fitted.scale);
    EXPECT_LT(length(camera().toWorld(under) - fitted.toWorld(under)), 1e-9);
    EXPECT_EQ(shownUnder(pointer + QPoint(12, 12)), nameOf(viewportStyle.wall));

    drag(viewport, Qt::MiddleButton, pointer, pointer + QPoint(200, 100));
    drag(viewport, Qt::LeftButton, {300, 300}, {340, 320});
    EXPECT_LT(length(camera().toWorld(under + Vec2{{240, 120}}) - fitted.toWorld(under)), 1e-9);
    EXPECT_EQ(shownUnder(pointer + QPoint(240, 120)), nameOf(viewportStyle.wall));
    EXPECT_NE(shownUnder(pointer), nameOf(viewportStyle.wall));
    EXPECT_EQ(setUpScenario().view.centre, camera().centre);

    press(Qt::Key_Home);
    EXPECT_EQ(camera().centre, fitted.centre);
    EXPECT_EQ(camera().scale, fitted.scale);
}

TEST_F(ViewportTest, FollowsAFarOutFlockUnderOpenEdgesUntilPanned)
{
    // Floats are 64 apart at this distance, so they would draw the two on one spot.
    open(R"(world.edges = "open"
            view.width = 60
            group = [{ name = "far", colour = "#ff0000", agents = [[1000000000, 0, 2, 0], [1000000010, 0, 2, 0]] }])");
    EXPECT_EQ(shownAt(1e9, 0), "#ff0000");
    EXPECT_EQ(shownAt(1e9 + 10, 0), "#ff0000");
    EXPECT_NE(shownAt(1e9 + 5, 0), "#ff0000");

    press(Qt::Key_Period);
    settle();
    EXPECT_NEAR(camera().centre.x(), (state().position(0).x() + state().position(1).x()) / 2, 1e-4);
    EXPECT_TRUE(action("Follow Flock").isChecked());
    drag(window->viewport(), Qt::MiddleButton, {100, 100}, {160, 100});
    EXPECT_FALSE(action("Follow Flock").isChecked());
}

TEST_F(ViewportTest, FollowsTheScenariosOwnChangesToTheView)
{
    open("event = [{ step = 0, set = { 'view.width' = 300 } }]");
    press(Qt::Key_Period);
    settle();
    EXPECT_DOUBLE_EQ(camera().width(), 300);
    press(Qt::Key_R, Qt::ControlModifier);
    settle();
    EXPECT_GT(camera().width(), 1200);
}

TEST_F(ViewportTest, FollowsAFlockThatLiesAcrossAWrappedEdge)
{
    open("group = [{ name = 'a', agents = [[1190, 300, 1, 0], [30, 320, 1, 0]] }]");
    press(Qt::Key_F, Qt::ControlModifier);
    EXPECT_LT(length(camera().centre - Vec3{{10, 310, 0}}), 1e-3);
}

TEST_F(ViewportTest, DeeperAgentsAreFainterAndTinyOnesStillShow)
{
    open(R"(world.size = [1200, 800, 400]
            view.from_above = true
            group = [{ name = "a", colour = "#ff0000", agents = [[250, 250, 390, 1, 0, 0], [450, 250, 10, 1, 0, 0]] }])");
    EXPECT_GT(QColor(shownAt(250, 250)).red(), QColor(shownAt(450, 250)).red() + 100);
    turnWheel(window->viewport(), {300, 200}, -12);
    EXPECT_GT(QColor(shownAt(250, 250)).red(), 150);
}

TEST_F(ViewportTest, AsksForDesktopOpenGl)
{
    EXPECT_EQ(QSurfaceFormat::defaultFormat().renderableType(), QSurfaceFormat::OpenGL);
}

} // namespace
} // namespace volery
