#include "session_test.h"

#include <random>

namespace volery {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;

class BranchTest : public SessionTest {
protected:
    /// Walls drawn at steps 20 and 60, of a run that rests at step 100.
    void beginWithTwoWalls()
    {
        begin();
        goTo(20);
        edit(newWall({{150, 150}}));
        goTo(60);
        edit(newWall({{550, 150}}));
        goTo(100);
    }
};

TEST_F(BranchTest, AChangeInThePastBranchesAndUndoBringsTheFutureBack)
{
    beginWithTwoWalls();
    const Scenario trunk = setUp();
    const std::string last = hash();
    goTo(40);
    edit(newWall({{850, 550}}));
    EXPECT_THAT(messages, HasSubstr("branches"));
    EXPECT_EQ(extent().end.step, 40);
    ASSERT_THAT(setUp().walls, SizeIs(2));
    EXPECT_EQ(setUp().walls[1].shape, Shape(Rectangle{{{850, 550}}, {{100, 100}}}));
    goTo(100);
    EXPECT_EQ(running(), setUp());
    EXPECT_NE(hash(), last);
    EXPECT_EQ(replayedHash(), hash());

    undo();
    EXPECT_EQ(setUp(), trunk);
    EXPECT_EQ(state().step, 40);
    goToEnd();
    EXPECT_EQ(hash(), last);
    redo();
    expectRoundTrip(3);
}

TEST_F(BranchTest, UndoAndRedoSwapFuturesThatHoldNoChanges)
{
    const std::vector<std::function<void()>> changes{
        [this] {
            session.edit({newWall({{850, 550}})});
        },
        [this] {
            session.edit({setting("behaviour", {std::string("directed")})}, {},
                         [this] { session.edit({newMarker(MarkerKind::Goal)}); });
        },
        [this] { session.edit({ReleaseAgents{}}); }, [this] { session.editRun({newMarker()}); }};
    for (const auto& change : changes) {
        begin();
        goTo(100);
        const std::string trunk = hash();
        goTo(40);
        change();
        settle();
        ASSERT_EQ(extent().end.step, 40);
        const std::string changed = hash();
        goTo(70);
        const std::string branch = hash();
        const Scenario edited = setUp();
        for (int turn = 0; turn < 2; ++turn) {
            undo();
            EXPECT_EQ(setUp(), start);
            goToEnd();
            EXPECT_EQ(state().step, 100);
            EXPECT_EQ(hash(), trunk);
            redo();
            EXPECT_EQ(setUp(), edited);
            EXPECT_EQ(hash(), changed);
            goToEnd();
            EXPECT_EQ(state().step, 70);
            EXPECT_EQ(hash(), branch);
        }
    }
}

TEST_F(BranchTest, ABranchIsRedoneAsAnEditOnceAnEarlierActionHasBeenUndone)
{
    begin();
    goTo(10);
    edit(ReleaseAgents{});
    goTo(100);
    goTo(40);
    edit(newWall({{850, 550}}));
    undo();
    undo();
    EXPECT_EQ(extent().end.step, 10);
    redo();
    redo();
    EXPECT_EQ(state().agents.count, 61);
    EXPECT_THAT(setUp().walls, SizeIs(1));
    EXPECT_EQ(running(), setUp());
}

TEST_F(BranchTest, UndoAndResetInThePastKeepToTheSetUpAsItStands)
{
    beginWithTwoWalls();
    goTo(80);
    undo();
    EXPECT_EQ(state().step, 100);
    EXPECT_THAT(setUp().walls, SizeIs(1));
    EXPECT_EQ(running(), setUp());
    goTo(10);
    reset();
    EXPECT_THAT(running().walls, SizeIs(1));
    EXPECT_EQ(extent().end, Moment{});
}

TEST_F(BranchTest, UndoAfterAResetKeepsWhatASavedRunHadDrawn)
{
    beginWithTwoWalls();
    open(savedRun());
    goToEnd();
    edit(newWall({{850, 550}}));
    reset();
    EXPECT_THAT(setUp().walls, SizeIs(3));
    undo();
    EXPECT_THAT(setUp().walls, SizeIs(2));
    EXPECT_EQ(running(), setUp());
}

class RandomSessionTest : public SessionTest, public testing::WithParamInterface<unsigned> {
protected:
    std::int64_t below(std::int64_t count) { return std::int64_t(random_() % count); }

    Edit anyEdit()
    {
        const std::vector<Wall>& walls = session.setUpHere().walls;
        switch (below(6)) {
        case 0:
            return wallsSwitch();
        case 1:
            return ReleaseAgents{.count = 1 + below(3)};
        case 2:
            return setting("parameters.standard.noise", {double(1 + below(9)) / 8});
        case 3:
            if (!walls.empty())
                return RemoveItems{{{ItemKind::Wall, walls[below(std::ssize(walls))].id}}};
            return newMarker();
        default:
            return newWall({{double(below(1200)), double(below(800))}});
        }
    }

private:
    std::mt19937 random_{GetParam()};
};

TEST_P(RandomSessionTest, TheSetUpFollowsEveryBranchAndAllCanBeUndone)
{
    begin();
    for (int turn = 0; turn < 80; ++turn) {
        const std::int64_t choice = below(20);
        if (choice < 8)
            edit(anyEdit());
        else if (choice < 11)
            goTo(extent().end.step + below(10));
        else if (choice < 14)
            goTo(below(extent().end.step + 1));
        else if (choice < 17)
            undo();
        else if (choice < 19)
            redo();
        else
            reset();
        ASSERT_THAT(messages, Not(HasSubstr("cannot"))) << "at turn " << turn;
        ASSERT_EQ(session.setUpHere(), running()) << "at turn " << turn;
    }
    goTo(extent().end.step + 1);
    EXPECT_EQ(replayedHash(), hash());

    while (session.history().toUndo())
        undo();
    goToEnd();
    EXPECT_EQ(setUp(), start);
    EXPECT_EQ(running(), start);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomSessionTest, testing::Range(1U, 9U));

} // namespace
} // namespace volery
