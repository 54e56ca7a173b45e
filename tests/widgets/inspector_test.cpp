#include "volery/engine/simulation.h"
#include "widgets/controls/theme.h"
#include "widgets/inspector/inspector_panel.h"
#include "widgets/inspector/readout_table.h"
#include "widgets/scene/backdrop.h"
#include "widgets/scene/frame_builder.h"
#include "widgets/scene/inspection.h"
#include "widgets/viewport/viewport.h"
#include "window_test.h"

#include <QAction>
#include <QFileDialog>
#include <QPainter>
#include <QTest>
#include <QToolButton>

#include <fmt/core.h>

#include <fstream>

namespace volery {
namespace {

using testing::HasSubstr;
using testing::Not;

const SceneStyle& inspectorStyle = SceneStyle::dark();

// Agent 0 is pushed left by 1, and sees 2 as well.
const std::string trio = R"(
    world.size = [400, 300]
    group = [{ name = "<b>herd", agents = [[200, 150, 2, 0], [220, 150, 2, 0], [230, 210, 2, -2], [40, 40, 2, 0]] }]
    )";

int difference(const QColor& a, const QColor& b)
{
    return std::abs(a.red() - b.red()) + std::abs(a.green() - b.green())
         + std::abs(a.blue() - b.blue());
}

class InspectorTest : public WindowTest {
protected:
    InspectorPanel& panel() { return *window->findChild<InspectorPanel*>(); }
    const Inspection& inspection() { return *window->viewport().frameData()->inspection; }

    std::string legend()
    {
        const auto* overlay = window->findChild<QWidget*>("legend");
        return overlay->isVisible() ? overlay->accessibleName().toStdString() : "";
    }

    std::string readout()
    {
        return static_cast<ReadoutTable*>(window->findChild<QWidget*>("readout"))
            ->text()
            .toStdString();
    }

    void pressAndSettle(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        press(key, modifiers);
        settle();
    }

    void clickButton(const QString& text)
    {
        for (QToolButton* button : panel().findChildren<QToolButton*>()) {
            if (button->text() == text)
                QTest::mouseClick(button, Qt::LeftButton);
        }
        settle();
    }

    /// The colour just short of the tip of an arrow from the inspected agent, in 2D.
    QColor colourAlong(const QImage& image, const Vec3& vector)
    {
        const double scale = window->viewport().camera().scale;
        const Vec3 way = vector * (inspection().arrowScale / scale);
        return colourAt(image, inspection().agent->position + way - unit(way) * (6 / scale));
    }

