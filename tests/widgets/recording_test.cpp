#include "forms_test.h"
#include "widgets/recording/frame_preview.h"
#include "widgets/recording/job_board.h"
#include "widgets/recording/live_recording.h"
#include "widgets/viewport/viewport.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPlainTextEdit>
#include <QProcess>
#include <QSettings>
#include <QSlider>
#include <QTreeWidget>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const std::string flock = R"(title = "Few birds"
    world.size = [400, 260]
    group = [{ name = "all", count = 30 }]
    video = { width = 160, height = 90, fps = 25 }
    view = { speed = 0, tail_steps = 6 }
    )";

QByteArray outputOf(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.start(program, arguments);
    EXPECT_TRUE(process.waitForFinished(120'000));
    EXPECT_EQ(process.exitCode(), 0) << process.readAllStandardError().toStdString();
    return process.readAllStandardOutput().trimmed();
}

/// "WIDTH,HEIGHT,RATE,FRAMES", with the frames counted by decoding them.
std::string probe(const QString& video)
{
    return outputOf("ffprobe",
                    {"-v", "error", "-count_frames", "-show_entries",
                     "stream=width,height,r_frame_rate,nb_read_frames", "-of", "csv=p=0", video})
        .toStdString();
}

std::string hashFromCli(const QStringList& arguments)
{
    const QByteArray summary = outputOf(WORKBENCH_PROGRAM "-cli", QStringList{"run"} + arguments);
    return QJsonDocument::fromJson(summary)["hash"].toString().toStdString();
}

QByteArray bytesOf(const QString& name)
{
    QFile file(name);
    EXPECT_TRUE(file.open(QIODevice::ReadOnly)) << name.toStdString();
    return file.readAll();
}

std::vector<QImage> framesIn(const QString& folder)
{
    std::vector<QImage> frames;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.png"}))
        frames.emplace_back(file.filePath());
    return frames;
}

class RecordingTest : public FormsTest {
protected:
    void SetUp() override
    {
        FormsTest::SetUp();
        QDir(folder.path()).mkdir("takes");
        QSettings().setValue("record/folder", folder.filePath("takes"));
        open(flock);
    }

    void TearDown() override { qputenv("PATH", path_); }

    QString file(const QString& name) const { return folder.filePath(name); }

    QStringList takes() const
    {
        QStringList names;
        for (const QFileInfo& take :
             QDir(file("takes")).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot))
            names << take.filePath();
        return names;
    }

    void step(int steps)
    {
        for (int made = 0; made < steps; ++made)
            press(Qt::Key_Period);
        settle();
    }

    QWidget& dialogOf(const QString& command)
    {
        action(command).trigger();
        if (!eventually([] { return QApplication::activeModalWidget() != nullptr; }))
            throw std::runtime_error("No dialog came up.");
        return *QApplication::activeModalWidget();
    }

    /// Gives the file dialog that is coming up this name, whether or not a file has it.
    void name(const QString& chosen)
    {
        QFileDialog* dialog = nullptr;
        ASSERT_TRUE(eventually([&] {
            return dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        }));
        dialog->setOption(QFileDialog::DontConfirmOverwrite);
        dialog->findChild<QListView*>("listView")->clearSelection();
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(file(chosen));
        static_cast<QDialog*>(dialog)->accept();
        QCoreApplication::processEvents();
    }

    void proceed(QWidget& dialog, const QString& chosen)
    {
        QTest::mouseClick(dialog.findChild<QAbstractButton*>("proceed"), Qt::LeftButton);
        name(chosen);
        settle();
    }

    QWidget& rangeDialog(const QString& command, int first, qint64 last)
    {
        QWidget& dialog = dialogOf(command);
        fill(dialog, "From step", QString::number(first));
        fill(dialog, "To step", QString::number(last));
        return dialog;
    }

    void useFormat(const QString& format)
    {
        QWidget& dialog = dialogOf("Recording Settings…");
        choose(dialog, "Format", format);
        click(dialog, "OK");
    }

    JobBoard& board() { return *window->findChild<JobBoard*>(); }

    void awaitJobs()
    {
        ASSERT_TRUE(eventually([this] {
            return window->playback().isAtRest() && !window->findChild<LiveRecording*>()
                && !board().isBusy();
        }));
    }

    void stopRecording()
    {
        press(Qt::Key_F9);
        awaitJobs();
    }

    bool says(const char* text)
    {
        return eventually([&] { return notices().find(text) != std::string::npos; });
    }

    /// An ffmpeg that has every encoder, and then does this.
    void fakeFfmpeg(const std::string& script)
    {
        QFile(
            write("ffmpeg", "#!/bin/sh\ncase \"$*\" in *-encoders*) echo ' libx264 '; exit;; esac\n"
                                + script))
            .setPermissions(QFile::ReadOwner | QFile::ExeOwner);
        qputenv("PATH", folder.path().toLocal8Bit() + ":" + path_);
    }

    void expectRunUnharmed()
    {
        step(3);
        EXPECT_EQ(hashOf(state()), hashFromCli({write("plain.toml", flock), "--steps",
                                                QString::number(state().step)}));
    }

    /// Thirty steps with a slider's change and a switch of behaviour, saved as a run.
    QString eventfulRun()
    {
        step(10);
        modify();
        step(10);
        press(Qt::Key_3);
        settle();
        step(10);
        willChoose(file("run.toml"));
        action("Save Run…").trigger();
        EXPECT_TRUE(eventually([this] { return QFile::exists(file("run.toml")); }));
        return file("run.toml");
    }

private:
    QByteArray path_ = qgetenv("PATH");
};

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

TEST_F(RecordingTest, CancellingLeavesTheOlderFileWhileTheRunGoesOn)
{
    for (const auto& [command, chosen] :
         {std::pair("Render Video…", "takes/a.mp4"), {"Export Trajectories…", "takes/a.csv"}}) {
        write(chosen, "older");
        QWidget& dialog = rangeDialog(command, 0, 1'000'000'000);
        proceed(dialog, chosen);
        EXPECT_TRUE(says(" left"));
        expectRunUnharmed();

        QWidget& again = rangeDialog(command, 0, 1);
        proceed(again, chosen);
        EXPECT_THAT(verdictOf(again), HasSubstr("still being written"));
        click(again, "Cancel");

        click(board(), "Cancel");
        awaitJobs();
        EXPECT_EQ(bytesOf(file(chosen)), "older");
        EXPECT_THAT(takes(), ElementsAre(file(chosen)));
        QFile::remove(file(chosen));
    }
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

TEST_F(RecordingTest, AFullDiskIsNamed)
{
    step(5);
    for (const auto& [command, chosen] : {std::pair("Render Video…", "full.mp4"),
                                          {"Save Image…", "full.png"},
                                          {"Export Metrics…", "full.csv"}}) {
        QFile::link("/dev/full", file(chosen));
        proceed(dialogOf(command), chosen);
        awaitJobs();
        EXPECT_THAT(notices(), testing::ContainsRegex(std::string(chosen) + "[^\n]*No space left"));
    }
    expectRunUnharmed();
}

TEST_F(RecordingTest, NoOutputOverwritesTheScenarioOrItsPictures)
{
    QImage(8, 8, QImage::Format_RGB32).save(file("plan.png"));
    openByDialog(write("mine.csv.run.toml", flock + "background.picture = 'plan.png'"));
    const QByteArray scenario = bytesOf(file("mine.csv.run.toml"));
    const QByteArray background = bytesOf(file("plan.png"));
    QFile::link(file("mine.csv.run.toml"), file("link.mp4"));

    for (const auto& [command, chosen] : {std::pair("Save Image…", "plan.png"),
                                          {"Render Video…", "link.mp4"},
                                          {"Export Metrics…", "mine.csv.run.toml"}}) {
        QWidget& dialog = dialogOf(command);
        proceed(dialog, chosen);
        EXPECT_THAT(verdictOf(dialog), HasSubstr("is the open scenario or one of its pictures"));
        click(dialog, "Cancel");
    }
    proceed(dialogOf("Export Metrics…"), "mine.csv");
    EXPECT_TRUE(says("would overwrite the input"));
    press(Qt::Key_K, Qt::ControlModifier);
    name("plan.png");
    EXPECT_TRUE(says("plan.png is the open scenario"));
    EXPECT_EQ(bytesOf(file("mine.csv.run.toml")), scenario);
    EXPECT_EQ(bytesOf(file("plan.png")), background);
}

TEST_F(RecordingTest, AStillIsSavedAtAnySizeAndCopied)
{
    step(12);
    QWidget& dialog = dialogOf("Save Image…");
    fill(dialog, "Width", "2501");
    fill(dialog, "Height", "333");
    click(dialog, "Plots");
    proceed(dialog, "still.png");
    awaitJobs();
    const QImage still(file("still.png"));
    EXPECT_EQ(still.size(), QSize(2501, 333));
    EXPECT_EQ(still.text("Step"), "12");

    hashFromCli(
        {write("still.toml", still.text("Scenario").toStdString()), "--image", file("cli.png")});
    EXPECT_EQ(still, QImage(file("cli.png")));
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_TRUE(says("Copied step 12"));
    EXPECT_EQ(QApplication::clipboard()->image(), still);
}

TEST_F(RecordingTest, ExportsAreTheBytesThatTheCommandLineGivesForTheSavedRun)
{
    const QString run = eventfulRun();
    for (const auto& [format, suffix] :
         {std::pair("CSV", ".csv"), {"Extended XYZ", ".xyz"}, {"H5MD", ".h5"}}) {
        QWidget& dialog = dialogOf("Export Trajectories…");
        fill(dialog, "Steps per sample", "4");
        choose(dialog, "Format", format);
        proceed(dialog, QString("window") + suffix);
        awaitJobs();
        hashFromCli({run, "--every", "4", "--trajectory", file("cli") + suffix});
        EXPECT_TRUE(bytesOf(file("window") + suffix) == bytesOf(file("cli") + suffix)) << suffix;
    }

    proceed(rangeDialog("Export Metrics…", 0, 45), "all.csv");
    awaitJobs();
    hashFromCli({run, "--steps", "45", "--metrics", file("cli.csv")});
    EXPECT_EQ(bytesOf(file("all.csv")), bytesOf(file("cli.csv")));
    EXPECT_EQ(hashFromCli({file("window.csv.run.toml")}), hashOf(state()));
}

TEST_F(RecordingTest, AGroupRenamedMidRunIsOfferedUnderBothNames)
{
    open("[[group]]\nname = 'a'\ncount = 3\n[[group]]\nname = 'b'\ncount = 3\n"
         "[[event]]\nstep = 2\nset = { 'group.b.name' = 'c' }");
    step(4);
    const auto& list = part<QTreeWidget>(dialogOf("Export Metrics…"), "Metrics");
    EXPECT_EQ(list.findItems("b.speed", Qt::MatchExactly).size(), 1);
    EXPECT_EQ(list.findItems("c.speed", Qt::MatchExactly).size(), 1);
}

TEST_F(RecordingTest, APartOfTheMetricsIsThoseRowsAndColumnsOfTheWhole)
{
    const QString run = eventfulRun();
    QWidget& dialog = rangeDialog("Export Metrics…", 20, 26);
    auto& list = part<QTreeWidget>(dialog, "Metrics");
    for (int row = 0; row < list.topLevelItemCount(); ++row)
        list.topLevelItem(row)->setCheckState(0, Qt::Unchecked);
    EXPECT_THAT(verdictOf(dialog), HasSubstr("at least one"));
    list.setCurrentItem(list.findItems("centre_x", Qt::MatchExactly).at(0));
    QTest::keyClick(&list, Qt::Key_Space);
    proceed(dialog, "part.csv");
    awaitJobs();

    hashFromCli({run, "--measure", "centre_x", "--metrics", file("cli.csv")});
    const QByteArrayList whole = bytesOf(file("cli.csv")).split('\n');
    EXPECT_EQ(bytesOf(file("part.csv")), (whole.mid(0, 1) + whole.mid(21, 7)).join('\n') + '\n');
}

TEST_F(RecordingTest, CheckpointsMoveBetweenTheWindowAndTheCommandLine)
{
    const QString run = eventfulRun();
    const std::string unbroken = hashFromCli({run, "--steps", "50"});
    window->playback().seek(15);
    settle();
    press(Qt::Key_K, Qt::ControlModifier);
    name("window.h5");
    EXPECT_TRUE(says("Saved a checkpoint of step 15"));
    EXPECT_EQ(hashFromCli({"--resume", file("window.h5"), "--steps", "50"}), unbroken);

    hashFromCli({run, "--steps", "17", "--checkpoint", file("cli.h5")});
    open(flock);
    openByDialog(file("cli.h5"));
    ASSERT_TRUE(eventually([this] { return state().step == 17; }));
    step(33);
    EXPECT_EQ(hashOf(state()), unbroken);
}

} // namespace
} // namespace volery
