#include "forms_test.h"
#include "volery/plots/plot_plan.h"
#include "volery/scenario/paths.h"
#include "widgets/panels/rampable.h"
#include "widgets/plots/plot_log.h"
#include "widgets/plots/plot_strip.h"
#include "widgets/ramps/ramp_edits.h"
#include "widgets/ramps/ramp_plan.h"

#include <QDockWidget>
#include <QMenu>
#include <QTableWidget>
#include <QToolButton>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Point = Ramp::Point;

constexpr auto noise = "parameters.standard.noise";
constexpr auto dozenAgents = "[[group]]\ncount = 12\n";

class RampsTest : public FormsTest {
protected:
    QToolButton& rampButton(const QString& path)
    {
        return *window->findChild<QToolButton*>("ramp " + path);
    }

    QDialog& editor() { return *window->findChild<QDialog*>("ramp editor"); }

    QDialog& edit(const QString& path)
    {
        QTest::mouseClick(&rampButton(path), Qt::LeftButton);
        return editor();
    }

    /// From 1 to 3 and back in five stays of ten steps, with the run left paused.
    void addStaircase()
    {
        edit(noise);
        fill(editor(), "From", "1");
        fill(editor(), "To", "3");
        fill(editor(), "Levels", "3");
        fill(editor(), "Steps at each", "10");
        click(editor(), "Run at full speed until it ends");
        click(editor(), "Start");
        settle();
    }

    double valueAtStep(std::int64_t step, const std::string& path = noise)
    {
        window->playback().seek(step);
        settle();
        return numberAt(*state().scenario, window->document().schemas(), path).value();
    }

    const std::vector<Ramp>& ramps() { return setUpScenario().ramps; }

    void stepOn(int steps)
    {
        for (int step = 0; step < steps; ++step)
            window->playback().step();
        settle();
    }

    /// Of the loop of polarisation against the noise.
    std::vector<std::pair<double, std::int64_t>> levelsOn(Slope slope)
    {
        Plotter plotter(PlotDesign({.x = noise, .y = {"polarisation"}, .settle = 0},
                                   setUpScenario(), window->document().schemas()));
        std::vector<std::pair<double, std::int64_t>> levels;
        for (const LevelMeans::Level& level :
             plotter.levelsOf(window->plots().log().run(), "polarisation")->levels(slope))
            levels.emplace_back(level.value, level.samples);
        return levels;
    }
};

TEST_F(RampsTest, ALoopHasNothingFromBeforeItsRampOrFromAnotherBehaviour)
{
    open(std::string("behaviour = 'vicsek'\nparameters.standard.noise = 1.5\nplot = [{ x = '")
         + noise + "', y = 'polarisation' }]\n" + dozenAgents);
    stepOn(20);
    press(Qt::Key_1);
    settle();
    stepOn(7);
    EXPECT_THAT(levelsOn(Slope::Rising), ElementsAre(std::pair(1.5, 7)));

    addStaircase();
    stepOn(49);
    EXPECT_THAT(levelsOn(Slope::Rising),
                ElementsAre(std::pair(1, 9), std::pair(2, 10), std::pair(3, 10)));
    EXPECT_THAT(levelsOn(Slope::Falling), ElementsAre(std::pair(1, 10), std::pair(2, 10)));
}

TEST_F(RampsTest, GoesThereAndBackFromNowAndPlotsAgainstTheNumber)
{
    open(dozenAgents);
    valueAtStep(7);
    EXPECT_FALSE(rampButton(noise).isChecked());
    addStaircase();

    ASSERT_EQ(ramps().size(), 1U);
    EXPECT_THAT(ramps()[0].points,
                ElementsAre(Point{7, 1}, Point{17, 2}, Point{27, 3}, Point{37, 2}, Point{47, 1}));
    EXPECT_TRUE(rampButton(noise).isChecked());
    EXPECT_EQ(valueAtStep(26), 2);
    EXPECT_EQ(valueAtStep(27), 3);
    EXPECT_EQ(valueAtStep(60), 1);
    ASSERT_EQ(setUpScenario().plots.size(), 4U);
    EXPECT_EQ(setUpScenario().plots.back(), (Plot{.x = noise, .y = {"polarisation"}}));
}

