#include "session_test.h"
#include "volery/scenario/difference.h"
#include "volery/scenario/paths.h"

namespace volery {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

using UndoTest = SessionTest;

TEST_F(UndoTest, AValueIsPutBackAtThePresentStepWithItsRamp)
{
    begin("ramp = [{ parameter = 'cohesion', points = [[0, 0], [100, 0.1]] }]");
    edit(setting("parameters.standard.cohesion", {0.5}));
    edit(wallsSwitch());
    EXPECT_THAT(setUp().ramps, IsEmpty());
    goTo(5);
    undo();
    undo();
    EXPECT_EQ(setUp(), start);
    EXPECT_EQ(state().step, 5);
    goTo(10);
    EXPECT_EQ(running().parameters.at("standard").at("cohesion"), Value{0.1 * 0.1});
}

TEST_F(UndoTest, ACancelledUndoOrRedoIsStillToBeMadeButAnImpossibleOneIsPassed)
{
    begin();
    History::Outcome outcome = History::Outcome::Made;
    session.toggle("Remove Plot", [&outcome] { return outcome; });
    outcome = History::Outcome::Cancelled;
    undo();
    EXPECT_EQ(session.history().depth(), 1);
    EXPECT_EQ(session.history().toRedo(), nullptr);
    outcome = History::Outcome::Impossible;
    undo();
    EXPECT_EQ(session.history().depth(), 0);
    outcome = History::Outcome::Cancelled;
    redo();
    EXPECT_EQ(session.history().depth(), 0);
    EXPECT_NE(session.history().toRedo(), nullptr);
}

TEST_F(UndoTest, UndoingARampTakesItsValueBack)
{
    begin();
    const std::string path = "parameters.standard.noise";
    const Value before = valueAt(running(), schemas, path);
    edit(InsertItems{{Ramp{.path = path, .points = {{0, 1}, {10, 2}}}}});
    goTo(10);
    EXPECT_EQ(valueAt(running(), schemas, path), Value{2.0});
    undo();
    EXPECT_EQ(valueAt(running(), schemas, path), before);
    EXPECT_EQ(setUp(), start);
}

TEST_F(UndoTest, RequestsThatOutrunTheRunKeepTheirOrder)
{
    begin();
    for (const MarkerKind kind : {MarkerKind::Attractor, MarkerKind::Obstacle, MarkerKind::Goal})
        session.edit({newMarker(kind)});
    session.undo();
    session.undo();
    session.redo();
    settle();
    ASSERT_THAT(setUp().markers, SizeIs(2));
    edit(newMarker());
    EXPECT_EQ(setUp().markers.back().id, 3); // The goal's is not used again.
    expectRoundTrip(3);

    begin();
    session.edit({newMarker()});
    session.undo();
    session.edit({newMarker(MarkerKind::Obstacle)});
    settle();
    ASSERT_THAT(setUp().markers, SizeIs(1));
    EXPECT_EQ(setUp().markers.front().kind, MarkerKind::Obstacle);
    expectRoundTrip(1);
}

TEST_F(UndoTest, UndoBringsBackWhatAnEventHadSetAndPassesWhatItHasRemoved)
{
    begin("wall = [{ shape = 'circle', centre = [300, 300], radius = 60 }]\n"
          "event = [{ step = 1, set.walls.enabled = false }, { step = 1, remove.wall = 0 }]");
    edit(newMarker());
    edit(replacing({Wall{.shape = Circle{{{400, 300}}, 60}}}, setUp(), schemas));
    goTo(2);
    edit(wallsSwitch());
    EXPECT_TRUE(running().wallSettings.enabled);
    undo();
    EXPECT_FALSE(running().wallSettings.enabled);
    redo();
    EXPECT_TRUE(running().wallSettings.enabled);
    edit(RemoveItems{{{ItemKind::Marker, 0}}});
    for (int step = 0; step < 4; ++step)
        undo();
    EXPECT_THAT(messages, HasSubstr("the run cannot follow"));
    EXPECT_EQ(setUp(), start);
}

TEST_F(UndoTest, AnEditShowsAtOnceAndLeavesNoTraceIfTheRunRefusesIt)
{
    begin();
    EXPECT_TRUE(session.edit({newWall({{600, 400}}, {{1280, 820}})}, {}, [] { ADD_FAILURE(); }));
    session.edit({newMarker()});
    EXPECT_THAT(setUp().walls, SizeIs(1));
    EXPECT_THAT(session.inForce().walls, SizeIs(1));
    settle();
    EXPECT_THAT(messages, HasSubstr("no free space"));
    EXPECT_THAT(setUp().walls, IsEmpty());
    EXPECT_THAT(session.inForce().walls, IsEmpty());
    EXPECT_THAT(setUp().markers, SizeIs(1));
    expectRoundTrip(1);
}

TEST_F(UndoTest, AGestureIsOneStepWithWhatFollowsFromItUnlessItIsCancelled)
{
    begin();
    session.beginGesture("Draw");
    edit(newWall({{300, 300}}));
    session.edit({newWall({{500, 300}})}, {}, [this] { session.edit({newMarker()}); });
    session.endGesture();
    settle();
    EXPECT_THAT(setUp().markers, SizeIs(1));
    const Scenario drawn = setUp();

    session.beginGesture("Draw More");
    session.edit({newWall({{700, 300}})});
    session.cancelGesture();
    settle();
    EXPECT_EQ(setUp(), drawn);
    EXPECT_EQ(session.history().toUndo()->text, "Draw");
    expectRoundTrip(1);
}

TEST_F(UndoTest, UndoingARestartRewindsTheRun)
{
    begin();
    goTo(5);
    const std::string before = hash();
    goTo(8);
    const std::string unbroken = hash();
    reset();
    goTo(5);

    edit(Restart{Circle{{{900, 200}}, 40}});
    const std::string restarted = hash();
    goTo(15);
    undo();
    EXPECT_EQ(hash(), before);
    redo();
    EXPECT_EQ(hash(), restarted);
    undo();
    goTo(8);
    EXPECT_EQ(hash(), unbroken);
    EXPECT_EQ(setUp(), start);
}

TEST_F(UndoTest, AResetKeepsValuesToUndoButNotActions)
{
    begin();
    edit(newMarker());
    edit(ReleaseAgents{});
    reset();
    expectRoundTrip(1);
}

TEST_F(UndoTest, AResetTakesInEditsThatTheOldRunHasYetToAnswer)
{
    begin();
    session.edit({newMarker()});
    reset();
    EXPECT_THAT(running().markers, SizeIs(1));
    expectRoundTrip(1);
}

TEST_F(UndoTest, AScenarioThatCannotStartLeavesTheOpenOneAndItsHistory)
{
    begin();
    edit(newMarker());
    open("world.edges = 'reflect'\n"
         "wall = [{ shape = 'circle', centre = [600, 400], radius = 2000 }]");
    EXPECT_THAT(messages, HasSubstr("no free space"));
    expectRoundTrip(1);
}

} // namespace
} // namespace volery
