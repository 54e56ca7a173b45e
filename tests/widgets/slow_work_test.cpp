#include "forms_test.h"
#include "volery/base/progress.h"
#include "volery/run/recorder.h"
#include "widgets/controls/background_task.h"
#include "widgets/controls/job_board.h"
#include "widgets/controls/modal_work.h"

#include <QProgressDialog>

#include <future>
#include <thread>

namespace volery {
namespace {

/// Ends only by being interrupted.
[[noreturn]] void workWithoutEnd()
{
    while (true) {
        reportProgress("Counting sheep", 0.25);
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

class EndlessRecorder : public Recorder {
    void record(FrameSource& /*runner*/) override { workWithoutEnd(); }
};

using SlowWorkTest = FormsTest;

TEST_F(SlowWorkTest, OnTheRunsThreadItGetsACardThatCancelsIt)
{
    open("");
    window->playback().addRecorder(std::make_shared<EndlessRecorder>());
    ASSERT_TRUE(eventually([&] { return notices().find("Counting sheep") != std::string::npos; }));
    click(*window, "Cancel");
    settle();
    EXPECT_THAT(notices(), testing::Not(testing::HasSubstr("Counting sheep")));
    playPast(2);
}

TEST_F(SlowWorkTest, OpeningAnotherScenarioDoesNotWaitForIt)
{
    open("");
    window->playback().addRecorder(std::make_shared<EndlessRecorder>());
    open("seed = 4");
    EXPECT_EQ(state().scenario->seed, 4);
    EXPECT_EQ(notices(), "");
}

TEST_F(SlowWorkTest, ABackgroundTaskTellsOfItAndGivesItUpForTheNext)
{
    BackgroundTask backgroundTask;
    double share = 0;
    bool isDone = false;
    QObject::connect(&backgroundTask, &BackgroundTask::progressed,
                     [&](const QString& /*task*/, double now) { share = now; });
    backgroundTask.request([]() -> std::function<void()> { workWithoutEnd(); });
    ASSERT_TRUE(eventually([&] { return share == 0.25; }));
    backgroundTask.request([&] { return [&] { isDone = true; }; });
    EXPECT_TRUE(eventually([&] { return isDone; }));
}

TEST_F(SlowWorkTest, ABackgroundTaskNamesTheTaskThatItFellSilentIn)
{
    BackgroundTask backgroundTask;
    QString task;
    std::promise<void> release;
    QObject::connect(&backgroundTask, &BackgroundTask::progressed,
                     [&](const QString& now, double /*share*/) { task = now; });
    backgroundTask.request([released = release.get_future().share()] {
        reportProgress("Tracing", 0.9);
        reportProgress("Smoothing", 0);
        released.wait();
        return [] {};
    });
    EXPECT_TRUE(eventually([&] { return task == "Smoothing"; }));
    release.set_value();
}

TEST_F(SlowWorkTest, AJobWithoutSamplesNamesItsTaskAndIsGivenUpOnlyOnRequest)
{
    open("");
    JobBoard& board = *window->findChild<JobBoard*>();
    board.start({.activity = "Saving a.h5",
                 .work = [](JobContext& /*context*/) -> QString { workWithoutEnd(); }});
    EXPECT_TRUE(eventually(
        [&] { return notices().find("Saving a.h5: counting sheep") != std::string::npos; }));
    EXPECT_EQ(board.repeatable(), QStringList{"Saving a.h5"});
    willAnswer(QMessageBox::Cancel);
    EXPECT_FALSE(window->close());
    click(board, "Cancel");
    EXPECT_TRUE(eventually([&] { return !board.isBusy(); }));
    EXPECT_EQ(notices(), "");
}

TEST_F(SlowWorkTest, AJobThatWaitsForTheRunIsUnderWayAndStartsUnlessCancelled)
{
    open("");
    JobBoard& board = *window->findChild<JobBoard*>();
    for (const bool isCancelled : {true, false}) {
        std::atomic<bool> hasWorked = false;
        auto start = board.expect("Exporting", "a.csv");
        EXPECT_TRUE(board.isWriting("a.csv"));
        if (isCancelled)
            click(board, "Cancel");
        std::exchange(start, nullptr)({.work = [&](JobContext& /*context*/) {
            hasWorked = true;
            return QString();
        }});
        ASSERT_TRUE(eventually([&] { return !board.isBusy(); }));
        EXPECT_NE(hasWorked.load(), isCancelled);
    }
}

TEST_F(SlowWorkTest, WhatTheWindowWaitsForGetsADialogThatCancelsIt)
{
    whenDialogOpens([](QWidget& dialog) {
        auto& progress = static_cast<QProgressDialog&>(dialog);
        EXPECT_TRUE(eventually([&] { return progress.value() == 250; }));
        EXPECT_EQ(progress.labelText(), "Counting sheep…");
        click(dialog, "Cancel");
    });
    EXPECT_FALSE(workModally(window.get(), "Open", workWithoutEnd));
}

} // namespace
} // namespace volery
