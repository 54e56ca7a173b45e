#include "plots_test.h"

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(PlotsTest, AClickGoesBackAndTheFutureStaysUntilItIsCutOff)
{
    open(std::string(small) + "plot = [{ y = 'speed' }]");
    Scenario replay = setUpScenario();
    stepTo(200);
    QTest::mouseClick(&chart(0).canvas(), Qt::LeftButton, {}, placeOf(0, 80));
    ASSERT_TRUE(eventually([&] { return state().step == 80; }));
    stepTo(90);
    EXPECT_EQ(chart(0).diagram().present, 90);
    EXPECT_NEAR(chart(0).diagram().legend.at(0).value, meanSpeedOf(state()), 1e-12);
    expectSpeeds(points(0, "speed"), speedsOf(replay, 200));

    modify("30");
    stepTo(120);
    replay.events = {{90, SetValues{{{"parameters.standard.noise", {30.0}}}}}};
    EXPECT_EQ(chart(0).diagram().present, std::nullopt);
    expectSpeeds(points(0, "speed"), speedsOf(replay, 120));
    EXPECT_THAT(chart(0).diagram().marks, ElementsAre(Diagram::Mark{90, 90, "Change noise"}));
}

TEST_F(PlotsTest, UndoAndRedoOfBranchesBringBackTheCurvesOfEachFuture)
{
    open(std::string(small) + "plot = [{ y = 'speed' }]");
    const auto expectAfter = [this](Qt::Key key, int present, const PlotPoints& curve) {
        press(key, Qt::ControlModifier);
        settlePlots();
        EXPECT_EQ(chart(0).diagram().present, present);
        EXPECT_EQ(points(0, "speed"), curve);
    };
    const auto branchAt = [this](int step, const char* noise, int last) {
        window->playback().seek(step);
        settlePlots();
        modify(noise);
        stepTo(last);
        return points(0, "speed");
    };
    stepTo(60);
    const PlotPoints first = points(0, "speed");
    expectSpeeds(first, speedsOf(setUpScenario(), 60));
    const PlotPoints second = branchAt(20, "30", 23);
    const PlotPoints third = branchAt(10, "9", 70);
    ASSERT_NE(second.at(23), first.at(23));
    for (int round = 0; round < 2; ++round) {
        expectAfter(Qt::Key_Z, 10, second);
        expectAfter(Qt::Key_Z, 20, first);
        expectAfter(Qt::Key_Y, 20, second);
        expectAfter(Qt::Key_Y, 10, third);
    }
}

TEST_F(PlotsTest, AFutureThatComesBackIsMeasuredForTheCurvesThatItsBranchLacked)
{
    open(R"(group = [{ name = "a", count = 20 }, { name = "b", count = 10 }]
            plot = [{ y = "speed", by_group = true }, { y = "b.speed" }])");
    const std::vector<double> speeds = speedsOf(setUpScenario(), 40, 1);
    stepTo(40);
    for (const Edit& edit :
         {Edit(SetValues{{{"group.b.name", {"c"}}}}), Edit(RemoveItems{{{ItemKind::Group, 1}}})}) {
        window->playback().seek(15);
        settlePlots();
        window->document().edit(edit);
        stepTo(18);
        press(Qt::Key_Z, Qt::ControlModifier);
        settlePlots();
        expectSpeeds(points(0, "b.speed"), speeds);
        expectSpeeds(points(1, "b.speed"), speeds);
    }
    EXPECT_THAT(notices(), testing::Not(HasSubstr("cannot be measured")));
}

TEST_F(PlotsTest, ARunOpenedFromACheckpointGetsItsPastUnlessThatLeadsElsewhere)
{
    open(std::string(small) + "plot = [{ y = 'speed' }]");
    Runner runner(setUpScenario(), Catalogue::installed(), {});
    while (runner.state().step < 300)
        runner.advance();
    window->document().open(
        prepareToOpen(runner.checkpoint(), {}, Catalogue::installed().schemas()));
    settlePlots();
    expectSpeeds(points(0, "speed"), speedsOf(runner.setUp(), 300));

    Checkpoint other = runner.checkpoint();
    other.state.agents.position.set(0, {1, 1, 0});
    window->document().open(prepareToOpen(other, {}, Catalogue::installed().schemas()));
    settlePlots();
    EXPECT_EQ(points(0, "speed").size(), 1);
    EXPECT_THAT(notices(), HasSubstr("does not lead to its checkpoint"));
}

TEST_F(PlotsTest, ALongWayToACheckpointIsMeasuredOnRequestAndCanBeCancelled)
{
    open(small);
    Checkpoint far = Runner(setUpScenario(), Catalogue::installed(), {}).checkpoint();
    far.state.time = double(far.state.step = 1'000'000'000);
    window->document().open(prepareToOpen(far, {}, Catalogue::installed().schemas()));
    settlePlots();
    EXPECT_THAT(textIn(window->plots()), HasSubstr("have not been measured"));

    action("Measure Earlier Steps").trigger();
    ASSERT_TRUE(eventually([&] { return backfill().progress() > 0.0; }));
    press(Qt::Key_Period);
    settle();
    EXPECT_EQ(state().step, 1'000'000'001);
    for (QAbstractButton* button : window->plots().findChildren<QAbstractButton*>()) {
        if (button->text() == "Cancel")
            QTest::mouseClick(button, Qt::LeftButton);
    }
    EXPECT_EQ(backfill().progress(), std::nullopt);
    EXPECT_EQ(points(0, "polarisation").size(), 2);
}

} // namespace
} // namespace volery