TEST_F(RampsTest, AKeyAClickAndEnterShowTheHysteresisOfTheDefaultFlock)
{
    const std::string radius = "parameters.collective-memory.orientation_radius";
    open("");
    press(Qt::Key_3);
    settle();
    QTest::keyClick(&edit(radius.c_str()), Qt::Key_Return);
    ASSERT_EQ(ramps().size(), 1U);
    const std::vector<Point> points = ramps()[0].points;
    const std::int64_t turn = points[points.size() / 2].step;

    std::array<double, 2> polarisation{-1, -1}; // At the end of the stay at 100: up, then down.
    const QObject listener;
    QObject::connect(&window->playback(), &Playback::sampled, &listener, [&](const Sample& sample) {
        const PlotPlan& plan = window->playback().plotPlan();
        if (plan.plots().size() == 4 && plan.reading(sample, radius) == 100)
            polarisation[sample.step > turn] = plan.reading(sample, "polarisation").value();
    });
    for (const Point& point : points)
        ASSERT_TRUE(eventually([&] { return state().step >= point.step; }));
    EXPECT_NEAR(polarisation[0], 0.1, 0.1);
    EXPECT_GT(polarisation[1], 0.7);
}

TEST_F(RampsTest, AddingChangingAndRemovingAreOneUndoStepEach)
{
    open(dozenAgents);
    addStaircase();
    const std::vector<Ramp> first = ramps();

    EXPECT_EQ(part<QLineEdit>(edit(noise), "Levels").text(), "3");
    choose(editor(), "Shape", "One way");
    choose(editor(), "Change", "Steadily");
    click(editor(), "Apply");
    settle();
    const std::vector<Ramp> second = ramps();
    EXPECT_THAT(second.at(0).points, ElementsAre(Point{0, 1}, Point{30, 3}));
    EXPECT_EQ(valueAtStep(15), 2);

    click(edit(noise), "Remove");
    settle();
    EXPECT_THAT(ramps(), IsEmpty());
    EXPECT_FALSE(rampButton(noise).isChecked());
    EXPECT_EQ(valueAtStep(25), 2);

    for (const std::vector<Ramp>& expected : {second, first, {}}) {
        press(Qt::Key_Z, Qt::ControlModifier);
        settle();
        EXPECT_EQ(ramps(), expected);
        EXPECT_EQ(state().scenario->ramps, expected);
    }
    EXPECT_EQ(window->document().session().history().toUndo(), nullptr);
    const Schemas& schemas = window->document().schemas();
    EXPECT_EQ(numberAt(*state().scenario, schemas, noise), numberAt(Scenario(), schemas, noise));
}

TEST_F(RampsTest, RunsAtFullSpeedUntilTheRampEnds)
{
    open(std::string(dozenAgents) + "[view]\nspeed = 1\n");
    fill(edit(noise), "Levels", "3");
    fill(editor(), "Steps at each", "100");
    EXPECT_THAT(verdictOf(editor()), HasSubstr("500 steps: 8 min 20 s at 1 steps/s"));
    click(editor(), "Start");
    EXPECT_TRUE(window->playback().isSprinting());
    EXPECT_EQ(window->document().view().speed, 1) << "which is what would be saved";
    ASSERT_TRUE(eventually([this] { return state().step >= 500; }));
    EXPECT_FALSE(window->playback().isSprinting());
}

TEST_F(RampsTest, RemovingARampEndsItsFullSpeedThoughAnotherRemains)
{
    open("ramp = [{ parameter = 'cohesion', points = [[0, 0], [100, 0.01]] }]\n"
         + std::string(dozenAgents));
    fill(edit(noise), "Steps at each", "100000000");
    click(editor(), "Start");
    EXPECT_TRUE(window->playback().isSprinting());
    click(edit(noise), "Remove");
    EXPECT_TRUE(eventually([this] { return !window->playback().isSprinting(); }));
}

TEST_F(RampsTest, BadValuesAreRefusedWithTheirReason)
{
    open(dozenAgents);
    edit("parameters.standard.min_speed");
    const std::array<std::array<const char*, 4>, 6> cases{{
        {"Levels", "1", "Levels must be at least 2, not 1.", "3"},
        {"Levels", "2.5", "a whole number", "3"},
        {"Steps at each", "0", "at least 1", "10"},
        {"From", "many", "From needs a number, not \"many\".", "0"},
        {"From", "-1", "min_speed", "0"},
        {"To", "900", "max_speed", "1"},
    }};
    for (const auto& [field, bad, reason, good] : cases) {
        fill(editor(), field, bad);
        EXPECT_THAT(verdictOf(editor()), HasSubstr(reason));
        click(editor(), "Start");
        EXPECT_THAT(ramps(), IsEmpty());
        fill(editor(), field, good);
    }
    click(editor(), "Start");
    EXPECT_EQ(ramps().size(), 1U);
}

