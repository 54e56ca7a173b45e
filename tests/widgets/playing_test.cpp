#include "widgets/controls/theme.h"
#include "widgets/plots/plot_strip.h"
#include "widgets/scene/colouring.h"
#include "window_test.h"

#include <QAction>
#include <QSlider>
#include <QStatusBar>

namespace volery {
namespace {

using testing::HasSubstr;

class PlayingTest : public WindowTest {
protected:
    /// The share of the agents of `of` that have the flock's colour under them in `image`.
    double shareDrawn(const QImage& image, const State& of)
    {
        const QColor flock = toQColor(colourOf(of.scenario->groups[0], SceneStyle::dark()));
        int drawn = 0;
        for (int row = 0; row < of.agents.count; ++row)
            drawn += colourAt(image, flat(of.position(row))).blue() > flock.blue() * 0.8 ? 1 : 0;
        return double(drawn) / of.agents.count;
    }

    /// Every point of the default plots must be what a run without a window measures.
    void expectPlotsOf(const Scenario& scenario)
    {
        const std::vector<std::string> metrics{"polarisation", "cohesion", "spread", "population"};
        Runner headless(scenario, Catalogue::installed(), metrics, 1);
        std::vector<Sample> samples{headless.sample()};
        while (headless.state().step < state().step && headless.advance())
            samples.push_back(headless.sample());
        EXPECT_EQ(hashOf(state()), hashOf(headless.state()));

        for (std::size_t column = 0; column < metrics.size(); ++column) {
            const QList<QPointF> curve = curveOf(metrics[column]);
            ASSERT_GE(curve.size(), 2);
            EXPECT_EQ(curve.front().x(), 0);
            EXPECT_EQ(curve.back().x(), state().time);
            for (const QPointF& point : curve) {
                ASSERT_EQ(point.y(), samples.at(std::lround(point.x())).readings[column])
                    << metrics[column] << " at " << point.x();
            }
        }
    }
};

TEST_F(PlayingTest, StartsPlayingAndDrawsTheAgentsWhereTheyAre)
{
    EXPECT_TRUE(eventually([&] { return curveOf("polarisation").size() > 2; }));
    playPast(10);
    const Snapshot before = window->playback().snapshot();
    EXPECT_EQ(shareDrawn(picture(), *before), 1);

    playPast(before->step + 30);
    const QImage after = picture();
    EXPECT_EQ(shareDrawn(after, state()), 1);
    EXPECT_LT(shareDrawn(after, *before), 0.3);
    expectPlotsOf({});
}

TEST_F(PlayingTest, ADraggedSliderChangesTheRunAndItsPlots)
{
    open("[view]\nspeed = 0\n[[group]]\nname = 'all'\ncount = 200\nheading = 0");
    playPast(20);
    const std::int64_t dragged = state().step;
    const double orderBefore = curveOf("polarisation").back().y();
    Scenario replay = setUpScenario();

    auto& slider = control<QSlider>("parameters.standard.noise");
    drag(slider, Qt::LeftButton, {4, slider.height() / 2},
         {slider.width() + 9, slider.height() / 2});
    const Value noise = setUpScenario().parameters.at("standard").at("noise");
    EXPECT_EQ(noise, Value{60.0});
    playPast(dragged + 200);

    EXPECT_GT(orderBefore, 0.8);
    EXPECT_LT(curveOf("polarisation").back().y(), 0.3);
    EXPECT_EQ(shareDrawn(picture(), state()), 1);
    replay.events = {{dragged, SetValues{{{"parameters.standard.noise", noise}}}}};
    expectPlotsOf(replay);
}

TEST_F(PlayingTest, StepsOneAtATimeAndResetsToTheSetUpAsItNowStands)
{
    open("");
    press(Qt::Key_Period);
    press(Qt::Key_Period);
    settle();
    EXPECT_EQ(state().step, 2);
    EXPECT_EQ(curveOf("population"), (QList<QPointF>{{0, 400}, {1, 400}, {2, 400}}));
    EXPECT_TRUE(eventually([&] {
        return textIn(*window->statusBar()).find("step 2\n400 agents\nswarm\npaused")
            != std::string::npos;
    }));

    type("seed", "5"); // Without Enter: the reset takes it in.
    press(Qt::Key_R, Qt::ControlModifier);
    settle();
    EXPECT_EQ(hashOf(state()), hashOf(Simulation({.seed = 5}, Catalogue::installed()).state()));
    EXPECT_EQ(curveOf("population").size(), 1);
}

TEST_F(PlayingTest, PlotsTheScenariosOwnCurvesWithGapsWhereUndefined)
{
    open(R"(
        ramp = [{ parameter = "noise", points = [[0, 0], [10, 20]] }]
        event = [{ step = 1, set = { "group.all.count" = 0 } }]
        plot = [{ x = "parameters.standard.noise", y = ["Polarization"] },
                { x = "population", y = ["deaths"] }])");
    for (int step = 0; step < 3; ++step)
        press(Qt::Key_Period);
    settle();

    const QList<QPointF> curve = curveOf("polarisation");
    ASSERT_EQ(curve.size(), 4);
    EXPECT_EQ(curve[1].x(), 2);
    EXPECT_GT(curve[1].y(), 0);
    EXPECT_EQ(curve[3].x(), 6);
    EXPECT_TRUE(std::isnan(curve[3].y()));
    EXPECT_EQ(curveOf("deaths").back(), QPointF(0, 400));
    EXPECT_TRUE(curveOf("cohesion").isEmpty());
}

TEST_F(PlayingTest, TheSpeedGoesUpAndDownByKeyAndIsPartOfTheView)
{
    open("view.speed = 45");
    press(Qt::Key_BracketRight);
    EXPECT_EQ(setUpScenario().view.speed, 60);
    action("Unlimited").trigger();
    EXPECT_EQ(setUpScenario().view.speed, 0);
    press(Qt::Key_BracketLeft);
    EXPECT_EQ(setUpScenario().view.speed, 1000);
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(PlayingTest, AFailedStepPausesAndSaysWhy)
{
    open("event = [{ step = 3, insert.wall = { shape = 'circle', centre = [0, 0], radius = 9e3 } "
         "}]");
    press(Qt::Key_Space);
    settle();
    EXPECT_FALSE(window->playback().isPlaying());
    EXPECT_THAT(notices(), HasSubstr("no free space"));
}

} // namespace
} // namespace volery
