#include "dialogs_test.h"
#include "volery/base/progress.h"
#include "volery/engine/version.h"

#include <QProcess>

#include <fmt/core.h>

#include <set>

namespace volery {
namespace {

using OpeningTest = DialogsTest;

TEST_F(OpeningTest, ASavedRunIsNotPlayedThroughOnTheWindowsThread)
{
    constexpr int steps = 300;
    std::string toml = fmt::format(
        "group = [{{ name = 'herd', count = 10 }}]\nplot = [{{ y = 'herd.speed' }}]\n"
        "recorded = {{ version = '{}', engine_revision = {}, step = {}, hash = '{:016}' }}\n",
        programVersion(), engineRevision, steps, 0);
    for (int step = 0; step < steps; ++step)
        toml += fmt::format("[[event]]\nstep = {}\norigin = 'edit'\nset.noise = {}\n", step,
                            step % 7);
    OpenedFile opened = readToOpen(write("run.toml", toml).toStdString(), Catalogue::installed());
    const Event* const events = opened.loaded.scenario.events.data();
    open("");

    // Whatever goes through the events reports its progress, here to this thread's observer.
    std::set<std::string> tasks;
    const ProgressObserver observer(
        {}, [&](std::string_view task, double /*share*/) { tasks.emplace(task); });
    window->document().open(std::move(opened));
    settle();
    EXPECT_THAT(tasks, testing::IsEmpty());
    EXPECT_EQ(setUpScenario().events.data(), events) << "The events were copied.";
    EXPECT_EQ(window->playback().extent().end.step, steps);
    EXPECT_EQ(curveOf("herd.speed").size(), 1);
    EXPECT_FALSE(window->isWindowModified());
    EXPECT_EQ(notices(), "");
}

TEST_F(OpeningTest, WhyTheGivenFileFailedStaysInViewOverTheDefaultFlock)
{
    open("seed = 4");
    window->openDefaultWith("bad.toml:2: seed must be a number.");
    settle();
    playPast(2);
    EXPECT_EQ(setUpScenario(), Scenario{});
    EXPECT_THAT(notices(), testing::HasSubstr("bad.toml:2: seed must be a number."));
}

TEST_F(OpeningTest, TheProgramStaysToShowABadFileIfItsErrorsGoToALog)
{
    window.reset();
    for (const QString& file : {write("bad.toml", "\nseed = 'x'"), folder.filePath("gone.toml")}) {
        const QString log = write("errors.log", "");
        QProcess program;
        program.setStandardErrorFile(log);
        program.start(WORKBENCH_PROGRAM, {file});
        EXPECT_TRUE(eventually([&] { return bytesOf(log).contains(file.toUtf8()); }));
        EXPECT_FALSE(program.waitForFinished(1000)) << bytesOf(log).toStdString();
        program.kill();
        program.waitForFinished();
    }
}

} // namespace
} // namespace volery
