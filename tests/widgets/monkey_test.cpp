#include "monkey.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/run/provenance.h"
#include "volery/run/runner.h"
#include "widgets/recording/destinations.h"
#include "window_test.h"

#include <QDesktopServices>

namespace volery {
namespace {

constexpr auto monkeysRoom = R"(steps = 50
world = { size = [600, 400], edges = "reflect" }
group = [{ name = "all", count = 40 }, { name = "few", count = 5 }]
wall = [{ name = "door", shape = "doorway", points = [[400, 0], [400, 400]], width = 80 }]
zone = [{ name = "out", kind = "count", shape = "circle", centre = [500, 200], radius = 40 }])";

class MonkeyTest : public WindowTest {
protected:
    /// Whatever has been done, the run as it would be saved leads to the state on the screen.
    void expectReplayToAgree()
    {
        Playback& playback = window->playback();
        playback.step();
        settle();
        std::optional<Checkpoint> present;
        playback.fetchPresent([&](Checkpoint checkpoint) { present = std::move(checkpoint); });
        ASSERT_TRUE(eventually([&] { return present.has_value(); })) << notices();
        if (isAmidEvents(present->state))
            return;
        const Schemas& schemas = Catalogue::installed().schemas();
        Runner replay(parseScenario(runText(present->run, schemas), "saved.toml", schemas).scenario,
                      Catalogue::installed(), {});
        while (replay.state().step < present->state.step)
            replay.advance();
        EXPECT_EQ(hashOf(replay.state()), hashOf(present->state));
        ++replays;
    }

    int replays = 0;
};

/// VOLERY_MONKEY_SEED gives other actions, and VOLERY_MONKEY_LOUD prints them.
TEST_F(MonkeyTest, ThousandsOfRandomActionsLeaveARunThatReplays)
{
    constexpr int rounds = 20;
    constexpr int actionsEach = 100;
    setFolderFor(OutputKind::Pictures, folder.path().toStdString());
    setFolderFor(OutputKind::Data, folder.path().toStdString());
    // "Show in Folder" starts no other program.
    QDesktopServices::setUrlHandler("file", window.get(), "update");
    // Software rendering takes its time over a large picture.
    window->resize(1100, 620);
    QObject::connect(
        &window->document(), &Document::opened, window.get(),
        [this] { window->document().presentation().setVideo({.width = 320, .height = 180}); },
        Qt::QueuedConnection);
    int seeks = 0;
    QObject::connect(&window->playback(), &Playback::aboutToSeek, window.get(), [&] { ++seeks; });

    Monkey monkey(*window, folder.path(),
                  unsigned(qEnvironmentVariableIntValue("VOLERY_MONKEY_SEED")));
    for (int round = 0; round < rounds && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        // Or the rest would be spent waiting for a vast flock.
        if (round % 2 == 0 || state().agents.count > 2000) {
            open(monkeysRoom);
            playPast(20);
        }
        ASSERT_NO_FATAL_FAILURE(monkey.play(actionsEach));
        expectReplayToAgree();
    }
    QDesktopServices::unsetUrlHandler("file");
    window.reset();
    EXPECT_GT(replays, rounds / 2);
    EXPECT_GT(seeks, rounds);
    EXPECT_GT(QDir(folder.path()).entryList({"*.mp4", "*.webm", "*.gif"}).size(), 2);
}

} // namespace
} // namespace volery
