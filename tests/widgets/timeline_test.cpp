#include "random_gestures.h"
#include "volery/run/provenance.h"
#include "widgets/controls/job_board.h"
#include "widgets/timeline/scrubber.h"

#include <QFileDialog>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QListView>
#include <QProcess>

#include <fstream>

namespace volery {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

constexpr auto fewAgents = "group = [{ name = 'all', count = 60 }]\n";

const Schemas& schemas()
{
    return Catalogue::installed().schemas();
}

/// The hash that `volery-cli run` prints, which must have nothing to warn of.
std::string headlessHash(const QString& file, const QStringList& options = {})
{
    QProcess program;
    program.start(QFileInfo(WORKBENCH_PROGRAM).dir().filePath("volery-cli"),
                  QStringList{"run", file} + options);
    EXPECT_TRUE(program.waitForFinished(120'000));
    EXPECT_THAT(program.readAllStandardError().toStdString(), Not(HasSubstr("hash")));
    EXPECT_EQ(program.exitCode(), 0);
    return QJsonDocument::fromJson(program.readAllStandardOutput())["hash"]
        .toString()
        .toStdString();
}

template <typename Base>
class OnTimeline : public Base {
protected:
    const Extent& extent() { return this->window->playback().extent(); }
    std::string hash() { return hashOf(this->state()); }

    void goTo(std::int64_t step)
    {
        this->type("timeline", QString::number(step));
        this->key(Qt::Key_Return);
        ASSERT_EQ(this->state().step, step);
    }

    void drawWall(const Vec2& corner)
    {
        this->key(Qt::Key_R);
        this->stroke({corner, corner + Vec2{100, 100}});
    }

    void chooseFile(const QString& name, Qt::Key letter, Qt::KeyboardModifiers keys)
    {
        whenDialogOpens([file = this->folder.filePath(name)](QWidget& dialog) {
            dialog.findChild<QListView*>("listView")->clearSelection();
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file);
            static_cast<QFileDialog&>(dialog).setOption(QFileDialog::DontConfirmOverwrite);
            static_cast<QDialog&>(dialog).accept();
        });
        this->key(letter, keys);
    }

    QString saveRun(const QString& name = "run.toml")
    {
        chooseFile(name, Qt::Key_S, Qt::ControlModifier | Qt::AltModifier);
        EXPECT_TRUE(eventually([&] {
            return this->notices().find(name.toStdString()) != std::string::npos
                && !this->window->template findChild<JobBoard*>()->isBusy();
        }));
        return this->folder.filePath(name);
    }

    /// Without asking about the changes.
    void openFile(const QString& name)
    {
        this->open("");
        chooseFile(name, Qt::Key_O, Qt::ControlModifier);
    }

    Scenario running()
    {
        Scenario scenario = *this->state().scenario;
        scenario.view = {};
        return scenario;
    }
};

class TimelineTest : public OnTimeline<EditorTest> {
protected:
    void playOn(int steps)
    {
        const std::int64_t until = state().step + steps;
        ASSERT_TRUE(eventually([&] { return state().step >= until; }));
    }

    Scrubber& scrubber()
    {
        return static_cast<Scrubber&>(*window->findChild<QWidget*>("scrubber"));
    }

    QPoint onTrack(std::int64_t step)
    {
        return scrubber().mapTo(window.get(),
                                QPoint(qRound(scrubber().xOf(step)), scrubber().height() / 2));
    }

    /// Walls drawn at steps 20 and 60, of a run that rests at step 100.
    void beginWithTwoWalls()
    {
        begin(fewAgents);
        goTo(20);
        drawWall({{100, 100}});
        goTo(60);
        drawWall({{500, 100}});
        goTo(100);
    }
};

TEST_F(TimelineTest, ARunMadeByHandWhileItPlaysReplaysHeadlessToTheSameHash)
{
    begin();
    key(Qt::Key_Space);
    auto& slider = control<QSlider>("parameters.standard.cohesion");
    QTest::mousePress(&slider, Qt::LeftButton, {}, slider.rect().center());
    for (const int x : {10, 25, 40}) {
        playOn(2);
        QTest::mouseMove(&slider, {x, 5});
    }
    QTest::mouseRelease(&slider, Qt::LeftButton, {}, {40, 5});
    drawWall({{300, 300}});
    playOn(3);
    key(Qt::Key_S);
    hold({{{350, 350}}, {{400, 400}}});
    playOn(2);
    pointAt({{640, 420}});
    playOn(2);
    letGo();
    key(Qt::Key_I);
    key(Qt::Key_M);
    for (const double x : {200, 500, 900}) {
        pointAt({{x, 600}});
        playOn(2);
    }
    key(Qt::Key_2);
    playOn(5);
    key(Qt::Key_Plus);
    key(Qt::Key_W);
    playOn(2);
    undo();
    key(Qt::Key_3);
    playOn(10);
    key(Qt::Key_Space);
    key(Qt::Key_Period);

    const QString file = saveRun();
    EXPECT_THAT(notices(), HasSubstr(hash()));
    EXPECT_EQ(headlessHash(file), hash());
    EXPECT_EQ(headlessHash(file, {"--threads", "1"}), hash());

    std::string told;
    for (const EventMark& mark : *extent().marks)
        told += mark.text + '\n';
    for (const char* change :
         {"Change cohesion", "Add wall", "Change wall", "Change marker", "Directed",
          "Release agents", "Walls off", "Walls on", "Collective memory"})
        EXPECT_THAT(told, HasSubstr(change));
    Scenario unedited = loadScenario(file.toStdString(), schemas()).scenario;
    EXPECT_THAT(unedited.walls, IsEmpty());
    EXPECT_THAT(setUpScenario().walls, SizeIs(1));
    EXPECT_THAT(setUpScenario().events, IsEmpty());
}

TEST_F(TimelineTest, DraggingTheHandleShowsEachStepAsItWasAndPlayingOnRepeatsTheRest)
{
    beginWithTwoWalls();
    const std::string last = hash();
    const QString file = saveRun();
    QTest::mousePress(window->windowHandle(), Qt::LeftButton, {}, onTrack(100));
    for (const std::int64_t step : {77, 59, 3, 41}) {
        QTest::mouseMove(window->windowHandle(), onTrack(step));
        settle();
        EXPECT_EQ(state().step, step);
        EXPECT_EQ(hash(), headlessHash(file, {"--steps", QString::number(step)}));
    }
    QTest::mouseRelease(window->windowHandle(), Qt::LeftButton, {}, onTrack(41));
    EXPECT_THAT(state().scenario->walls, SizeIs(1));
    EXPECT_THAT(setUpScenario().walls, SizeIs(2));
    key(Qt::Key_Comma);
    EXPECT_EQ(state().step, 40);
    key(Qt::Key_Right, Qt::ControlModifier);
    EXPECT_EQ(state().step, 59);
    key(Qt::Key_End);
    EXPECT_EQ(hash(), last);

    key(Qt::Key_Home, Qt::ControlModifier);
    EXPECT_EQ(state().step, 0);
    playPast(105);
    EXPECT_EQ(hash(), headlessHash(file, {"--steps", QString::number(state().step)}));
}

TEST_F(TimelineTest, ASavedRunHasTheCommentsOfItsScenario)
{
    std::ofstream(folder.filePath("notes.toml").toStdString()) << "seed = 3 # as in May\n"
                                                               << fewAgents;
    openFile("notes.toml");
    goTo(5);
    key(Qt::Key_W);
    goTo(10);
    const QString file = saveRun();
    EXPECT_THAT(bytesOf(file).toStdString(), HasSubstr("seed = 3  # as in May\n"));
    EXPECT_EQ(headlessHash(file), hash());
}

TEST_F(TimelineTest, ALureThatIsLeftOnDoesNotCutTheFutureOff)
{
    begin(fewAgents);
    key(Qt::Key_M);
    for (const double x : {100, 200, 300, 400}) {
        pointAt({{x, 300}});
        settle();
        key(Qt::Key_Period);
    }
    key(Qt::Key_Comma);
    key(Qt::Key_End);
    const Moment end = extent().end;
    const std::string last = hash();
    EXPECT_EQ(end.step, 4);

    goTo(1);
    pointAt({{900, 700}});
    key(Qt::Key_Period);
    ASSERT_THAT(state().scenario->markers, SizeIs(1));
    EXPECT_NEAR(state().scenario->markers[0].position.x(), 200, across(2));
    EXPECT_EQ(extent().end, end);
    key(Qt::Key_End);
    EXPECT_EQ(hash(), last);

    // A branch does not inherit a lure that nobody holds.
    goTo(2);
    key(Qt::Key_W);
    EXPECT_TRUE(eventually([this] { return state().scenario->markers.empty(); }));
}

TEST_F(TimelineTest, SteeringThatIsCutOffComesBackWithUndoAndIsNoPartOfASavedRunsSetUp)
{
    begin(fewAgents);
    key(Qt::Key_M);
    for (const double x : {100, 200, 300, 400}) {
        pointAt({{x, 300}});
        settle();
        key(Qt::Key_Period);
    }
    goTo(10);
    const std::string last = hash();
    saveRun();
    for (const bool isReopened : {false, true}) {
        if (isReopened)
            openFile("run.toml");
        goTo(2);
        EXPECT_THAT(state().scenario->markers, SizeIs(1));
        key(Qt::Key_W);
        EXPECT_THAT(notices(), HasSubstr("branches"));
        EXPECT_TRUE(eventually([this] { return state().scenario->markers.empty(); }));
        EXPECT_THAT(setUpScenario().markers, IsEmpty());
        undo();
        key(Qt::Key_End);
        EXPECT_EQ(hash(), last);
    }
}

TEST_F(TimelineTest, ASavedRunOpensWithItsTimelineAndCanBeEditedAnywhere)
{
    beginWithTwoWalls();
    const std::string last = hash();
    const QString file = saveRun();
    openFile("run.toml");
    EXPECT_EQ(extent().end, (Moment{100, 2}));
    key(Qt::Key_End);
    EXPECT_EQ(hash(), last);
    EXPECT_FALSE(window->isWindowModified());

    goTo(40);
    key(Qt::Key_S);
    stroke({{{140, 140}}, {{240, 340}}});
    EXPECT_EQ(walls(), std::vector<Shape>{(Rectangle{{{250, 350}}, {{100, 100}}})});
    EXPECT_THAT(setUpScenario().events, IsEmpty());
    goTo(70);
    EXPECT_EQ(headlessHash(saveRun("branch.toml")), hash());

    // Saving the set-up asks for a name, and leaves the run's file alone.
    chooseFile("set-up.toml", Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(headlessHash(file), last);
    undo();
    key(Qt::Key_End);
    EXPECT_EQ(hash(), last);
}

TEST_F(TimelineTest, ARunThatReplaysToAnotherHashSaysSo)
{
    beginWithTwoWalls();
    const std::string file = saveRun().toStdString();
    Scenario altered = loadScenario(file, schemas()).scenario;
    ++altered.seed;
    saveScenario(altered, file, schemas());
    openFile("run.toml");
    key(Qt::Key_End);
    EXPECT_THAT(notices(), HasSubstr(altered.recorded->hash));
}

TEST_F(TimelineTest, SavingARunRefusesTheOpenScenarioAndSurvivesAFullDisk)
{
    beginWithTwoWalls();
    chooseFile("set-up.toml", Qt::Key_S, Qt::ControlModifier);
    const QString file = saveRun("set-up.toml");
    EXPECT_THAT(notices(), HasSubstr("is the open scenario"));
    EXPECT_THAT(loadScenario(file.toStdString(), schemas()).scenario.walls, SizeIs(2));

    QFile::link("/dev/full", folder.filePath("full.toml"));
    saveRun("full.toml");
    EXPECT_THAT(notices(), HasSubstr("No space left"));
    EXPECT_EQ(extent().end, (Moment{100, 2}));
}

using RandomJourneyTest = OnTimeline<RandomGestures>;

TEST_P(RandomJourneyTest, TheSetUpFollowsEveryBranchAndTheSavedRunReplays)
{
    begin(fewAgents);
    for (int turn = 0; turn < 60; ++turn) {
        const std::size_t choice = below(22);
        if (choice < 8) {
            makeGesture();
        } else if (choice < 12) {
            goTo(extent().end.step + std::int64_t(below(25)));
        } else if (choice < 16) {
            goTo(std::int64_t(below(extent().end.step + 1)));
        } else if (choice < 19) {
            const bool goesBack = below(3) > 0;
            const History& history = window->document().session().history();
            const History::Step* step = goesBack ? history.toUndo() : history.toRedo();
            const std::int64_t end = step && step->rewindTo ? 0 : extent().end.step;
            goesBack ? undo() : redo();
            ASSERT_GE(extent().end.step, end) << "at turn " << turn;
        } else if (choice < 21) {
            key(Qt::Key_I);
            key(Qt::Key_M);
            pointAt(anywhere());
            key(Qt::Key_Period);
            goTo(state().step + 1);
            settle();
        } else if (below(2) == 0) {
            key(Qt::Key_R, Qt::ControlModifier);
        }
        ASSERT_THAT(notices(), Not(HasSubstr("cannot follow"))) << "at turn " << turn;
        Scenario here = window->document().setUpHere();
        here.view = {};
        here.markers = running().markers; // The pointer moves those of the run alone.
        ASSERT_EQ(here, running()) << "at turn " << turn;
    }
    goTo(extent().end.step + 1);
    key(Qt::Key_Period);
    ASSERT_EQ(layout(), running());
    EXPECT_EQ(headlessHash(saveRun()), hash());

    while (window->document().session().history().toUndo())
        undo();
    key(Qt::Key_End);
    EXPECT_EQ(layout(), start);
    EXPECT_EQ(running(), start);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomJourneyTest, testing::Range(1U, 4U));

} // namespace
} // namespace volery
