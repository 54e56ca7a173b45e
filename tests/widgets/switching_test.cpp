#include "volery/base/installation.h"
#include "volery/scenario/paths.h"
#include "widgets/controls/theme.h"
#include "widgets/plots/chart.h"
#include "widgets/plots/plot_strip.h"
#include "widgets/viewport/viewport.h"
#include "window_test.h"

#include <QAbstractItemView>
#include <QAction>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTest>
#include <QToolBar>
#include <QToolButton>

#include <fstream>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SwitchingTest : public WindowTest {
protected:
    void hit(Qt::Key key)
    {
        press(key);
        settle();
    }

    std::map<AgentId, Vec3> positionsById()
    {
        std::map<AgentId, Vec3> positions;
        for (int row = 0; row < state().agents.count; ++row)
            positions[state().agents.id[row]] = state().position(row);
        return positions;
    }

    Value running(const QString& path)
    {
        return valueAt(*state().scenario, Catalogue::installed().schemas(), path.toStdString());
    }

    using Mark = std::pair<double, std::string>;

    std::vector<Mark> marks()
    {
        std::vector<Mark> switches;
        for (const Diagram::Mark& mark : window->plots().charts().front()->diagram().marks) {
            if (mark.isSwitch)
                switches.emplace_back(mark.x, mark.text);
        }
        return switches;
    }
};

TEST_F(SwitchingTest, KeysKeepAgentsWallsAndPlotsAndMarkEachSwitch)
{
    open(R"(dt = 0.5
            wall = [{ shape = "circle", centre = [600, 400], radius = 60 }]
            event = [{ step = 2, set = { cohesion = 0.001 } }])");
    for (const auto& [key, behaviour] : {std::pair{Qt::Key_2, "directed"},
                                         {Qt::Key_3, "collective-memory"},
                                         {Qt::Key_4, "physarum"},
                                         {Qt::Key_1, "standard"}}) {
        hit(Qt::Key_Period);
        const auto before = positionsById();
        hit(key);
        EXPECT_EQ(state().scenario->behaviour, behaviour);
        EXPECT_EQ(positionsById(), before);
        EXPECT_EQ(state().scenario->walls.size(), 1);
    }
    EXPECT_EQ(curveOf("population").size(), 5);

    EXPECT_THAT(marks(), ElementsAre(Mark{0.5, "Directed"}, Mark{1, "Collective memory"},
                                     Mark{1.5, "Physarum"}, Mark{2, "Standard"}));
    EXPECT_EQ(notices(), "");

    open("event = [{ step = 1, set = { behavior = 'vicsek', noise = 0.75 } }]");
    playPast(3);
    EXPECT_THAT(marks(), ElementsAre(Mark{1, "Vicsek"}));
    EXPECT_EQ(running("parameters.vicsek.noise"), Value{0.75});
}

TEST_F(SwitchingTest, TheToolbarFitsAndDropsDownTheOtherBehaviours)
{
    open("");
    const auto* toolBar = window->findChild<QToolBar*>();
    QTest::mouseClick(toolBar->widgetForAction(&action("Physarum")), Qt::LeftButton);
    settle();
    EXPECT_EQ(state().scenario->behaviour, "physarum");

    auto* others = window->findChild<QToolButton*>("other behaviours");
    EXPECT_EQ(others->text(), "More");
    EXPECT_EQ(others->menu()->actions().size(), std::ssize(Catalogue::installed().schemas()) - 4);
    others->menu()->popup({});
    QTest::mouseClick(others->menu(), Qt::LeftButton, {},
                      others->menu()->actionGeometry(&action("Vicsek")).center());
    settle();
    EXPECT_EQ(state().scenario->behaviour, "vicsek");
    EXPECT_EQ(others->text(), "Vicsek");
    EXPECT_FALSE(action("Physarum").isChecked());
    EXPECT_LT(toolBar->sizeHint().width(), 1366);
}

TEST_F(SwitchingTest, ABehaviourThatCannotRunSaysWhyAndNothingIsLost)
{
    for (const auto& [size, reason] : {std::pair{"[500, 500, 500]", "does not run in 3D"},
                                       {"[1e6, 500]", "the limit is 16384"}}) {
        open(std::string("world.size = ") + size);
        const std::string before = hashOf(state());
        hit(Qt::Key_4);
        EXPECT_THAT(notices(), HasSubstr(reason));
        EXPECT_EQ(hashOf(state()), before);
        EXPECT_TRUE(action("Standard").isChecked());
        EXPECT_FALSE(window->isWindowModified());
        EXPECT_TRUE(marks().empty());
    }
}

