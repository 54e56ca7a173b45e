#include "forms_test.h"
#include "volery/run/runner.h"
#include "volery/scenario/paths.h"
#include "volery/sweep/loading.h"
#include "volery/sweep/run_sweep.h"
#include "widgets/experiment/experiment_window.h"
#include "widgets/experiment/sweep_view.h"
#include "widgets/experiment/variable_row.h"
#include "widgets/recording/destinations.h"

#include <QApplication>
#include <QFile>
#include <QMenu>
#include <QPushButton>

namespace volery {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr auto hall = R"(title = "Hall"
steps = 30
world = { size = [300, 200], edges = "reflect" }
group = [{ name = "all", count = 30, region = { shape = "circle", centre = [60, 100], radius = 40 } }]
wall = [{ name = "door", shape = "doorway", points = [[200, 0], [200, 200]], width = 50 },
        { name = "block", shape = "circle", centre = [60, 100], radius = 5 }]
)";

class ExperimentTest : public FormsTest {
protected:
    void SetUp() override
    {
        FormsTest::SetUp();
        setFolderFor(OutputKind::Data, folder.path().toStdString());
        open(hall);
        press(Qt::Key_F8);
        for (QWidget* each : QApplication::topLevelWidgets()) {
            if (auto* found = qobject_cast<ExperimentWindow*>(each))
                lab = found;
        }
        ASSERT_TRUE(lab && QTest::qWaitForWindowExposed(lab));
    }

    QPushButton& button() { return *lab->findChild<QPushButton*>("proceed"); }
    SweepView& view() { return part<SweepView>(*lab, "Results"); }
    VariableRow& row(int index) { return *lab->findChildren<VariableRow*>().at(index); }

    void vary(int index, const QString& path, const QString& values)
    {
        QLineEdit* field = part<QComboBox>(row(index), "Variable").lineEdit();
        field->selectAll();
        QTest::keyClicks(field, path);
        choose(row(index), "Kind of values", "List");
        fill(row(index), "Values", values);
    }

    void proceedUntil(const QString& text)
    {
        QTest::mouseClick(&button(), Qt::LeftButton);
        ASSERT_TRUE(eventually([&] { return button().text() == text; })) << textIn(*lab);
    }

    void command(Qt::Key key, Qt::KeyboardModifiers modifiers, const QString& file)
    {
        lab->activateWindow();
        ASSERT_TRUE(eventually([&] { return lab->isActiveWindow(); }));
        willChoose(file);
        QTest::keyClick(lab, key, modifiers);
    }

    std::filesystem::path resultsFolder()
    {
        const QStringList found = QDir(folder.path()).entryList({"hall-sweep-*"}, QDir::Dirs);
        EXPECT_EQ(found.size(), 1);
        return folder.filePath(found.value(0)).toStdString();
    }

    /// The door's width in each folder of results, narrowest first.
    std::multiset<double> sweptWidths()
    {
        std::multiset<double> widths;
        for (const QString& name : QDir(folder.path()).entryList({"hall-sweep-*"}, QDir::Dirs)) {
            widths.insert(numberAt(read(folder.filePath(name + "/scenario.toml")),
                                   Catalogue::installed().schemas(), "wall.door.width")
                              .value_or(0));
        }
        return widths;
    }

    /// As the command line does it.
    std::filesystem::path conduct(const QString& file)
    {
        const Catalogue& catalogue = Catalogue::installed();
        SweepFolder target(folder.filePath("elsewhere").toStdString(),
                           loadExperiment(file.toStdString(), catalogue.schemas()).experiment);
        runSweep(target, catalogue);
        return target.path();
    }

    ExperimentWindow* lab = nullptr;
};

