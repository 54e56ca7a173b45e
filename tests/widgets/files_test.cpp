#include "dialogs_test.h"
#include "volery/io/examples.h"
#include "volery/scenario/parameters.h"
#include "widgets/controls/theme.h"
#include "widgets/gallery/card.h"
#include "widgets/viewport/viewport.h"

#include <QAction>
#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QListWidget>
#include <QMenu>
#include <QProcess>
#include <QTest>

#include <sys/fsuid.h>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
namespace fs = std::filesystem;

class FilesTest : public DialogsTest {
protected:
    /// As the menu has them when it opens.
    QList<QAction*> recentEntries()
    {
        QMenu* menu = action("Open Recent").menu();
        menu->popup({});
        menu->hide();
        return menu->actions();
    }

    /// Opens it by its key, and gives its list.
    QListWidget& openGallery()
    {
        press(Qt::Key_G, Qt::ControlModifier);
        QWidget* gallery = QApplication::activeModalWidget();
        if (!gallery || !QTest::qWaitForWindowExposed(gallery, 60'000))
            throw std::runtime_error("The gallery did not open");
        return *gallery->findChild<QListWidget*>();
    }

    static QWidget* filterOf(const QListWidget& gallery) { return gallery.window()->focusWidget(); }

    static std::vector<std::string> titlesIn(const QListWidget& gallery)
    {
        std::vector<std::string> titles(gallery.count());
        for (int row = 0; row < gallery.count(); ++row)
            titles[row] = gallery.item(row)->text().toStdString();
        return titles;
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

TEST_F(FilesTest, SaveAndSaveAsKeepTheCommentsAndAnotherScenarioGetsNone)
{
    open("");
    const QString file = write("notes.toml", "# Lab notes.\n\n[[group]]\ncount = 30 # of May\n");
    openByDialog(file);
    window->document().set("group.all.name", {"herd"});
    press(Qt::Key_S, Qt::ControlModifier);
    willChoose(folder.filePath("copy.toml"));
    press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    for (const QString& each : {file, folder.filePath("copy.toml")}) {
        EXPECT_THAT(bytesOf(each).toStdString(), testing::StartsWith("# Lab notes.\n"));
        EXPECT_THAT(bytesOf(each).toStdString(), HasSubstr("\"herd\"\ncount = 30  # of May\n"));
    }
    press(Qt::Key_N, Qt::ControlModifier);
    settle();
    willChoose(folder.filePath("new.toml"));
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_FALSE(bytesOf(folder.filePath("new.toml")).contains('#'));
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
                       "wall = [{ shape = 'circle', centre = [99, 99], radius = 5e3 }]\n[[group]]\n"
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
        entryIn(*entryIn(action("Examples"), behaviourOf(scenario, schemas).title), scenario.title)
            ->trigger();
        settle();
        EXPECT_EQ(setUpScenario().title, scenario.title);
        EXPECT_EQ(setUpScenario().groups, scenario.groups);
        EXPECT_FALSE(window->isWindowModified());
        EXPECT_TRUE(window->document().file().empty());
    }
}

TEST_F(FilesTest, UndoingBackToWhatWasSavedClearsTheMark)
{
    open("");
    openByDialog(write("a.toml", ""));
    const auto isMarkedAfter = [&](Qt::Key key) {
        press(key, Qt::ControlModifier);
        settle();
        return window->isWindowModified();
    };
    modify("3");
    EXPECT_FALSE(isMarkedAfter(Qt::Key_Z));
    EXPECT_TRUE(isMarkedAfter(Qt::Key_Y));
    EXPECT_FALSE(isMarkedAfter(Qt::Key_S));
    EXPECT_TRUE(isMarkedAfter(Qt::Key_Z));
    EXPECT_FALSE(isMarkedAfter(Qt::Key_Y));
}

TEST_F(FilesTest, SavingKeepsALinkAndThePermissions)
{
    open("");
    const fs::path real = write("real.toml", "").toStdString();
    const fs::path link = folder.filePath("link.toml").toStdString();
    const fs::perms chosen = fs::perms::owner_all | fs::perms::group_read;
    permissions(real, chosen);
    create_symlink(real, link);
    openByDialog(link.c_str());
    modify();
    press(Qt::Key_S, Qt::ControlModifier);

    EXPECT_EQ(read(real.c_str()), setUpScenario());
    EXPECT_TRUE(is_symlink(link));
    EXPECT_EQ(status(real).permissions(), chosen);
    EXPECT_EQ(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 2);
}

TEST_F(FilesTest, AReadOnlyFolderKeepsItsFileAndTheWorkStaysUnsaved)
{
    open("");
    const QString file = write("a.toml", "seed = 7");
    openByDialog(file);
    modify();
    permissions(fs::path(file.toStdString()), fs::perms(0666));
    permissions(fs::path(folder.path().toStdString()), fs::perms(0555));
    constexpr uid_t nobody = 65'534;
    const int user = setfsuid(nobody); // Root may write anywhere. For others this does nothing.
    action("Save").trigger();
    setfsuid(user);
    permissions(fs::path(folder.path().toStdString()), fs::perms::owner_all);

    EXPECT_THAT(notices(), testing::ContainsRegex("cannot write .*a.toml"));
    EXPECT_EQ(read(file), Scenario{.seed = 7});
    EXPECT_TRUE(window->isWindowModified());
}

TEST_F(FilesTest, RevertAsksAndThenReadsTheFileAgain)
{
    open("");
    EXPECT_FALSE(action("Revert").isEnabled());
    openByDialog(write("a.toml", "seed = 2"));
    modify();
    write("a.toml", "seed = 3");

    willAnswer(QMessageBox::Cancel);
    action("Revert").trigger();
    settle();
    EXPECT_TRUE(window->isWindowModified());
    willAnswer(QMessageBox::Discard);
    action("Revert").trigger();
    settle();
    EXPECT_EQ(setUpScenario(), Scenario{.seed = 3});
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(FilesTest, RecentFilesOutliveTheWindowAndAMissingOneIsKept)
{
    open("");
    openByDialog(write("a&b.toml", "seed = 2"));
    openByDialog(write("bad.toml", "seed = 'x'"));
    willChoose(folder.filePath("gone.toml"));
    press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    QFile::remove(folder.filePath("gone.toml"));
    launch();
    open("");

    const QList<QAction*> entries = recentEntries();
    ASSERT_EQ(entries.size(), 4) << "two files, a line and Clear";
    EXPECT_THAT(entries[0]->text().toStdString(), testing::ContainsRegex("gone.toml.*not found"));
    EXPECT_FALSE(entries[0]->isEnabled());
    EXPECT_THAT(entries[1]->text().toStdString(), HasSubstr("a&&b.toml"));
    entries[1]->trigger();
    settle();
    EXPECT_EQ(setUpScenario().seed, 2);
    EXPECT_THAT(recentEntries()[0]->text().toStdString(), HasSubstr("a&&b.toml"));

    recentEntries().back()->trigger();
    EXPECT_EQ(recentEntries().size(), 2);
}

TEST_F(FilesTest, TheGalleryHasEveryExampleWithAThumbnail)
{
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr) << "a first start shows the flock";
    open("");
    const std::vector<std::string> titles = titlesIn(openGallery());
    for (const Example& example : examples()) {
        EXPECT_THAT(titles, testing::Contains(read(example.file.c_str()).title));
        EXPECT_EQ(QImage(thumbnailOf(example).c_str()).size(), QSize(480, 320))
            << "Run ./dev thumbnails " << example.name;
    }
    EXPECT_EQ(titles.front(), "Standard");
}

TEST_F(FilesTest, TheGalleryIsWorkedByKeysAndEscClosesIt)
{
    open("title = 'Mine'");
    QListWidget* gallery = &openGallery();
    const auto chosen = [&] { return gallery->currentItem()->text().toStdString(); };
    const auto place = [&] { return gallery->visualItemRect(gallery->currentItem()).topLeft(); };
    EXPECT_EQ(chosen(), "Arena");
    QTest::keyClick(filterOf(*gallery), Qt::Key_Right);
    EXPECT_EQ(chosen(), "Classic flock");
    QTest::keyClick(filterOf(*gallery), Qt::Key_Left);
    const int left = place().x();
    for (int row = 0; row < gallery->count(); ++row)
        QTest::keyClick(filterOf(*gallery), Qt::Key_Down);
    EXPECT_EQ(gallery->item(gallery->currentRow() - 1)->text(), "Vicsek") << "past every heading";
    EXPECT_EQ(place().x(), left);

    QTest::keyClicks(filterOf(*gallery), "zzz");
    QTest::keyClick(filterOf(*gallery), Qt::Key_Return);
    EXPECT_THAT(textIn(*gallery->window()), HasSubstr("Nothing matches"));
    QTest::keyClick(filterOf(*gallery), Qt::Key_Escape);
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    EXPECT_EQ(setUpScenario().title, "Mine");

    gallery = &openGallery();
    QTest::keyClicks(filterOf(*gallery), "GREGOIRE noise");
    EXPECT_THAT(titlesIn(*gallery), ElementsAre("Vicsek", "Vicsek's jump"));
    filterOf(*gallery)->setProperty("text", "mill");
    EXPECT_EQ(chosen(), "Mill") << "though earlier descriptions have the word";
    QTest::keyClick(filterOf(*gallery), Qt::Key_Return);
    EXPECT_TRUE(eventually([&] { return setUpScenario().title == "Mill"; }));
}

TEST_F(FilesTest, AClickInTheGalleryOpensARecentFileOnceUnsavedWorkIsSeenTo)
{
    open("");
    openByDialog(write("<b>é.toml", "seed = 2"));
    open("");
    modify();
    for (const auto answer : {QMessageBox::Cancel, QMessageBox::Discard}) {
        const QListWidget& gallery = openGallery();
        ASSERT_EQ(gallery.item(1)->text(), "<b>é.toml");
        willAnswer(answer);
        QTest::mouseClick(gallery.viewport(), Qt::LeftButton, {},
                          gallery.visualItemRect(gallery.item(1)).center());
        QCoreApplication::processEvents();
        settle();
        EXPECT_EQ(setUpScenario().seed, answer == QMessageBox::Cancel ? 1 : 2);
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
    QProcess withDisplay;
    withDisplay.start(WORKBENCH_PROGRAM, {folder.filePath("bad.toml")});
    ASSERT_TRUE(withDisplay.waitForFinished(60'000));
    EXPECT_EQ(withDisplay.exitCode(), 2);
    EXPECT_THAT(withDisplay.readAllStandardError().toStdString(), HasSubstr("bad.toml:2"));
    EXPECT_THAT(runWithoutDisplay({"--fast"}), Pair(2, HasSubstr("Usage")));
}

} // namespace
} // namespace volery