TEST_F(SwitchingTest, ProvidesOneGoalThatAClickMovesAndOtherBehavioursDim)
{
    // The far side of the wall would be the better place, if the flock could get there.
    open(R"(world.edges = "reflect"
            group = [{ count = 20, region = { shape = "circle", centre = [100, 100], radius = 50 } }]
            wall = [{ shape = "line", points = [[600, 0], [600, 800]], thickness = 40 }])");
    clickAt({{400, 700, 0}});
    EXPECT_TRUE(setUpScenario().markers.empty());
    hit(Qt::Key_2);
    ASSERT_EQ(state().scenario->markers.size(), 1);
    const auto goal = [&] { return state().scenario->markers.front().position; };
    EXPECT_LT(goal().x(), 540);
    EXPECT_GT(goal().y(), 400);

    clickAt({{400, 700, 0}});
    EXPECT_LT(length(goal() - Vec3{400, 700, 0}), 2);
    clickAt({{600, 300, 0}});
    clickAt(state().position(0));
    EXPECT_LT(length(goal() - Vec3{400, 700, 0}), 2) << "neither a wall nor an agent is ground";
    EXPECT_EQ(setUpScenario().markers, state().scenario->markers);

    const QColor lure = toQColor(SceneStyle::dark().lure);
    EXPECT_EQ(colourAt(picture(), flat(goal())), lure);
    hit(Qt::Key_1);
    EXPECT_LT(colourAt(picture(), flat(goal())).red(), lure.red() / 2);
    hit(Qt::Key_2);
    EXPECT_EQ(setUpScenario().markers.size(), 1);

    clickAt({{900, 400, 0}});
    EXPECT_THAT(notices(), HasSubstr("reach")) << "the run's own warning";
}

TEST_F(SwitchingTest, PlotsOfABehavioursOwnMetricSurviveASwitchAResetAndASave)
{
    open("behaviour = 'physarum'\nplot = [{ x = 'deposit', y = 'trail_mass' }]");
    hit(Qt::Key_Period);
    hit(Qt::Key_1);
    hit(Qt::Key_Period);
    EXPECT_GT(curveOf("trail_mass").at(1).y(), 0);
    EXPECT_EQ(curveOf("trail_mass").size(), 2) << "No sample of the other behaviour";

    press(Qt::Key_R, Qt::ControlModifier);
    settle();
    EXPECT_EQ(state().step, 0);
    open(toToml(setUpScenario()));
    EXPECT_EQ(notices(), "");
    hit(Qt::Key_4);
    hit(Qt::Key_Period);
    EXPECT_GT(curveOf("trail_mass").back().y(), 0);
}

TEST_F(SwitchingTest, AnOptionalNumberIsSetAndUnsetAgain)
{
    const QString path = "parameters.directed.goal_direction";
    open("behaviour = 'directed'");
    EXPECT_EQ(control<QLineEdit>(path).text(), "");
    type(path, "0");
    hit(Qt::Key_Return);
    EXPECT_EQ(running(path), Value{0.0});

    type(path, "");
    press(Qt::Key_Delete);
    hit(Qt::Key_Return);
    EXPECT_EQ(running(path), Value{});

    type(path, "45");
    hit(Qt::Key_Return);
    QTest::mouseClick(window->findChild<QToolButton*>("reset " + path), Qt::LeftButton);
    settle();
    EXPECT_EQ(control<QLineEdit>(path).text(), "");
    EXPECT_FALSE(window->isWindowModified());

    hit(Qt::Key_1);
    hit(Qt::Key_2);
    EXPECT_TRUE(setUpScenario().markers.empty()) << "it was written without a goal";
}

TEST_F(SwitchingTest, APictureIsChosenRefusedAndCleared)
{
    const QString path = "parameters.physarum.picture";
    const auto choose = [&](const QString& file) {
        control<QPushButton>(path).click();
        auto* dialog = window->findChildren<QFileDialog*>().back();
        dialog->findChild<QAbstractItemView*>("listView")->clearSelection();
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(file);
        static_cast<QDialog*>(dialog)->accept();
        settle();
    };
    QImage black(4, 4, QImage::Format_RGB32);
    black.fill(Qt::black);
    ASSERT_TRUE(black.save(folder.filePath("a.png")));
    ASSERT_TRUE(QFile(folder.filePath("empty.png")).open(QIODevice::WriteOnly));

    open("behaviour = 'physarum'");
    choose(folder.filePath("a.png"));
    EXPECT_EQ(running(path), Value{folder.filePath("a.png").toStdString()});
    choose(folder.filePath("empty.png"));
    EXPECT_THAT(notices(), HasSubstr("empty.png"));
    EXPECT_EQ(control<QPushButton>(path).text(), "a.png");

    window->findChild<QToolButton*>("reset " + path)->click();
    settle();
    EXPECT_EQ(running(path), Value{});
    EXPECT_EQ(control<QPushButton>(path).text(), "Choose…");
}

TEST_F(SwitchingTest, BrokenPluginsAreNamedOnceAtTheStart)
{
    const std::filesystem::path plugins = folder.path().toStdString();
    std::ofstream(plugins / "hollow.so").close();
    create_symlink(plugins / "gone", plugins / "dangling.so");
    const Catalogue catalogue({plugins, installationFolder() / "lib/volery/plugins"},
                              InstructionSet::Baseline);
    window = std::make_unique<MainWindow>(catalogue);
    window->show();
    open("");
    EXPECT_THAT(notices(), HasSubstr("hollow.so did not load: it is empty"));
    EXPECT_THAT(notices(), HasSubstr("dangling.so did not load: it is not a file"));
    open("");
    EXPECT_THAT(notices(), testing::Not(HasSubstr("did not load")));
    window.reset();
}

} // namespace
} // namespace volery
