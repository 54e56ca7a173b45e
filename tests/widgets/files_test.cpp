#include "volery/io/examples.h"
#include "volery/scenario/parameters.h"
#include "widgets/look/theme.h"
#include "widgets/viewport/viewport.h"
#include "window_test.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QProcess>

#include <fstream>

namespace volery {
namespace {

using testing::HasSubstr;

class FilesTest : public WindowTest {
protected:
    QString write(const QString& name, const std::string& text)
    {
        std::ofstream(folder.filePath(name).toStdString()) << text;
        return folder.filePath(name);
    }

    static void willChoose(const QString& file)
    {
        whenDialogOpens([file](QWidget& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file);
            static_cast<QDialog&>(dialog).accept();
        });
    }

    static void willAnswer(QMessageBox::StandardButton answer)
    {
        whenDialogOpens([answer](QWidget& dialog) {
            static_cast<QMessageBox&>(dialog).button(answer)->click();
        });
    }

    void openByDialog(const QString& file)
    {
        willChoose(file);
        press(Qt::Key_O, Qt::ControlModifier);
        settle();
    }

    void modify()
    {
        type("parameters.standard.noise", "3");
        press(Qt::Key_Return);
        settle();
    }

    /// The exit status and the error output of the real program, with no display to use.
    static std::pair<int, std::string> runWithoutDisplay(const QStringList& arguments)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start(WORKBENCH_PROGRAM, arguments);
        process.waitForFinished(60'000);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                process.readAllStandardError().toStdString()};
    }
};

TEST_F(FilesTest, SavesTheSetUpWithItsCameraAndReopensIt)
{
    open("title = 'Pen'\nwall = [{ shape = 'circle', centre = [250, 650], radius = 60 }]");
    playPast(3);
    modify();
    turnWheel(window->viewport(), {200, 200}, 2);
    const Scenario saved = setUpScenario();
    const Camera camera = window->viewport().camera();
    EXPECT_TRUE(window->isWindowModified());

    willChoose(folder.filePath("my pen é"));
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_FALSE(window->isWindowModified());
    EXPECT_EQ(window->windowTitle(), "my pen é.toml[*]");

    press(Qt::Key_N, Qt::ControlModifier);
    settle();
    EXPECT_EQ(setUpScenario(), Scenario{});

    openByDialog(folder.filePath("my pen é.toml"));
    EXPECT_EQ(setUpScenario(), saved);
    EXPECT_EQ(window->viewport().camera().centre, camera.centre);
    EXPECT_EQ(hashOf(state()), hashOf(Simulation(saved, Catalogue::installed()).state()));
}

TEST_F(FilesTest, AsksBeforeSavingOverWhatAnEditorHasWritten)
{
    open("");
    openByDialog(write("shared.toml", "seed = 2"));
    const std::filesystem::path file = write("shared.toml", "seed = 3").toStdString();
    last_write_time(file, last_write_time(file) + std::chrono::seconds(5));
    const auto seedInFile
        = [&] { return loadScenario(file, Catalogue::installed().schemas()).scenario.seed; };

    willAnswer(QMessageBox::Cancel);
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(seedInFile(), 3);
    willAnswer(QMessageBox::Save);
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(seedInFile(), 2);
}

TEST_F(FilesTest, ABadFileIsNamedWithItsLineAndLeavesTheDocumentAlone)
{
    open("title = 'Kept'");
    playPast(2);
    const Scenario before = setUpScenario();
    const std::string hash = hashOf(state());

    openByDialog(write("typo.toml", "seed = 2\n\n[world]\nedgs = 'wrap'\n"));
    EXPECT_THAT(notices(), HasSubstr("typo.toml:4"));
    openByDialog(write("plot.toml", "[[plot]]\ny = ['happiness']\n"));
    EXPECT_THAT(notices(), testing::ContainsRegex("plot.toml:2.*happiness"));
    // Only placing the agents shows what is wrong with this one.
    openByDialog(write("full.toml",
                       "wall = [{ shape = 'circle', centre = [99, 99], radius = 50 }]\n[[group]]\n"
                       "name = 'a'\ncount = 5\n"
                       "region = { shape = 'circle', centre = [99, 99], radius = 9 }\n"));
    EXPECT_THAT(notices(), HasSubstr("full.toml:5"));

    EXPECT_EQ(setUpScenario(), before);
    EXPECT_EQ(hashOf(state()), hash);
    EXPECT_EQ(window->windowTitle(), "Kept[*]");
}

TEST_F(FilesTest, TheDefaultFlockPlaysIfTheFirstScenarioCannotStart)
{
    window = std::make_unique<MainWindow>(Catalogue::installed());
    window->show();
    open("plot = [{ y = ['happiness'] }]");
    EXPECT_THAT(notices(), HasSubstr("test.toml:1"));
    EXPECT_EQ(*state().scenario, Scenario{});
}

TEST_F(FilesTest, WorkIsLostOnlyWhenTheUserSaysSo)
{
    open("");
    QDir(folder.path()).mkdir("gone");
    openByDialog(write("gone/a.toml", ""));
    modify();

    willAnswer(QMessageBox::Cancel);
    press(Qt::Key_N, Qt::ControlModifier);
    settle();
    EXPECT_TRUE(window->isWindowModified());

    QDir(folder.filePath("gone")).removeRecursively();
    willAnswer(QMessageBox::Save);
    press(Qt::Key_Q, Qt::ControlModifier);
    EXPECT_TRUE(window->isVisible()) << "the save failed";
    EXPECT_THAT(notices(), HasSubstr("a.toml"));

    willAnswer(QMessageBox::Discard);
    press(Qt::Key_Q, Qt::ControlModifier);
    EXPECT_FALSE(window->isVisible());
}

TEST_F(FilesTest, EveryExampleOpensFromTheMenuAsACopy)
{
    open("");
    ASSERT_FALSE(examples().empty());
    const Schemas& schemas = Catalogue::installed().schemas();
    for (const Example& example : examples()) {
        SCOPED_TRACE(example.name);
        const Scenario scenario = loadScenario(example.file, schemas).scenario;
        const auto entryIn = [](const QAction& parent, const std::string& title) {
            const QList<QAction*> entries = parent.menu()->actions();
            return entries.at(std::ranges::find(entries, title.c_str(), &QAction::text)
                              - entries.begin());
        };
        entryIn(*entryIn(action("Examples"), findSchema(schemas, scenario.behaviour)->title),
                scenario.title)
            ->trigger();
        settle();
        EXPECT_EQ(setUpScenario().title, scenario.title);
        EXPECT_EQ(setUpScenario().groups, scenario.groups);
        EXPECT_FALSE(window->isWindowModified());
        EXPECT_TRUE(window->document().file().empty());
    }
}

TEST_F(FilesTest, RemembersTheThemeAndTheDocksUntilTheLayoutIsReset)
{
    const auto plots = [&] { return window->findChild<QDockWidget*>("plots"); };
    action("Light").trigger();
    action("Plots").trigger();
    window->close();
    launch();
    EXPECT_EQ(QApplication::palette().window().color(), Theme::light().window);
    EXPECT_EQ(picture().pixelColor(1, 1), toQColor(SceneStyle::light().beyond));
    EXPECT_FALSE(plots()->isVisible());
    action("Reset Layout").trigger();
    EXPECT_TRUE(plots()->isVisible());
}

TEST_F(FilesTest, TheProgramSaysWhyItCannotStart)
{
    window.reset();
    using testing::Pair;
    EXPECT_THAT(runWithoutDisplay({}), Pair(1, HasSubstr("no display")));
    EXPECT_THAT(runWithoutDisplay({write("bad.toml", "\nseed = 'x'")}),
                Pair(2, HasSubstr("bad.toml:2")));
    EXPECT_THAT(runWithoutDisplay({"--fast"}), Pair(2, HasSubstr("Usage")));
}

} // namespace
} // namespace volery
