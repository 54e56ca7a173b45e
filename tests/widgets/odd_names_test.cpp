// Files and folders whose names are not UTF-8.

#include "forms_test.h"
#include "widgets/controls/file_names.h"
#include "widgets/files/recent_files.h"
#include "widgets/recording/destinations.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QToolButton>

namespace volery {
namespace {

class OddNamesTest : public FormsTest {
protected:
    using Path = std::filesystem::path;

    void SetUp() override
    {
        FormsTest::SetUp();
        root = folder.path().toStdString();
        place = root / "donn\xe9\x65s";
        file = place / "caf\xe9.toml";
        create_directory(place);
        std::ofstream(file) << "seed = 7 # lucky";
        open("");
    }

    void TearDown() override { remove_all(place); }

    void openDirectly()
    {
        window->open(loadScenario(file, Catalogue::installed().schemas()), file);
        settle();
    }

    static std::set<Path> namesWithin(const Path& parent)
    {
        std::set<Path> names;
        for (const auto& entry : std::filesystem::directory_iterator(parent))
            names.insert(entry.path().filename());
        return names;
    }

    static void acceptName(QWidget& dialog, const QString& name)
    {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(name);
        static_cast<QDialog&>(dialog).accept();
    }

    Path root;
    Path place;
    Path file;
};

TEST_F(OddNamesTest, AFileIsSavedInPlaceAndFoundAmongTheRecentOnes)
{
    openDirectly();
    window->document().set("seed", {8.0});
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(loadScenario(file, Catalogue::installed().schemas()).scenario.seed, 8);
    EXPECT_THAT(namesWithin(place), testing::ElementsAre(file.filename()));
    EXPECT_THAT(namesWithin(root), testing::ElementsAre(place.filename()));

    launch();
    ASSERT_EQ(recentCards().size(), 1);
    EXPECT_EQ(recentCards().front().file, file);
}

TEST_F(OddNamesTest, SaveAsStartsInTheFolderAndCanLeaveIt)
{
    openDirectly();
    whenDialogOpens([](QWidget& dialog) { acceptName(dialog, "beside"); });
    press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(window->document().file(), place / "beside.toml");

    whenDialogOpens([](QWidget& dialog) {
        dialog.findChild<QToolButton*>("toParentButton")->click();
        acceptName(dialog, "above");
    });
    press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(window->document().file(), root / "above.toml");
    EXPECT_THAT(namesWithin(root), testing::ElementsAre("above.toml", place.filename()));
}

TEST_F(OddNamesTest, TheOpenDialogOffersThem)
{
    whenDialogOpens([this](QWidget& dialog) {
        static_cast<QFileDialog&>(dialog).setDirectory(folder.path());
        choose(dialog, "Other names", "donn");
        choose(dialog, "Other names", "caf");
    });
    press(Qt::Key_O, Qt::ControlModifier);
    settle();
    EXPECT_EQ(window->document().file(), file);
}

TEST_F(OddNamesTest, ADroppedFileOpens)
{
    QMimeData data;
    data.setData("text/uri-list", "file://" + QByteArray(file.c_str()).toPercentEncoding("/"));
    const QPoint at = window->rect().center();
    QDragEnterEvent entry(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent event(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window->windowHandle(), &entry);
    QApplication::sendEvent(window->windowHandle(), &event);
    EXPECT_TRUE(eventually([this] { return window->document().file() == file; })) << notices();
}

TEST_F(OddNamesTest, OutputsGoIntoSuchAFolder)
{
    setFolderFor(OutputKind::Pictures, place);
    EXPECT_EQ(datedFile(OutputKind::Pictures, "flock", "gif").parent_path(), place);
}

TEST_F(OddNamesTest, QtReachesEachAndThePathComesBack)
{
    EXPECT_EQ(bytesOf(qtNameOf(file)), "seed = 7 # lucky");
    for (const Path& path : {file, place, place / "new.toml", root / "plain %41 é.toml"}) {
        EXPECT_EQ(pathOfQtName(qtNameOf(path)), path);
        EXPECT_EQ(pathOfSetting(settingOfPath(path)), path);
    }
}

} // namespace
} // namespace volery
