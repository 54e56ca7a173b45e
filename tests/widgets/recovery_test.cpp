#include "dialogs_test.h"
#include "widgets/files/recovery_file.h"

#include <QAction>
#include <QApplication>
#include <QDir>
#include <QProcess>
#include <QTest>

#include <sys/stat.h>

namespace volery {
namespace {

using testing::HasSubstr;

QDir recoveryFolder()
{
    return qEnvironmentVariable("XDG_DATA_HOME") + "/volery/recovery";
}

QFileInfoList copies()
{
    return recoveryFolder().entryInfoList({"*.toml"}, QDir::Files);
}

/// The real program, worked through the display.
class Program {
public:
    explicit Program(const QStringList& arguments, const QString& program = WORKBENCH_PROGRAM)
    {
        process_.start(program, arguments);
    }

    /// Presses `key` in the window whose title matches, if there is one yet.
    bool press(const QString& title, const QString& key) const
    {
        const QString window = find(title);
        return !window.isEmpty() && xdotool({"windowfocus", window, "sleep", "0.3", "key", key});
    }

    bool shows(const QString& title) const { return !find(title).isEmpty(); }
    bool hasEndedWell() const { return !process_.processId() && process_.exitCode() == 0; }

    void kill()
    {
        process_.kill();
        process_.waitForFinished();
    }

private:
    static std::optional<QString> xdotool(const QStringList& arguments)
    {
        QProcess tool;
        tool.start("xdotool", arguments);
        if (!tool.waitForFinished(60'000))
            throw std::runtime_error("xdotool: " + tool.errorString().toStdString());
        return tool.exitCode() == 0 ? std::optional<QString>(tool.readLine().trimmed())
                                    : std::nullopt;
    }

    QString find(const QString& title) const
    {
        return xdotool({"search", "--all", "--onlyvisible", "--pid",
                        QString::number(process_.processId()), "--name", title})
            .value_or("");
    }

    QProcess process_;
};

class RecoveryTest : public DialogsTest {
protected:
    void TearDown() override
    {
        window.reset();
        QFile::remove(recoveryFolder().path());
        recoveryFolder().removeRecursively();
    }

    /// Leaves a copy as a crash would.
    static QString abandon(const Scenario& scenario, const QString& original = {})
    {
        RecoveryFile file;
        file.write(scenario, original.toStdString());
        return file.path();
    }

    /// Starts again, and gives the question, which is answered by the button or else by Esc.
    std::string launchAndAnswer(const QString& button = {})
    {
        std::string question;
        whenDialogOpens([&](QWidget& dialog) {
            question = textIn(dialog);
            const auto buttons = dialog.findChildren<QAbstractButton*>();
            const auto found = std::ranges::find(buttons, button, &QAbstractButton::text);
            if (found != buttons.end())
                QTest::mouseClick(*found, Qt::LeftButton);
            else
                QTest::keyClick(&dialog, Qt::Key_Escape);
        });
        launch();
        EXPECT_TRUE(eventually([&] { return !question.empty(); }));
        window->playback().setPlaying(false);
        settle();
        return question;
    }

    [[nodiscard]] bool isEventuallyCopied()
    {
        return eventually([&] {
            return copies().size() == 1 && read(copies()[0].filePath()) == setUpScenario();
        });
    }
};

TEST_F(RecoveryTest, TheRealProgramGetsItsWorkBackAfterBeingKilled)
{
    window.reset();
    const QString file = write("my work.toml", "group = [{ count = 5 }]\nview.speed = 2");
    Program first({file});
    ASSERT_TRUE(eventually([&] {
        first.press("^my work.toml", "2");
        return first.shows(R"(^my work.toml\*)");
    }));
    ASSERT_TRUE(eventually([] { return copies().size() == 1; }));
    EXPECT_TRUE(RecoveryFile::claimAbandoned().empty()) << "its program still runs";
    first.kill();
    EXPECT_EQ(read(file).behaviour, "standard");

    const Program second({});
    ASSERT_TRUE(eventually([&] {
        second.press("^Unsaved work", "Return");
        return second.shows(R"(^my work.toml\*)");
    }));
    ASSERT_TRUE(eventually([&] {
        second.press("^my work.toml", "ctrl+s");
        return recoveryFolder().isEmpty();
    }));
    EXPECT_EQ(read(file).behaviour, "directed");
    EXPECT_EQ(read(file).groups.front().count, 5);
    EXPECT_TRUE(eventually([&] {
        second.press("^my work.toml", "ctrl+q");
        return second.hasEndedWell();
    }));
}

TEST_F(RecoveryTest, TheRealProgramCanGiveUpReadingTheFileThatItWasStartedWith)
{
    window.reset();
    // A pipe keeps the reader waiting for as long as the test likes.
    const std::string pipe = folder.filePath("slow.toml").toStdString();
    ASSERT_EQ(mkfifo(pipe.c_str(), S_IRWXU), 0);
    for (const bool isCancelled : {true, false}) {
        Program program({QString::fromStdString(pipe)});
        ASSERT_TRUE(eventually([&] { return program.shows("^Open"); }));
        ASSERT_TRUE(!isCancelled || eventually([&] {
            program.press("^Open", "Escape");
            return !program.shows("^Open");
        }));
        std::ofstream(pipe) << "group = [{ count = 5 }]";
        EXPECT_TRUE(
            eventually([&] { return program.shows(isCancelled ? "^Untitled" : "^slow.toml"); }));
        program.kill();
    }
}

TEST_F(RecoveryTest, WorkComesBackWithItsCommentsUnderNamesThatAreNotUtf8)
{
    namespace fs = std::filesystem;
    window.reset();
    const fs::path home = fs::path(folder.path().toStdString()) / "j\xf6rg";
    create_directory(home);
    std::ofstream(home / "caf\xe9.toml") << "group = [{ count = 5 }]\nview.speed = 2 # slowly";
    // Qt cannot pass such names on.
    const auto start = [&](const QString& file) {
        const QString script = R"sh(unset XDG_CONFIG_HOME XDG_DATA_HOME
            export HOME="$1/$(printf 'j\366rg')"; cd; exec "$0" )sh";
        return Program({"-c", script + file, WORKBENCH_PROGRAM, folder.path()}, "sh");
    };
    const auto hasCopy = [&] {
        std::error_code missing;
        return std::ranges::any_of(
            fs::directory_iterator(home / ".local/share/volery/recovery", missing),
            [](const fs::path& each) { return each.extension() == ".toml"; });
    };
    Program first = start("caf*.toml");
    ASSERT_TRUE(eventually([&] {
        first.press("^caf", "2");
        return hasCopy();
    }));
    first.kill();

    const Program second = start({});
    ASSERT_TRUE(eventually([&] {
        second.press("^Unsaved work", "Return");
        second.press("^caf", "ctrl+s");
        return !hasCopy();
    }));
    EXPECT_TRUE(eventually([&] {
        second.press("^caf", "ctrl+q");
        return second.hasEndedWell();
    }));
    const LoadedScenario saved
        = loadScenario(home / "caf\xe9.toml", Catalogue::installed().schemas());
    EXPECT_EQ(saved.scenario.behaviour, "directed");
    EXPECT_THAT(*saved.source.text,
                testing::AllOf(testing::StartsWith("format"), HasSubstr("speed = 2  # slowly\n")));
    EXPECT_TRUE(exists(home / ".config/volery/volery.conf"));
    remove_all(home);
    EXPECT_TRUE(fs::is_empty(home.parent_path()));
}

TEST_F(RecoveryTest, ACopyFollowsUnsavedWorkAndGoesWithIt)
{
    const auto isGone = [] { return recoveryFolder().isEmpty(); };
    open("");
    openByDialog(write("a.toml", ""));
    modify("3");
    EXPECT_TRUE(isEventuallyCopied());
    modify("4");
    EXPECT_TRUE(isEventuallyCopied());
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_TRUE(eventually(isGone)) << "saved";

    modify("5");
    EXPECT_TRUE(isEventuallyCopied());
    willAnswer(QMessageBox::Discard);
    press(Qt::Key_N, Qt::ControlModifier);
    EXPECT_TRUE(eventually(isGone)) << "discarded";

    modify("5");
    EXPECT_TRUE(isEventuallyCopied());
    willAnswer(QMessageBox::Discard);
    press(Qt::Key_Q, Qt::ControlModifier);
    window.reset();
    EXPECT_TRUE(isGone()) << "a clean exit";
}

TEST_F(RecoveryTest, EscLosesNothingAndRecoveredWorkStaysCovered)
{
    const Scenario work{.title = "Work", .seed = 5};
    const QString original = folder.filePath("<b>\"é 100%.toml");
    abandon(work, original);
    EXPECT_THAT(launchAndAnswer(), HasSubstr(original.toStdString()));
    EXPECT_EQ(setUpScenario(), Scenario{});

    launchAndAnswer("Recover");
    EXPECT_EQ(setUpScenario(), work);
    EXPECT_EQ(window->document().file(), original.toStdString());
    EXPECT_TRUE(window->isWindowModified());
    EXPECT_EQ(copies().size(), 1);
    modify();
    EXPECT_TRUE(isEventuallyCopied());
}

TEST_F(RecoveryTest, AnotherWindowsCopyIsNeitherOfferedNorRemoved)
{
    RecoveryFile others;
    others.write({.title = "Theirs"}, {});
    abandon({.title = "Abandoned"});
    EXPECT_THAT(launchAndAnswer("Discard"), HasSubstr("Abandoned"));
    window.reset();
    ASSERT_EQ(copies().size(), 1);
    EXPECT_EQ(copies()[0].filePath(), others.path());
}

TEST_F(RecoveryTest, ADamagedCopyIsNamedAndKeptUntilTheUserDeletesIt)
{
    const QString copy = abandon({.seed = 5});
    QFile::resize(copy, QFileInfo(copy).size() - 1);
    EXPECT_THAT(launchAndAnswer(), AllOf(HasSubstr("were written"), HasSubstr(copy.toStdString())));
    QFile::resize(copy, 0);
    EXPECT_THAT(launchAndAnswer("Keep It"), HasSubstr("first line"));
    EXPECT_TRUE(QFile::exists(copy));
    launchAndAnswer("Delete It");
    EXPECT_TRUE(recoveryFolder().isEmpty());
}

TEST_F(RecoveryTest, WorkThatCannotStartKeepsItsCopy)
{
    const QString copy
        = abandon({.groups = {{.name = "a", .count = 5, .region = Circle{{{99, 99}}, 9}}},
                   .walls = {{.shape = Circle{{{99, 99}}, 5000}}}});
    launchAndAnswer("Recover");
    EXPECT_THAT(notices(), AllOf(HasSubstr("no free space"), HasSubstr(copy.toStdString())));
    window.reset();
    EXPECT_TRUE(QFile::exists(copy));
}

TEST_F(RecoveryTest, SaysSoIfNoCopyCanBeMade)
{
    recoveryFolder().removeRecursively();
    QDir().mkpath(QFileInfo(recoveryFolder().path()).path());
    std::ofstream(recoveryFolder().path().toStdString()) << "not a folder";
    open("");
    modify();
    EXPECT_TRUE(eventually([&] { return notices().find("survive a crash") != std::string::npos; }));
}

} // namespace
} // namespace volery
