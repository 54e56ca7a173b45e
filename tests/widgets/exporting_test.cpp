#include "recording_test.h"
#include "volery/base/progress.h"
#include "volery/behaviour/loader/catalogue.h"
#include "widgets/recording/jobs.h"

#include <QClipboard>
#include <QTreeWidget>

#include <sys/stat.h>

#include <future>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using ExportingTest = RecordingTest;

TEST_F(ExportingTest, CancellingLeavesTheOlderFileWhileTheRunGoesOn)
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

TEST_F(ExportingTest, ACancelAtTheLastMomentLeavesNoImageOrCheckpoint)
{
    const Snapshot now = window->playback().snapshot();
    const FilmPlan plan{.run = setUpScenario(), .spare = spareSurface()};
    const std::filesystem::path chosen = write("takes/a", "older").toStdString();
    const Catalogue& catalogue = Catalogue::installed();
    for (const Job& job : {stillJob(chosen, now, plan, catalogue),
                           checkpointJob(chosen, {setUpScenario(), *now}, catalogue)}) {
        const auto work = [&job] {
            JobContext context;
            const ProgressObserver observer({}, [](std::string_view task, double /*share*/) {
                if (task == "Writing the file")
                    throw WorkInterrupted();
            });
            job.work(context);
        };
        EXPECT_THROW(std::async(std::launch::async, work).get(), WorkInterrupted);
        EXPECT_EQ(bytesOf(file("takes/a")), "older");
        EXPECT_THAT(takes(), ElementsAre(file("takes/a")));
    }
}

TEST_F(ExportingTest, QuittingWaitsForARunThatIsBeingSaved)
{
    // A pipe holds the saving up until it is read.
    ASSERT_EQ(mkfifo(qPrintable(file("run.toml")), S_IRWXU), 0);
    step(3);
    const auto saveRun = [this] {
        whenDialogOpens([this](QWidget& /*dialog*/) { name("run.toml"); });
        action("Save Run…").trigger();
    };
    saveRun();
    EXPECT_EQ(board().repeatable().size(), 1) << "even before the run has answered";
    EXPECT_TRUE(says("Saving run.toml"));
    saveRun();
    EXPECT_TRUE(says("still being written"));
    willAnswer(QMessageBox::Ok);
    EXPECT_FALSE(window->close());
    EXPECT_THAT(outputOf("cat", {file("run.toml")}).toStdString(), HasSubstr(hashOf(state())));
    EXPECT_TRUE(eventually([this] { return !window->isVisible(); }));
}

TEST_F(ExportingTest, ANameThatEndsInANumberGetsItsSuffixAndReplacesNothingUnasked)
{
    willChoose(file("noise0.5"));
    action("Save As…").trigger();
    EXPECT_THAT(bytesOf(file("noise0.5.toml")).toStdString(), HasSubstr("Few birds"));

    write("noise0.6.toml", "mine");
    whenDialogOpens([this](QWidget& /*dialog*/) {
        willAnswer(QMessageBox::No);
        name("noise0.6");
    });
    action("Save As…").trigger();
    EXPECT_EQ(bytesOf(file("noise0.6.toml")), "mine");
    EXPECT_FALSE(QFile::exists(file("noise0.6")));
}

TEST_F(ExportingTest, CancellingAJobCallsOffTheQuittingThatWaitsForIt)
{
    proceed(rangeDialog("Export Trajectories…", 0, 1'000'000'000), "takes/a.csv");
    willAnswer(QMessageBox::Ok);
    EXPECT_FALSE(window->close());
    click(board(), "Cancel");
    awaitJobs();
    step(1);
    EXPECT_TRUE(window->isVisible());
}

TEST_F(ExportingTest, AFileOfAnotherKindIsKeptAndAnEarlierExportReplaced)
{
    step(2);
    for (const auto& [command, suffix] : {std::pair("Render Video…", ".mp4"),
                                          {"Save Image…", ".png"},
                                          {"Export Metrics…", ".csv"}}) {
        const QString chosen = QString("takes/a") + suffix;
        write(chosen, "mine");
        proceed(dialogOf(command), chosen);
        awaitJobs();
        EXPECT_THAT(notices(), HasSubstr(std::string("is kept as a.1") + suffix));
        proceed(dialogOf(command), chosen);
        awaitJobs();
        EXPECT_EQ(bytesOf(file("takes/a.1") + suffix), "mine");
        EXPECT_FALSE(QFile::exists(file("takes/a.2") + suffix)) << suffix;
    }
}

TEST_F(ExportingTest, AFullDiskIsNamed)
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

TEST_F(ExportingTest, NoOutputOverwritesTheScenarioOrItsPictures)
{
    QImage(8, 8, QImage::Format_RGB32).save(file("plan.png"));
    openByDialog(write("mine.csv.run.toml", fewBirds + "background.picture = 'plan.png'"));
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

TEST_F(ExportingTest, AStillIsSavedAtAnySizeAndCopied)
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

TEST_F(ExportingTest, ExportsAreTheBytesThatTheCommandLineGivesForTheSavedRun)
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

TEST_F(ExportingTest, AGroupRenamedMidRunIsOfferedUnderBothNames)
{
    open("[[group]]\nname = 'a'\ncount = 3\n[[group]]\nname = 'b'\ncount = 3\n"
         "[[event]]\nstep = 2\nset = { 'group.b.name' = 'c' }");
    step(4);
    const auto& list = part<QTreeWidget>(dialogOf("Export Metrics…"), "Metrics");
    EXPECT_EQ(list.findItems("b.speed", Qt::MatchExactly).size(), 1);
    EXPECT_EQ(list.findItems("c.speed", Qt::MatchExactly).size(), 1);
}

TEST_F(ExportingTest, APartOfTheMetricsIsThoseRowsAndColumnsOfTheWhole)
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

TEST_F(ExportingTest, CheckpointsMoveBetweenTheWindowAndTheCommandLine)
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
    open(fewBirds);
    openByDialog(file("cli.h5"));
    ASSERT_TRUE(eventually([this] { return state().step == 17; }));
    step(33);
    EXPECT_EQ(hashOf(state()), unbroken);
}

} // namespace
} // namespace volery
