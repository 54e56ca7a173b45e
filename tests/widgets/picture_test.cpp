#include "widgets/controls/theme.h"
#include "widgets/viewport/viewport.h"
#include "window_test.h"

#include <QAction>
#include <QTest>

namespace volery {
namespace {

using testing::HasSubstr;

const SceneStyle& pictureStyle = SceneStyle::dark();
const std::string aloofBoids
    = "parameters.standard = { separation = 0, alignment = 0, cohesion = 0 }\n";

class PictureTest : public WindowTest {
protected:
    const Camera& camera() { return window->viewport().camera(); }
    const ViewSettings& view() { return setUpScenario().view; }
    QColor shownAt(double x, double y, double z = 0) { return colourAt(picture(), Vec3{x, y, z}); }
    Vec2 pixelOf(const Vec3& point) { return camera().project(point)->pixel; }

    std::string legend()
    {
        settle();
        const auto* overlay = window->findChild<QWidget*>("legend");
        return overlay->isVisible() ? overlay->accessibleName().toStdString() : "";
    }

    void step(int steps)
    {
        for (int made = 0; made < steps; ++made)
            window->playback().step();
        settle();
    }

    /// The box round the pixels that are mostly red.
    QRect redPart()
    {
        const QImage image = picture();
        QRect part;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                if (qRed(image.pixel(x, y)) > qBlue(image.pixel(x, y)) + 80)
                    part |= QRect(x, y, 1, 1);
            }
        }
        return part;
    }
};

TEST_F(PictureTest, EachColonysTrailLiesWhereItWasLaidInItsOwnColourInBothThemes)
{
    open(R"(behaviour = "physarum"
            view.field_maximum = 15
            parameters.physarum = { cell_size = 20, speed = 20, turn_angle = 0, deposit = 5, diffusion = 0, decay = 0 }
            group = [{ name = "red", colour = "#ff2020", agents = [[110, 710, 20, 0]] },
                     { name = "blue", colour = "#2020ff", agents = [[910, 110, 0, 20]] }])");
    step(10);
    EXPECT_EQ(legend(), "red trail 0 15+, blue trail 0 15+");
    EXPECT_GT(shownAt(210, 710).red(), shownAt(210, 710).blue() + 90);
    EXPECT_GT(shownAt(910, 210).blue(), shownAt(910, 210).red() + 90);
    EXPECT_NEAR(shownAt(210, 722).red(), shownAt(210, 698).red(), 25) << "centred on its cells";
    EXPECT_EQ(shownAt(210, 90), toQColor(pictureStyle.fieldGround));
    EXPECT_EQ(shownAt(410, 710), toQColor(pictureStyle.fieldGround));

    action("Light").trigger();
    EXPECT_GT(shownAt(210, 710).red(), shownAt(210, 710).blue() + 90);
    EXPECT_EQ(shownAt(210, 90), toQColor(SceneStyle::light().fieldGround));

    turnWheel(window->viewport(), QPoint(int(pixelOf({210, 710, 0}).x()), 60), 10);
    EXPECT_GT(shownAt(210, 710).red(), shownAt(210, 710).blue() + 90);
    action("Show Field").trigger();
    EXPECT_EQ(legend(), "red, blue");
    EXPECT_EQ(shownAt(213, 713), toQColor(SceneStyle::light().ground));
}

TEST_F(PictureTest, EachColouringHasALegendAndLeavesTheRunAlone)
{
    open(R"(metrics.link_distance = 50
            group = [{ agents = [[310, 310, 2, 0], [350, 310, 2, 0], [390, 310, 2, 0], [850, 550, 3, 0]] }])");
    const std::string before = hashOf(state());
    EXPECT_EQ(legend(), "");
    action("Neighbours").trigger();
    EXPECT_EQ(legend(), "Neighbours 0 2");
    EXPECT_EQ(shownAt(850, 550), toQColor(pictureStyle.magnitude.front()));
    EXPECT_EQ(shownAt(310, 310), toQColor(pictureStyle.magnitude[2]));
    EXPECT_EQ(shownAt(350, 310), toQColor(pictureStyle.magnitude.back()));

    action("Cluster").trigger();
    EXPECT_EQ(legend(), "Clusters, Alone");
    EXPECT_EQ(shownAt(310, 310), toQColor(pictureStyle.clusters.front()));
    EXPECT_EQ(shownAt(390, 310), toQColor(pictureStyle.clusters.front()));
    EXPECT_EQ(shownAt(850, 550), toQColor(pictureStyle.loner));

    action("Speed").trigger();
    EXPECT_EQ(legend(), "Speed 2 3");
    action("Age").trigger();
    EXPECT_THAT(legend(), HasSubstr("Age 0"));
    EXPECT_EQ(hashOf(state()), before);
}