TEST_F(RampsTest, OwnPointsAreTypedAddedAndDeleted)
{
    open(std::string(dozenAgents)
         + "[[ramp]]\nparameter = 'noise'\npoints = [[5, 0], [15, 4], [45, 1]]");
    press(Qt::Key_M, Qt::ControlModifier);
    choose(editor(), "Number", "Noise");
    auto& table = part<QTableWidget>(editor(), "Points");
    const auto retype = [&](int row, int column, const QString& text) {
        table.setCurrentCell(row, column);
        QTest::keyClick(&table, Qt::Key_F2);
        auto* field = qobject_cast<QLineEdit*>(table.indexWidget(table.currentIndex()));
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
        QCoreApplication::processEvents();
    };
    retype(1, 0, "40");
    EXPECT_THAT(verdictOf(editor()), HasSubstr("a point at step 40 already"));
    retype(1, 0, "60");
    retype(1, 1, "2,5");
    click(editor(), "Add point");
    table.setCurrentCell(0, 0);
    click(editor(), "Delete point");
    click(editor(), "Apply");
    settle();
    EXPECT_THAT(ramps().at(0).points, ElementsAre(Point{45, 2.5}, Point{55, 3.25}, Point{65, 4}));
}

TEST_F(RampsTest, MovesAWallAlongOneAxisAndListsIt)
{
    open(std::string(dozenAgents)
         + "[[wall]]\nname = 'a&b'\nshape = 'circle'\ncentre = [100, 100]\nradius = 9");
    window->findChild<QDockWidget*>("scene")->raise();
    window->document().selection().set({{ItemKind::Wall, 0}});
    ASSERT_TRUE(eventually([this] { return window->findChild<QWidget*>("ramp wall.0.centre"); }));
    QTest::mouseClick(&rampButton("wall.0.centre"), Qt::LeftButton);
    auto* axes = rampButton("wall.0.centre").findChild<QMenu*>();
    QTest::mouseClick(axes, Qt::LeftButton, {}, axes->actionGeometry(axes->actions()[1]).center());
    fill(editor(), "To", "300");
    fill(editor(), "Steps each way", "20");
    click(editor(), "Start");
    settle();
    EXPECT_EQ(valueAtStep(30, "wall.0.centre.y"), 200);
    EXPECT_THAT(setUpScenario().plots, IsEmpty());

    emit action("Ramps in Force").menu()->aboutToShow();
    EXPECT_EQ(action("Ramps in Force").menu()->actions()[0]->text(),
              "a&&b: Centre y, between 100 and 300…");
    action("Remove All").trigger();
    settle();
    EXPECT_THAT(ramps(), IsEmpty());
}

TEST_F(RampsTest, RemovesARampThatAnEventInserted)
{
    open(std::string(dozenAgents)
         + "[[event]]\nstep = 2\ninsert.ramp = { parameter = 'noise', points = [[0, 5]] }");
    valueAtStep(4);
    choose(edit(noise), "Shape", "One way");
    fill(editor(), "To", "9");
    EXPECT_THAT(verdictOf(editor()), HasSubstr("events ramps this number too"));
    click(editor(), "Remove");
    settle();
    EXPECT_THAT(state().scenario->ramps, IsEmpty());
}

TEST_F(RampsTest, EverySuggestionIsAllowedAndIsRecognisedAgain)
{
    const Document& document = window->document();
    for (const BehaviourSchema& behaviour : document.schemas()) {
        open("behaviour = '" + behaviour.name + "'\n" + dozenAgents);
        for (const Rampable& number : rampablesIn(document.inForce(), document.schemas())) {
            SCOPED_TRACE(number.path);
            const double value = numberAt(document.inForce(), document.schemas(), number.path)
                                     .value_or(number.schema.initial);
            const RampPlan plan = RampPlan::suggested(number.schema, value, 100);
            const Ramp ramp{.path = number.path, .points = plan.points(3), .between = plan.between};
            EXPECT_LT(plan.from, plan.to);
            EXPECT_EQ(faultOfRamp(document, ramp).toStdString(), "");
            EXPECT_EQ(RampPlan::of(ramp).course, RampPlan::Course::ThereAndBack);
        }
    }
}

TEST(RampPlan, LevelsAreTheDecimalsThatOneWouldType)
{
    const RampPlan plan{.course = RampPlan::Course::OneWay, .from = -0.3, .to = 0.4, .levels = 8};
    std::vector<double> values;
    for (const Point& point : plan.points(0))
        values.push_back(point.value);
    EXPECT_THAT(values, ElementsAre(-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4));
    EXPECT_EQ(plan.length(), 8000);
}

} // namespace
} // namespace volery