TEST_F(ExperimentTest, RunsWhatWasSetUpAndItsSavedFileGivesTheSameTables)
{
    choose(row(0), "Variable", "door: Opening");
    fill(*lab, "Count", "3");
    click(*lab, "Add a Variable");
    vary(1, "behaviour", "standard, vicsek");
    fill(*lab, "Replicates", "4");
    EXPECT_THAT(verdictOf(*lab), StartsWith("24 runs of 30 steps."));
    EXPECT_TRUE(
        eventually([&] { return verdictOf(*lab).find("That takes") != std::string::npos; }));
    proceedUntil("Finished");
    EXPECT_EQ(view().chart().value().points.size(), 6);
    EXPECT_EQ(view().chart().value().diagram.left.label, "Polarisation");

    command(Qt::Key_S, Qt::ControlModifier, folder.filePath("doors.toml"));
    ASSERT_TRUE(eventually([&] { return QFile::exists(folder.filePath("doors.toml")); }));
    const std::filesystem::path other = conduct(folder.filePath("doors.toml"));
    EXPECT_TRUE(bytesOf(other / "runs.csv").contains(",75,vicsek,ok,30,"));
    for (const char* table : {"runs.csv", "summary.csv"})
        EXPECT_EQ(bytesOf(resultsFolder() / table), bytesOf(other / table));

    fill(*lab, "Title", "Doors");
    EXPECT_EQ(view().chart().value().diagram.title, "Doors");
    EXPECT_EQ(button().text(), "Finished");
    fill(*lab, "Steps", "31");
    EXPECT_EQ(button().text(), "Start");
}

TEST_F(ExperimentTest, AClickOnAPointOpensThatVeryRun)
{
    vary(0, "noise", "1, 7");
    fill(*lab, "Replicates", "1");
    proceedUntil("Finished");
    view().repaint();
    QTest::mouseClick(&view(), Qt::LeftButton, {},
                      view().placeOf(view().chart().value().points.at(1)).toPoint());
    ASSERT_TRUE(eventually([&] { return setUpScenario().title == "Run 1: Noise = 7"; }));
    window->playback().setPlaying(false);
    window->playback().seek(30);
    settle();
    ASSERT_EQ(state().step, 30);
    EXPECT_THAT(bytesOf(resultsFolder() / "runs.csv").toStdString(),
                HasSubstr(",7,ok,30,," + hashOf(state())));
    EXPECT_EQ(notices(), "");

    for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Left, Qt::Key_Return})
        QTest::keyClick(&view(), key);
    EXPECT_TRUE(eventually([&] { return setUpScenario().title == "Run 0: Noise = 1"; }));
    EXPECT_EQ(button().text(), "Finished");
}

TEST_F(ExperimentTest, StopsAndResumesInTheSameFolder)
{
    vary(0, "noise", "1, 2");
    fill(*lab, "Replicates", "100000");
    const auto awaitMoreThan = [&](std::int64_t runs) {
        return eventually([&] {
            return view().chart() && !view().chart()->points.empty()
                && view().chart()->points[0].estimate.count > runs;
        });
    };
    proceedUntil("Stop");
    ASSERT_TRUE(awaitMoreThan(0));
    proceedUntil("Resume");
    const QByteArray journal = bytesOf(resultsFolder() / "journal.tsv");
    EXPECT_EQ(bytesOf(resultsFolder() / "runs.csv").count('\n'), journal.count('\n'));

    proceedUntil("Stop");
    ASSERT_TRUE(awaitMoreThan(journal.count('\n')));
    const std::filesystem::path results = resultsFolder();
    launch(); // Quitting stops it as well.
    EXPECT_TRUE(bytesOf(results / "journal.tsv").startsWith(journal));
    EXPECT_EQ(bytesOf(results / "runs.csv").count('\n'),
              bytesOf(results / "journal.tsv").count('\n'));
}

TEST_F(ExperimentTest, SaysWhatIsWrongAndDoesNotStart)
{
    const auto expectRefusal = [&](const std::string& words) {
        EXPECT_TRUE(eventually([&] { return !button().isEnabled(); }));
        EXPECT_THAT(verdictOf(*lab), HasSubstr(words));
    };
    fill(*lab, "From", "soon");
    expectRefusal("From needs a number, not \"soon\"");
    vary(0, "nosie", "1");
    expectRefusal("noise");
    vary(0, "noise", "1, -2, 3");
    expectRefusal("-2");
    vary(0, "noise", "1, 3");
    EXPECT_TRUE(button().isEnabled());
    fill(*lab, "Replicates", "2.5");
    expectRefusal("Replicates needs a whole number");
}

