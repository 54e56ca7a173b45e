#include "random_gestures.h"
#include "volery/engine/compiled_scenario.h"
#include "widgets/plots/plot_strip.h"
#include "widgets/viewport/viewport.h"

#include <QSlider>
#include <QTest>

namespace volery {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class HistoryTest : public EditorTest {
protected:
    void stepOn(int steps)
    {
        for (; steps > 0; --steps)
            press(Qt::Key_Period);
        settle();
    }

    double farthestFrom(const Vec2& point, AgentId firstId)
    {
        double farthest = 0;
        for (int row = 0; row < state().agents.count; ++row) {
            if (state().agents.id[row] >= firstId)
                farthest = std::max(farthest, length(flat(state().position(row)) - point));
        }
        return farthest;
    }
};

TEST_F(HistoryTest, ASwitchAndTheGoalThatItBringsAreOneStep)
{
    begin();
    key(Qt::Key_2);
    EXPECT_THAT(setUpScenario().markers, SizeIs(1));
    for (const std::size_t goals : {1, 2}) {
        // The first of the user's own takes its place.
        pointAt({{100.0 * double(goals), 40}});
        key(Qt::Key_G);
        EXPECT_THAT(setUpScenario().markers, SizeIs(goals));
    }
    click({{40, 700}});
    expectRoundTrip(4);
}

TEST_F(HistoryTest, TheUndoKeyWorksBeforeTheRunHasAnswered)
{
    begin();
    key(Qt::Key_N);
    QTest::keyClick(window.get(), Qt::Key_A);
    QTest::keyClick(window.get(), Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_THAT(setUpScenario().markers, IsEmpty());
    key(Qt::Key_Y, Qt::ControlModifier);
    EXPECT_THAT(setUpScenario().markers, SizeIs(1));
}

TEST_F(HistoryTest, DeletingAllLeavesWhatAnEventHasInserted)
{
    begin("event = [{ step = 1, insert.wall = { id = 1, shape = 'circle', centre = [900, 300], "
          "radius = 60 } }]");
    key(Qt::Key_A);
    key(Qt::Key_S);
    stepOn(2);
    key(Qt::Key_A, Qt::ControlModifier);
    key(Qt::Key_Delete);
    EXPECT_THAT(notices(), HasSubstr("an event has inserted"));
    EXPECT_THAT(setUpScenario().markers, IsEmpty());
}

TEST_F(HistoryTest, EscapeGivesUpTheDragOfASlider)
{
    begin();
    auto& slider = control<QSlider>("parameters.standard.cohesion");
    const QPoint far(slider.width() - 10, slider.height() / 2);
    slider.setFocus();
    QTest::mousePress(&slider, Qt::LeftButton, {}, slider.rect().center());
    QTest::mouseMove(&slider, far);
    undo();
    EXPECT_NE(layout(), start);
    key(Qt::Key_Escape);
    QTest::mouseMove(&slider, far - QPoint(8, 0));
    QTest::mouseRelease(&slider, Qt::LeftButton, {}, far - QPoint(8, 0));
    settle();
    expectRoundTrip(0);
}

TEST_F(HistoryTest, AStartRegionThatIsWalledInStillOpensAndCanBeDeleted)
{
    begin("group = [{ name = 'a', count = 5, region = { shape = 'circle', centre = [300, 300], "
          "radius = 40 } }]");
    key(Qt::Key_R);
    stroke({{{200, 200}}, {{400, 400}}});
    expectRoundTrip(1);
    EXPECT_THAT(notices(), HasSubstr("has started anywhere"));
    EXPECT_EQ(state().agents.count, 5);
    EXPECT_FALSE(window->isWindowModified());
    window->document().selection().set({{ItemKind::Group, 0}});
    window->viewport().setFocus();
    key(Qt::Key_Delete);
    EXPECT_EQ(setUpScenario().groups.at(0).region, std::nullopt);
    key(Qt::Key_R, Qt::ControlModifier);
    EXPECT_THAT(notices(), IsEmpty());
}

TEST_F(HistoryTest, WhatTheRunRefusesLeavesNoStep)
{
    begin();
    key(Qt::Key_R);
    stroke({{{-40, -10}}, {{1240, 810}}});
    EXPECT_THAT(notices(), HasSubstr("no free space"));
    EXPECT_THAT(selection(), IsEmpty());
    expectRoundTrip(0);
}

TEST_F(HistoryTest, AShiftClickRestartsTheFlockThereAndUndoRewindsThePlots)
{
    begin();
    stepOn(5);
    click({{900, 200}}, Qt::ShiftModifier);
    EXPECT_EQ(state().agents.count, 400);
    EXPECT_LT(farthestFrom({{900, 200}}, 0), 40);
    stepOn(10);
    undo();
    EXPECT_EQ(curveOf("population").back().x(), 5);
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(HistoryTest, AgentsStartOnTheSideOfAWallThatWasClickedOn)
{
    begin("wall = [{ shape = 'line', points = [[600, 0], [600, 800]] }]");
    click({{590, 400}}, Qt::ShiftModifier);
    key(Qt::Key_Q);
    enter("Agents", "100");
    click({{590, 200}});
    ASSERT_EQ(state().agents.count, 500);
    for (int row = 0; row < state().agents.count; ++row)
        ASSERT_LT(state().position(row).x(), 600);
    EXPECT_GT(farthestFrom({{590, 200}}, 800), 15); // They are not all on one spot.
}

TEST_F(HistoryTest, ReleasingAddingAndRemovingAgents)
{
    begin("group = [{ name = 'old', count = 10 }, { name = 'new', count = 0 }]\n"
          "wall = [{ shape = 'circle', centre = [900, 400], radius = 100 }]");
    const std::string before = hashOf(state());
    key(Qt::Key_Q);
    choose("Group", "new");
    enter("Agents", "3");
    stroke({{{200, 200}}, {{400, 200}}});
    EXPECT_EQ(state().agents.count, 19);
    EXPECT_EQ(state().agents.group[18], 1);
    EXPECT_LT(farthestFrom({{300, 200}}, 10), 130);
    click({{900, 400}});
    EXPECT_THAT(notices(), HasSubstr("no free space"));

    pointAt({{600, 700}});
    key(Qt::Key_Plus);
    key(Qt::Key_Plus);
    EXPECT_EQ(state().agents.count, 21);
    EXPECT_LT(farthestFrom({{600, 700}}, 19), across(1.5));
    press(Qt::Key_Minus);
    key(Qt::Key_Minus);
    EXPECT_EQ(state().agents.count, 19);
    EXPECT_EQ(farthestFrom({{600, 700}}, 19), 0);
    const std::string after = hashOf(state());
    for (int step = 0; step < 5; ++step)
        undo();
    EXPECT_EQ(hashOf(state()), before);
    for (int step = 0; step < 5; ++step)
        redo();
    EXPECT_EQ(hashOf(state()), after);
    expectRoundTrip(5);
}

TEST_F(HistoryTest, ThePointerIsALureOrAPredatorOfTheRunAlone)
{
    begin("marker = [{ kind = 'goal', position = [100, 100] }]");
    const auto expectLast = [this](std::size_t count, MarkerKind kind, const Vec2& place) {
        EXPECT_TRUE(eventually([&] {
            const std::vector<Marker>& markers = state().scenario->markers;
            return markers.size() == count && markers.back().kind == kind
                && length(flat(markers.back().position) - place) < across(1.5);
        })) << toToml(*state().scenario)
            << "lacks a marker of kind " << int(kind) << " at x = " << place.x();
    };
    pointAt({{500, 500}});
    key(Qt::Key_M);
    expectLast(2, MarkerKind::Attractor, {{500, 500}});
    click({{700, 300}});
    expectLast(2, MarkerKind::Predator, {{700, 300}});
    key(Qt::Key_R, Qt::ControlModifier);
    expectLast(2, MarkerKind::Predator, {{700, 300}});
    click({{700, 300}});
    key(Qt::Key_2);
    expectLast(1, MarkerKind::Goal, {{700, 300}});
    pointAt({{900, 600}});
    expectLast(1, MarkerKind::Goal, {{900, 600}});
    EXPECT_EQ(setUpScenario().markers, start.markers);
    key(Qt::Key_M);
    expectLast(2, MarkerKind::Predator, {{900, 600}});
    key(Qt::Key_Plus);
    key(Qt::Key_M);
    expectLast(1, MarkerKind::Goal, {{100, 100}});
    undo();
    expectLast(1, MarkerKind::Goal, {{100, 100}});
    key(Qt::Key_M);
    key(Qt::Key_Plus);
    key(Qt::Key_Escape);
    undo();
    expectLast(1, MarkerKind::Goal, {{100, 100}});
    key(Qt::Key_W); // Leaves nothing to redo.
    expectRoundTrip(2);
}

using RandomEditsTest = RandomGestures;

TEST_P(RandomEditsTest, EachGestureIsOneStepAtMostAndAllCanBeUndoneRedoneAndSaved)
{
    begin("group = [{ name = 'all', count = 50 }]\n"
          "ramp = [{ parameter = 'parameters.standard.noise', points = [[0, 0]] }]\n"
          "parameters.standard.noise = 0");
    std::vector<Scenario> stages{start};
    for (int gesture = 0; gesture < 40; ++gesture) {
        const std::size_t before = window->document().session().history().depth();
        makeGesture();
        const std::size_t steps = window->document().session().history().depth() - before;
        ASSERT_LE(steps, 1U) << gesture;
        if (steps > 0)
            stages.push_back(layout());
        ASSERT_EQ(layout(), stages.back()) << gesture;
        for (int row = 0; row < state().agents.count; ++row)
            ASSERT_TRUE(state().compiled->terrain->isFree(state().agents.position[row], 0))
                << gesture;
        if (below(8) == 0 && stages.size() > 1) {
            undo();
            redo();
            ASSERT_EQ(layout(), stages.back()) << gesture;
            undo();
            stages.pop_back();
            ASSERT_EQ(layout(), stages.back()) << gesture;
        }
    }
    key(Qt::Key_W); // Leaves nothing to redo.
    ASSERT_GT(stages.size(), 10U);
    expectRoundTrip(int(stages.size()));
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEditsTest, testing::Range(1U, 5U));

} // namespace
} // namespace volery