    /// Red at the top left, green at the top right and blue below.
    std::string writePicture(const QString& name, const QSize& size)
    {
        QImage image(size, QImage::Format_RGB32);
        image.fill(Qt::blue);
        QPainter painter(&image);
        painter.fillRect(0, 0, size.width(), size.height() / 2, Qt::green);
        painter.fillRect(QRect({}, size / 2), Qt::red);
        painter.end();
        EXPECT_TRUE(image.save(folder.filePath(name)));
        return folder.filePath(name).toStdString();
    }
};

TEST_F(InspectorTest, AClickShowsTheValuesAndTheRulesInTheirColours)
{
    open(trio);
    clickAt({200, 150, 0});
    ASSERT_TRUE(panel().isVisible());
    EXPECT_THAT(textIn(panel()), HasSubstr("Agent 0"));
    for (const char* line :
         {"Group\t<b>herd\n", "Position\t200.0\t150.0\n", "Neighbour\t80\t300°\t2\n",
          "Separation\t-0.0750\t0.0000\t0.0750\n", "Alignment\t0.0000\t-0.0500\t0.0500\n",
          "Cohesion\t0.1250\t0.1500\t0.1953\n", "Result\t0.0500\t0.1000\t0.1118\n",
          "Next velocity\t2.0500\t0.1000\t"})
        EXPECT_THAT(readout(), HasSubstr(line));
    EXPECT_THAT(
        legend(),
        HasSubstr(
            "Separation, Alignment, Cohesion, Result: change of velocity, Scale: 0.1 length/time"));
    EXPECT_EQ(inspection().arrowScale, LegendEntry::rulerLength / 0.1);

    const QImage image = picture();
    EXPECT_LT(difference(colourAlong(image, {-0.075, 0, 0}), QColor(0xe69f00)), 5);
    EXPECT_LT(difference(colourAlong(image, {0, -0.05, 0}), QColor(0x009e73)), 5);
    EXPECT_LT(difference(colourAlong(image, {0.125, 0.15, 0}), QColor(0xf0e442)), 5);
    EXPECT_LT(difference(colourAlong(image, {0.05, 0.1, 0}), toQColor(inspectorStyle.result)), 5);
    EXPECT_EQ(colourAt(image, Vec2{{225, 180}}), toQColor(inspectorStyle.highlight)); // The centre.
    EXPECT_NE(colourAt(image, Vec2{{213, 93}}), toQColor(inspectorStyle.ground));
    EXPECT_EQ(colourAt(image, Vec2{{143, 157}}),
              toQColor(inspectorStyle.ground)); // The blind spot.

    clickButton("Clear");
    EXPECT_THAT(textIn(panel()), HasSubstr("Click an agent"));
    EXPECT_EQ(readout() + legend(), "");
}

TEST_F(InspectorTest, PerceptionReachesAcrossWrappedEdges)
{
    open(R"(world.size = [400, 300]
        group = [{ agents = [[390, 290, 2, 0], [30, 30, 2, 0]] }]
        view.inspect_agent = 0)");
    const QImage image = picture();
    EXPECT_EQ(colourAt(image, Vec2{{30, 30}}), toQColor(inspectorStyle.highlight));
    for (const Vec2& seen : {Vec2{{13, 43}}, Vec2{{43, 283}}, Vec2{{383, 43}}})
        EXPECT_NE(colourAt(image, seen), toQColor(inspectorStyle.ground));
    EXPECT_EQ(colourAt(image, Vec2{{73, 63}}), toQColor(inspectorStyle.ground));
    EXPECT_EQ(colourAt(image, Vec2{{423, 243}}), toQColor(inspectorStyle.beyond));
}

TEST_F(InspectorTest, InspectingLeavesTheHashUnchanged)
{
    for (const BehaviourSchema& behaviour : Catalogue::installed().schemas()) {
        for (const int dimensions : behaviour.dimensions) {
            SCOPED_TRACE(fmt::format("{} in {}D", behaviour.name, dimensions));
            open(fmt::format(R"(behaviour = "{}"
                world.size = [600, 400{}]
                group = [{{ count = 60 }}]
                event = [{{ step = 0, remove.agents = [1] }}]
                view = {{ inspect_agent = 7, show_perception = true, show_vectors = true, show_occupancy = true }})",
                             behaviour.name, dimensions == 3 ? ", 200" : ""));
            playPast(5);
            const SteeringBreakdown breakdown = inspection().agent.value();
            EXPECT_EQ(inspection().crowd.size(), 58U);
            EXPECT_THAT(readout(),
                        HasSubstr(breakdown.sensors.empty() ? "Neighbours" : "Left sensor"));
            pressAndSettle(Qt::Key_Period);
            EXPECT_EQ(inspection().agent->velocity, breakdown.next);

            Scenario unwatched = setUpScenario();
            unwatched.view = {};
            Simulation plain(unwatched, Catalogue::installed(), 1);
            while (plain.state().step < state().step)
                plain.advance();
            EXPECT_EQ(hashOf(state()), hashOf(plain.state()));
        }
    }
}