TEST_F(ExperimentTest, EachNewSweepIsOfTheOpenScenarioAsItStands)
{
    vary(0, "noise", "1");
    window->document().set("steps", {12.0});
    EXPECT_TRUE(eventually([&] { return verdictOf(*lab).starts_with("5 runs of 12 steps."); }));
    proceedUntil("Finished");
    window->document().set("wall.door.width", {70.0});
    ASSERT_TRUE(eventually([&] { return button().text() == "Start"; }));
    proceedUntil("Finished");

    // Started before the window has had time to notice.
    fill(*lab, "Replicates", "2");
    window->document().set("wall.door.width", {90.0});
    proceedUntil("Finished");
    EXPECT_THAT(sweptWidths(), testing::ElementsAre(50, 70, 90));
}

TEST_F(ExperimentTest, AStoppedSweepKeepsItsCopyAndSaysSoUntilItsFormIsChanged)
{
    vary(0, "noise", "1, 2");
    fill(*lab, "Replicates", "100000");
    proceedUntil("Stop");
    ASSERT_TRUE(eventually([&] { return view().chart().has_value(); }));
    proceedUntil("Resume");
    window->document().set("wall.door.width", {70.0});
    ASSERT_TRUE(eventually([&] { return verdictOf(*lab).ends_with("before its last changes."); }));
    EXPECT_EQ(button().text(), "Resume");
    fill(*lab, "Replicates", "1");
    proceedUntil("Finished");
    EXPECT_THAT(sweptWidths(), testing::ElementsAre(50, 70));
}

TEST_F(ExperimentTest, AsksWhichScenarioASweepFromAFileShouldRunOnceTheOpenOneIsEdited)
{
    write("hall.toml", hall);
    window->openSweep(
        write("study.toml", "scenario = 'hall.toml'\nvary.noise = [1]").toStdString());
    for (const QString answer : {"Its Own Copy", "The Open One"}) {
        window->document().set("wall.door.width", {answer == "The Open One" ? 90.0 : 70.0});
        fill(*lab, "Replicates", answer == "The Open One" ? "2" : "1");
        whenDialogOpens([answer](QWidget& dialog) { click(dialog, answer); });
        proceedUntil("Finished");
    }
    EXPECT_THAT(sweptWidths(), testing::ElementsAre(50, 90));
}

TEST_F(ExperimentTest, ASavedSweepAndItsScenarioKeepTheirComments)
{
    write("hall.toml", std::string("# The old hall.\n") + hall);
    window->openSweep(write("study.toml", R"(# For the thesis.

scenario = "hall.toml"
replicates = 2 # few, for now
[set]
cohesion = 0.01 # as fitted
[vary]
# The main question.
noise = [1, # calm
         7]
)")
                          .toStdString());
    fill(*lab, "Replicates", "3");
    command(Qt::Key_S, Qt::ControlModifier, folder.filePath("next.toml"));
    ASSERT_TRUE(eventually([&] { return QFile::exists(folder.filePath("next.toml")); }));
    const std::string text = bytesOf(folder.filePath("next.toml")).toStdString();
    EXPECT_THAT(text, StartsWith("# For the thesis.\n"));
    EXPECT_THAT(text, HasSubstr("replicates = 3  # few, for now\n"));
    EXPECT_THAT(text,
                testing::ContainsRegex("# The main question.\n[^\n]*noise. = .\n  1,  # calm\n"));
    EXPECT_THAT(text, HasSubstr("# as fitted\n"));
    EXPECT_TRUE(
        bytesOf(folder.filePath("next.scenario.toml")).startsWith("# The old hall.\ntitle"));
    EXPECT_TRUE(exists(conduct(folder.filePath("next.toml")) / "runs.csv"));
}

TEST_F(ExperimentTest, AsksBeforeAFormIsLost)
{
    fill(*lab, "Replicates", "7");
    willAnswer(QMessageBox::Cancel);
    QTest::keyClick(lab, Qt::Key_N, Qt::ControlModifier);
    EXPECT_EQ(part<QLineEdit>(*lab, "Replicates").text(), "7");
    fill(*lab, "Replicates", "8");
    willAnswer(QMessageBox::Discard);
    QTest::keyClick(lab, Qt::Key_N, Qt::ControlModifier);
    EXPECT_EQ(part<QLineEdit>(*lab, "Replicates").text(), "5");
}