TEST_F(PictureTest, ATailGoesRoundAWrappedEdgeAndNotAcrossTheWorldAndEndsAtAReset)
{
    open(aloofBoids
         + "view.agent_size = 2\ngroup = [{ colour = '#ff0000', agents = [[1140, 450, 3, 0]] }]");
    press(Qt::Key_T);
    action("100 steps").trigger();
    step(40);
    const auto redAt = [&](double x) { return shownAt(x, 450).red() - pictureStyle.ground.red; };
    EXPECT_GT(redAt(20), redAt(1170));
    EXPECT_GT(redAt(1170), 30);
    EXPECT_EQ(redAt(1110), 0);
    EXPECT_EQ(redAt(650), 0);
    EXPECT_EQ(shownAt(-15, 450), toQColor(pictureStyle.beyond));

    press(Qt::Key_R, Qt::ControlModifier);
    step(1);
    EXPECT_EQ(redAt(20), 0);
    EXPECT_EQ(redAt(1180), 0);
    press(Qt::Key_T);
    press(Qt::Key_T);
    EXPECT_EQ(view().tailSteps, 100);
}

TEST_F(PictureTest, A3dWorldFitsFromAnySideAndOrbitsPansAndZoomsWithThePointer)
{
    open(R"(world = { size = [1200, 800, 500], edges = "reflect" }
            group = [{ count = 0 }]
            marker = [{ kind = "attractor", position = [900, 100, 400] }])");
    Viewport& viewport = window->viewport();
    for (int turn = 0; turn < 4; ++turn) {
        const Vec3 inFront = camera().centre + camera().back * 300.0;
        const double nearSide = pixelOf(inFront).x();
        drag(viewport, Qt::LeftButton, {300, 200}, {420, 230});
        EXPECT_GT(pixelOf(inFront).x(), nearSide + 10) << "the near side goes with the pointer";
        EXPECT_EQ(shownAt(900, 100, 400), toQColor(pictureStyle.lure));
        for (int corner = 0; corner < 8; ++corner) {
            const Vec2 at
                = pixelOf({1200.0 * (corner & 1), 400.0 * (corner & 2), 125.0 * (corner & 4)});
            EXPECT_TRUE(viewport.rect().contains(int(at.x()), int(at.y()))) << corner;
        }
    }
    EXPECT_EQ(view().azimuth, 120);
    EXPECT_EQ(view().elevation, 67);

    const Camera fitted = camera();
    drag(viewport, Qt::RightButton, {300, 200}, {340, 180});
    EXPECT_LT(length(pixelOf(fitted.centre) - fitted.size / 2.0 - Vec2{40, -20}), 1e-6);
    const Vec3 under = camera().toWorld({200, 100});
    turnWheel(viewport, {200, 100}, 14);
    EXPECT_LT(length(pixelOf(under) - Vec2{200, 100}), 1e-6);
    press(Qt::Key_Home);
    EXPECT_EQ(camera().centre, fitted.centre);

    press(Qt::Key_Z);
    EXPECT_EQ(pixelOf({900, 100, 400}), pixelOf({900, 100, 0}));
    EXPECT_EQ(colourAt(picture(), Vec2{900, 100}), toQColor(pictureStyle.lure));
}

TEST_F(PictureTest, In3dADartIsRoundEndOnAndFaintBehindAWall)
{
    open(R"(world = { size = [1000, 1000, 1000], edges = "reflect" }
            view = { centre = [500, 500, 500], width = 500, azimuth = -90, elevation = 0 }
            group = [{ colour = "#ff0000", agents = [[500, 500, 500, 2, 0, 0]] }]
            wall = [{ shape = "line", points = [[400, 700], [600, 700]], thickness = 10 }])");
    const QRect side = redPart();
    const int inFront = shownAt(500, 500, 500).red();
    EXPECT_GT(side.width(), side.height() * 1.3);

    drag(window->viewport(), Qt::LeftButton, {100, 200}, {340, 200});
    const QRect endOn = redPart();
    EXPECT_NEAR(endOn.width(), endOn.height(), 1);
    EXPECT_GT(endOn.height(), side.height() * 0.7);

    drag(window->viewport(), Qt::LeftButton, {100, 200}, {340, 200});
    EXPECT_LT(shownAt(500, 500, 500).red(), inFront - 60);
    EXPECT_GT(shownAt(500, 500, 500).red(), shownAt(550, 500, 500).red() + 20);
    EXPECT_GT(shownAt(550, 700, 520).blue(), pictureStyle.ground.blue + 20) << "the wall itself";
}

TEST_F(PictureTest, FollowsTheAgentThatIsClickedOnUntilPanned)
{
    for (const std::string depth : {"", ", 500"}) {
        open("group = [{ count = 12 }]\nworld.size = [1200, 800" + depth + "]");
        EXPECT_FALSE(action("Follow Agent").isEnabled());
        const auto agent = [&](AgentId id) {
            const std::vector<AgentId>& ids = state().agents.id;
            return state().position(int(std::ranges::find(ids, id) - ids.begin()));
        };
        clickAt(agent(7));
        EXPECT_EQ(window->viewport().picked(), 7);
        EXPECT_FALSE(view().followAgent);
        QTest::mouseDClick(&window->viewport(), Qt::LeftButton, {},
                           QPoint(int(pixelOf(agent(7)).x()), int(pixelOf(agent(7)).y())));
        step(20);
        EXPECT_EQ(view().followAgent, 7);
        EXPECT_EQ(camera().centre, agent(7));

        drag(window->viewport(), Qt::MiddleButton, {100, 100}, {160, 100});
        EXPECT_FALSE(action("Follow Agent").isChecked());
        press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        EXPECT_EQ(camera().centre, agent(7));
    }
}

} // namespace
} // namespace volery
