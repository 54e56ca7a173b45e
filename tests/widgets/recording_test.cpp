#include "recording_test.h"

#include "widgets/recording/frame_preview.h"
#include "widgets/viewport/viewport.h"

#include <QPlainTextEdit>
#include <QSlider>

namespace volery {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST_F(RecordingTest, LiveRecordingHasEveryStepAtItsFirstSizeWhateverTheWindowDoes)
{
    step(5);
    press(Qt::Key_F9);
    playPast(60);
    window->resize(1001, 633);
    turnWheel(window->viewport(), {200, 100}, 2);
    const std::int64_t paused = state().step;
    EXPECT_TRUE(says(("paused: " + std::to_string(paused - 4) + " frames").c_str()));
    playPast(paused + 40);
    stopRecording();

    const std::string frames = std::to_string(state().step - 4);
    ASSERT_EQ(takes().size(), 1);
    EXPECT_THAT(takes().value(0).toStdString(),
                testing::ContainsRegex(R"(few-birds-[-0-9]{17}\.mp4$)"));
    EXPECT_EQ(probe(takes().value(0)), "160,90,25/1," + frames);
    EXPECT_THAT(notices(), HasSubstr("Recorded " + frames + " frames"));
    EXPECT_THAT(notices(), HasSubstr(takes().value(0).toStdString()));
}

TEST_F(RecordingTest, LiveRecordingFollowsTheCameraAndCarriesItsEdits)
{
    useFormat("PNG");
    press(Qt::Key_F9);
    step(1);
    turnWheel(window->viewport(), {200, 100}, 5);
    step(1);
    stopRecording();
    proceed(rangeDialog("Render Video…", 1, 2), "zoomed");
    awaitJobs();
    const std::vector<QImage> live = framesIn(takes().value(0));
    const std::vector<QImage> zoomed = framesIn(file("zoomed"));
    EXPECT_NE(live.at(1), zoomed.at(0));
    EXPECT_EQ(live.at(2), zoomed.at(1));

    useFormat("MP4"); // The folder is now that of the rendering.
    press(Qt::Key_F9);
    step(2);
    modify();
    step(4);
    stopRecording();
    const QByteArray run
        = outputOf("ffprobe", {"-v", "error", "-show_entries", "format_tags=comment", "-of",
                               "default=nw=1:nk=1",
                               QDir(folder.path()).entryInfoList({"*.mp4"}).value(0).filePath()});
    EXPECT_EQ(hashFromCli({write("carried.toml", run.toStdString())}), hashOf(state()));
}

TEST_F(RecordingTest, RenderedFramesEqualThoseRecordedLive)
{
    QWidget& settings = dialogOf("Recording Settings…");
    choose(settings, "Format", "PNG");
    fill(settings, "Steps per frame", "2");
    QTest::keyClicks(&part<QPlainTextEdit>(settings, "Caption"), "{step}: {noise}");
    click(settings, "OK");
    EXPECT_EQ(setUpScenario().video.caption, "{step}: {noise}");

    step(27);
    press(Qt::Key_F9);
    step(7);
    modify("20");
    step(9);
    stopRecording();
    step(3);
    const std::string hash = hashOf(state());
    proceed(rangeDialog("Render Video…", 27, 43), "again");
    awaitJobs();

    const std::vector<QImage> live = framesIn(takes().value(0));
    ASSERT_EQ(live.size(), 9U);
    EXPECT_NE(live[0], live[1]);
    EXPECT_EQ(framesIn(file("again")), live);
    EXPECT_EQ(hashOf(state()), hash);
}

TEST_F(RecordingTest, RendersARangeBeyondTheEndAtTheSizeAndRateAskedFor)
{
    step(8);
    for (const auto& [format, chosen] :
         {std::pair("MP4", "-a.mp4"), {"WebM", "b.webm"}, {"GIF", "c.gif"}}) {
        QWidget& dialog = rangeDialog("Render Video…", 4, 41);
        choose(dialog, "Format", format);
        fill(dialog, "Steps per frame", "3");
        fill(dialog, "Frame rate", "20");
        fill(dialog, "Width", "131");
        fill(dialog, "Height", "77");
        EXPECT_THAT(verdictOf(dialog), HasSubstr("14 frames (0.7 s) at 131 × 77"));
        proceed(dialog, chosen);
        awaitJobs();
        EXPECT_EQ(probe(file(chosen)), "131,77,20/1,14");
    }
    EXPECT_EQ(window->playback().extent().end.step, 8);
    EXPECT_EQ(setUpScenario().video.width, 131);
}

TEST_F(RecordingTest, ThePreviewIsTheFrameThatWillBeRendered)
{
    step(20);
    QWidget& dialog = rangeDialog("Render Video…", 10, 30);
    choose(dialog, "Format", "PNG");
    choose(dialog, "Theme", "Light");
    QTest::keyClick(&part<QSlider>(dialog, "Previewed step"), Qt::Key_End);
    const auto& preview = static_cast<FramePreview&>(part<QWidget>(dialog, "Preview"));
    settle();
    ASSERT_TRUE(eventually([&] { return !preview.isBusy(); }));
    const QImage previewed = preview.frame();
    proceed(dialog, "frames");
    awaitJobs();
    EXPECT_EQ(framesIn(file("frames")).at(20), previewed);
    EXPECT_GT(previewed.pixelColor(80, 2).lightness(), 200);
}

TEST_F(RecordingTest, BadSettingsAreRefusedWithTheirReason)
{
    QWidget& dialog = rangeDialog("Render Video…", 9, 3);
    EXPECT_THAT(verdictOf(dialog), HasSubstr("comes before the first"));
    EXPECT_FALSE(part<QAbstractButton>(dialog, "Render…").isEnabled());
    fill(dialog, "To step", "9");
    EXPECT_THAT(verdictOf(dialog), HasSubstr("1 frame "));
    fill(dialog, "Width", "8193");
    EXPECT_THAT(verdictOf(dialog), HasSubstr("Width must be at most 8192"));
    QTest::keyClicks(&part<QPlainTextEdit>(dialog, "Caption"), "{nois}");
    EXPECT_THAT(verdictOf(dialog), HasSubstr("noise"));
    EXPECT_FALSE(part<QAbstractButton>(dialog, "Render…").isEnabled());
    click(dialog, "Cancel");
    EXPECT_FALSE(window->document().isModified());
}

TEST_F(RecordingTest, GoesOnThroughResetsAndSeeks)
{
    press(Qt::Key_F9);
    step(10);
    press(Qt::Key_R, Qt::ControlModifier);
    step(6);
    window->playback().seek(2);
    step(3);
    modify();
    step(1);
    const std::string hash = hashOf(state());
    stopRecording();
    EXPECT_EQ(probe(takes().value(0)), "160,90,25/1,22");
    EXPECT_THAT(
        outputOf("ffprobe", {"-v", "error", "-show_format", takes().value(0)}).toStdString(),
        HasSubstr(hash));
    EXPECT_THAT(notices(), HasSubstr("Recorded 22 frames"));
    EXPECT_TRUE(action("Start Recording").isEnabled());
}

TEST_F(RecordingTest, OpeningAnotherScenarioFinishesTheRecording)
{
    press(Qt::Key_F9);
    step(10);
    open("world.size = [50, 50, 50]");
    awaitJobs();
    const std::string recorded = probe(takes().value(0));
    step(5);
    EXPECT_THAT(notices(), HasSubstr("Recorded"));
    EXPECT_EQ(recorded, "160,90,25/1,11");
    EXPECT_EQ(probe(takes().value(0)), recorded);
    EXPECT_TRUE(action("Start Recording").isEnabled());
}

TEST_F(RecordingTest, QuittingFinishesTheRecordingAndAsksAboutARender)
{
    proceed(rangeDialog("Render Video…", 0, 1'000'000'000), "takes/long.mp4");
    press(Qt::Key_F9);
    step(4);
    willAnswer(QMessageBox::Cancel);
    press(Qt::Key_Q, Qt::ControlModifier);
    step(2);
    EXPECT_TRUE(window->isVisible());

    willAnswer(QMessageBox::Discard);
    press(Qt::Key_Q, Qt::ControlModifier);
    ASSERT_TRUE(eventually([this] { return !window->isVisible(); }));
    EXPECT_EQ(probe(takes().value(0)), "160,90,25/1,7");
    EXPECT_EQ(takes().size(), 1);
}

TEST_F(RecordingTest, AWindowThatGoesUnclosedStillFinishesItsRecording)
{
    press(Qt::Key_F9);
    step(4);
    window.reset();
    EXPECT_EQ(probe(takes().value(0)), "160,90,25/1,5");
}

TEST_F(RecordingTest, AMissingFfmpegIsNamed)
{
    qputenv("PATH", folder.path().toLocal8Bit());
    press(Qt::Key_F9);
    EXPECT_TRUE(says("ffmpeg is not installed"));
    awaitJobs();
    EXPECT_THAT(takes(), IsEmpty());
    EXPECT_TRUE(action("Start Recording").isEnabled());
    expectRunUnharmed();
}

TEST_F(RecordingTest, ADyingEncoderEndsTheRecordingAndNotTheRun)
{
    fakeFfmpeg("head -c 200000 >/dev/null; echo out of cheese >&2; exit 1");
    press(Qt::Key_F9);
    press(Qt::Key_Space);
    EXPECT_TRUE(says("out of cheese"));
    EXPECT_TRUE(window->playback().isPlaying());
    playPast(state().step);
    expectRunUnharmed();
}

TEST_F(RecordingTest, AnEncoderThatHangsCanBeDiscarded)
{
    fakeFfmpeg("exec sleep 100");
    press(Qt::Key_F9);
    settle();
    for (int steps = 0; steps < 100; ++steps)
        window->playback().step();
    EXPECT_TRUE(says(" frames"));
    click(board(), "Stop");
    ASSERT_TRUE(eventually([this] {
        return std::ranges::any_of(board().findChildren<QAbstractButton*>(),
                                   [](auto* button) { return button->text() == "Discard"; });
    }));
    click(board(), "Discard");
    awaitJobs();
    EXPECT_THAT(takes(), IsEmpty());
    EXPECT_THAT(notices(), Not(HasSubstr("Recorded")));
    expectRunUnharmed();
}

} // namespace
} // namespace volery