TEST_F(ExperimentTest, ShowsARunThatFailed)
{
    vary(0, "wall.block.radius", "5, 60");
    proceedUntil("Retry Failed");
    EXPECT_THAT(verdictOf(*lab), testing::ContainsRegex("5 failed. Run 5: .*free space"));
    EXPECT_FALSE(view().chart().value().points.at(1).estimate.mean);
}

TEST_F(ExperimentTest, GivesUpAJournalThatAnotherProgramRewrites)
{
    vary(0, "noise", "1, 2");
    proceedUntil("Finished");
    std::filesystem::resize_file(resultsFolder() / "journal.tsv", 10);
    fill(*lab, "Title", "Redrawn");
    EXPECT_TRUE(eventually([&] { return !view().chart(); }));
    EXPECT_THAT(textIn(*lab), HasSubstr("Another program has changed"));
}

TEST_F(ExperimentTest, TheScenarioOfResultsIsNotSavedOver)
{
    const std::filesystem::path file = conduct(write("study.toml", "steps = 1")) / "scenario.toml";
    const QByteArray before = bytesOf(file);
    lab->hide();
    window->activateWindow();
    ASSERT_TRUE(eventually([&] { return window->isActiveWindow(); }));
    openByDialog(QString::fromStdString(file));
    window->document().set("noise", {3.0});
    willChoose(folder.filePath("mine.toml"));
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_TRUE(eventually([&] { return QFile::exists(folder.filePath("mine.toml")); }));
    EXPECT_EQ(bytesOf(file), before);
}

TEST_F(ExperimentTest, OpensAFolderFromElsewhereAsAMapAndExportsIt)
{
    write("hall.toml", hall);
    const QString file = write("map.toml", R"(scenario = "hall.toml"
steps = 1
measure = ["population", "speed"]
derive.group.all.count = "10 * a + b"
vary = { let.a = [1, 2, 3, 4, 5, 6], let.b = { from = 0.1, to = 10, count = 5, scale = "log" } }
together = [{ world.size = [[300, 200], [400, 200]], world.edges = ["wrap", "reflect"] }])");
    const std::filesystem::path results = conduct(file);
    command(Qt::Key_O, Qt::ControlModifier, QString::fromStdString(results / "sweep.toml"));
    // It is finished only if the form gives back all that the file said.
    ASSERT_TRUE(eventually([&] { return button().text() == "Finished"; })) << textIn(*lab);
    const QImage picture = view().grab().toImage();
    const std::vector<SweepChart::Point> cells = view().chart().value().points;
    ASSERT_EQ(cells.size(), 30);
    EXPECT_EQ(picture.pixelColor(view().placeOf(cells.front()).toPoint()), QColor(0x440154));
    EXPECT_EQ(picture.pixelColor(view().placeOf(cells.back()).toPoint()), QColor(0xfde725));

    for (const QString name : {"map.png", "map.pdf"}) {
        command(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier, folder.filePath(name));
        ASSERT_TRUE(eventually([&] { return QFile::exists(folder.filePath(name)); }));
    }
    EXPECT_TRUE(bytesOf(folder.filePath("map.pdf")).startsWith("%PDF"));
    EXPECT_THAT(QImage(folder.filePath("map.png")).text("Sweep").toStdString(),
                HasSubstr("10 * a + b"));

    click(*lab, "Heat map");
    choose(*lab, "Show", "Speed");
    EXPECT_FALSE(view().chart().value().diagram.map);
    EXPECT_EQ(view().chart().value().diagram.legend.size(), 5);
    EXPECT_EQ(view().chart().value().diagram.left.label, "Speed");

    window->openSweep(folder.path().toStdString());
    EXPECT_THAT(textIn(*lab), HasSubstr("is not the folder of a sweep"));
    EXPECT_EQ(button().text(), "Finished");
}

} // namespace
} // namespace volery