TEST_F(InspectorTest, FollowsAnAgentAndSaysWhenItHasGone)
{
    open(trio + "event = [{ step = 1, remove.agents = [3] }]");
    clickAt({40, 40, 0});
    clickButton("Follow");
    pressAndSettle(Qt::Key_Period);
    EXPECT_EQ(window->viewport().camera().centre, (Vec3{42, 40, 0}));
    EXPECT_THAT(textIn(panel()), HasSubstr("An event removes it"));
    pressAndSettle(Qt::Key_Period);
    EXPECT_THAT(textIn(panel()), HasSubstr("last seen at step 1"));
    EXPECT_EQ(readout(), "");
    pressAndSettle(Qt::Key_R, Qt::ControlModifier);
    EXPECT_THAT(readout(), HasSubstr("Position\t40.0\t40.0"));
}

TEST_F(InspectorTest, KeysShowAllInViewUpToAStatedNumber)
{
    open("group = [{ count = 800 }]");
    const QImage plain = picture();
    pressAndSettle(Qt::Key_D);
    EXPECT_EQ(inspection().crowd.size(), Inspection::mostInCrowd);
    EXPECT_THAT(legend(), testing::AllOf(HasSubstr("Neighbour radius"), HasSubstr("For 500 of"),
                                         Not(HasSubstr("Result"))));
    const QImage perceiving = picture();
    EXPECT_NE(perceiving, plain);
    pressAndSettle(Qt::Key_V);
    EXPECT_THAT(legend(), HasSubstr("Result"));
    EXPECT_NE(picture(), perceiving);

    window->viewport().zoom(3);
    settle();
    EXPECT_THAT(inspection().crowd.size(), testing::AllOf(testing::Gt(50U), testing::Lt(250U)));
    EXPECT_THAT(legend(), Not(HasSubstr("For 500 of")));
    window->viewport().fit();
    press(Qt::Key_D);
    pressAndSettle(Qt::Key_V);
    EXPECT_EQ(picture(), plain);
}

TEST_F(InspectorTest, TheHeatMapLiesUnderTheWallsWhereAgentsHaveBeen)
{
    open(R"(parameters.standard = { wall_weight = 0, min_speed = 0 }
        world.size = [400, 300]
        wall = [{ shape = "rectangle", centre = [100, 205.5], size = [40, 10] }]
        group = [{ agents = [[100, 199.5, 0, 0]] }]
        view = { show_agents = false, centre = [100, 200], width = 40 })");
    pressAndSettle(Qt::Key_H);
    EXPECT_THAT(legend(), HasSubstr("Fills in as the run plays"));
    playPast(3);
    const Occupancy& map = *window->playback().occupancy();
    const Vec2 cell = Vec2::of([&](int axis) {
        return (std::floor(state().position(0)[axis] / map.cell[axis]) + 0.5) * map.cell[axis];
    });
    EXPECT_LT(difference(colourAt(picture(), cell), toQColor(inspectorStyle.heat.back())), 30);
    EXPECT_EQ(colourAt(picture(), Vec2{{cell.x(), 200.7}}), toQColor(inspectorStyle.wall));
    EXPECT_EQ(colourAt(picture(), Vec2{{91, 197}}), toQColor(inspectorStyle.ground));
    EXPECT_THAT(legend(),
                testing::AllOf(HasSubstr("Time spent 0.25× 32×+"), HasSubstr("Since step 0")));

    pressAndSettle(Qt::Key_H, Qt::ShiftModifier);
    EXPECT_THAT(legend(), HasSubstr("Fills in as the run plays"));
    press(Qt::Key_H);
    pressAndSettle(Qt::Key_Period);
    EXPECT_EQ(window->playback().occupancy(), nullptr);
}

TEST_F(InspectorTest, ABackgroundIsChosenDrawnUnderTheWallsAndUndone)
{
    open(R"(group = [{ count = 0 }]
        background.opacity = 1
        wall = [{ shape = "circle", centre = [300, 500], radius = 30 }])");
    const QImage plain = picture();
    const std::string file = writePicture("plan.png", {6000, 2000});
    action("Choose…").trigger();
    auto* dialog = window->findChild<QFileDialog*>();
    dialog->selectFile(file.c_str());
    static_cast<QDialog*>(dialog)->accept();
    settle();

    const QImage traced = picture();
    EXPECT_EQ(colourAt(traced, Vec2{{20, 590}}), QColor(Qt::red));
    EXPECT_EQ(colourAt(traced, Vec2{{1180, 410}}), QColor(Qt::green));
    EXPECT_EQ(colourAt(traced, Vec2{{20, 210}}), QColor(Qt::blue));
    EXPECT_EQ(colourAt(traced, Vec2{{20, 610}}), colourAt(plain, Vec2{{20, 610}}));
    EXPECT_EQ(colourAt(traced, Vec2{{300, 500}}), toQColor(inspectorStyle.wall));

    const auto backdrop = window->viewport().frameData()->request.backdrop;
    EXPECT_EQ(backdrop->imageFor(1e6, 1 << 14)->columns, Backdrop::mostAcross);
    EXPECT_EQ(backdrop->imageFor(1e6, 1024)->columns, 1024);
    EXPECT_EQ(backdrop->imageFor(200, 1024)->columns, 256);
    window->document().edit(
        SetValues{{{"background.opacity", {0.5}}, {"background.width", {300.0}}}});
    settle();
    EXPECT_EQ(window->viewport().frameData()->request.backdrop, backdrop);
    EXPECT_LT(difference(colourAt(picture(), Vec2{{470, 430}}),
                         toQColor(mixed(inspectorStyle.ground, Colour::of(0xff0000), 0.5))),
              5);

    action("Remove").trigger();
    settle();
    EXPECT_EQ(picture(), plain);
    for (int undo = 0; undo < 2; ++undo)
        pressAndSettle(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(picture(), traced);
}

TEST_F(InspectorTest, ABackgroundIsNamedRelativeToItsScenario)
{
    const Schemas& schemas = Catalogue::installed().schemas();
    const std::filesystem::path home = std::filesystem::canonical(folder.path().toStdString());
    std::filesystem::create_directory(home / "runs");
    std::ofstream(home / "first.toml") << "background.picture = 'plan.png'\nevent = [{ step = 3, "
                                          "set = { 'background.picture' = 'later.png' } }]";
    const Scenario scenario = loadScenario(home / "first.toml", schemas).scenario;
    EXPECT_EQ(scenario.background.picture, home / "plan.png");

    saveScenario(scenario, home / "runs/second.toml", schemas);
    std::ostringstream text;
    text << std::ifstream(home / "runs/second.toml").rdbuf();
    EXPECT_THAT(text.str(),
                testing::AllOf(HasSubstr("\"../plan.png\""), HasSubstr("\"../later.png\"")));

    // Neither picture exists, and a run without a window never minds.
    Simulation headless(scenario, Catalogue::installed(), 1);
    while (headless.state().step < 5)
        headless.advance();
    EXPECT_THAT(headless.takeWarnings(), testing::IsEmpty());
}

TEST_F(InspectorTest, ABadBackgroundWarnsOnceAndStopsNothing)
{
    const std::string cut = writePicture("cut.png", {300, 200});
    std::filesystem::resize_file(cut, 200);
    int warnings = 0;
    const QObject listener;
    QObject::connect(&window->document(), &Document::warned, &listener, [&] { ++warnings; });
    const std::string gone = folder.filePath("gone.png").toStdString();
    for (const auto& [file, reason] :
         {std::pair{cut, "damaged"}, {gone, "no such file"}, {gone, "no such file"}}) {
        warnings = 0;
        open(fmt::format("background.picture = '{}'", file));
        window->document().set("cohesion", {0.01});
        playPast(3);
        EXPECT_THAT(notices(), testing::AllOf(HasSubstr(file), HasSubstr(reason)));
        EXPECT_EQ(warnings, 1);
    }
}

} // namespace
} // namespace volery
