#include "dialogs_test.h"
#include "volery/engine/version.h"
#include "widgets/look/theme.h"
#include "widgets/plots/chart.h"
#include "widgets/plots/plot_log.h"
#include "widgets/plots/plot_strip.h"
#include "widgets/recording/job_board.h"
#include "widgets/viewport/viewport.h"

#include <QApplication>
#include <QComboBox>
#include <QMenu>
#include <QTest>
#include <QTextDocumentFragment>
#include <QToolTip>
#include <QTreeWidget>

#include <numeric>

namespace volery {
namespace {

using Form = Diagram::Form;
using PlotPoints = std::vector<Diagram::Point>;
using Table = std::vector<QStringList>;
using testing::ElementsAre;
using testing::HasSubstr;

/// What agents' own columns give, without the program's metrics.
double meanSpeedOf(const State& state, std::optional<int> group = {})
{
    double sum = 0;
    int count = 0;
    for (int row = 0; row < state.agents.count; ++row) {
        if (group.value_or(state.agents.group[row]) != state.agents.group[row])
            continue;
        sum += std::hypot(double(state.agents.velocity[row].x()),
                          double(state.agents.velocity[row].y()));
        ++count;
    }
    return sum / count;
}

/// By step, from a run without a window.
std::vector<double> speedsOf(const Scenario& scenario, std::int64_t last,
                             std::optional<int> group = {})
{
    Simulation simulation(scenario, Catalogue::installed(), 1);
    std::vector<double> speeds{meanSpeedOf(simulation.state(), group)};
    while (simulation.state().step < last && simulation.advance())
        speeds.push_back(meanSpeedOf(simulation.state(), group));
    return speeds;
}

class PlotsTest : public DialogsTest {
protected:
    static constexpr auto small = "view.speed = 0\ngroup = [{ name = 'all', count = 30 }]\n";

    Chart& chart(int index) { return *window->plots().charts().at(index); }
    Backfill& backfill() { return window->plots().log().backfill(); }

    void settlePlots()
    {
        QCoreApplication::processEvents();
        settle();
        ASSERT_TRUE(eventually([&] {
            return !backfill().progress() && window->plots().log().areDistributionsFresh();
        }));
        settle();
    }

    /// One at a time, so that each is sampled.
    void stepTo(std::int64_t last)
    {
        for (std::int64_t step = state().step; step < last; ++step)
            window->playback().step();
        settlePlots();
    }

    PlotPoints points(int plot, const std::string& metric, Form form = Form::Line,
                      std::optional<int> ghost = {})
    {
        for (const Diagram::Curve& curve : chart(plot).diagram().curves) {
            if (curve.metric == metric && curve.form == form && curve.ink.ghost == ghost)
                return curve.points;
        }
        return {};
    }

    static void expectSpeeds(const PlotPoints& curve, const std::vector<double>& speeds)
    {
        ASSERT_GE(curve.size(), 2);
        EXPECT_EQ(curve.front().x, 0);
        EXPECT_EQ(curve.back().x, speeds.size() - 1);
        for (const Diagram::Point& point : curve)
            ASSERT_NEAR(point.y, speeds.at(std::lround(point.x)), 1e-12) << "at " << point.x;
    }

    static void tick(QWidget& dialog, const QString& label)
    {
        auto& tree = *dialog.findChild<QTreeWidget*>();
        QTreeWidgetItem* item = tree.findItems(label, Qt::MatchRecursive).at(0);
        tree.scrollToItem(item);
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualItemRect(item).center());
    }

    void addPlot(const std::function<void(QWidget& dialog)>& fill)
    {
        whenDialogOpens([fill](QWidget& dialog) {
            fill(dialog);
            QTest::keyClick(&dialog, Qt::Key_Return);
            EXPECT_FALSE(dialog.isVisible()) << textIn(dialog);
            dialog.close();
        });
        press(Qt::Key_P, Qt::ControlModifier);
    }

    void chooseFromMenu(int plot, const QString& entry)
    {
        QContextMenuEvent click(QContextMenuEvent::Mouse, {40, 40},
                                chart(plot).mapToGlobal(QPoint(40, 40)));
        QApplication::sendEvent(&chart(plot).canvas(), &click);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        ASSERT_TRUE(menu);
        for (QAction* each : menu->actions()) {
            if (each->text().remove('&') == entry)
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(each).center());
        }
        settlePlots();
    }

    QPoint placeOf(int plot, double x)
    {
        const Range y = chart(plot).diagram().left.range;
        return chart(plot).pixelOf({x, (y.min + y.max) / 2}).toPoint();
    }

    std::string readoutAt(int plot, const QPoint& place)
    {
        QWidget& canvas = chart(plot).canvas();
        QMouseEvent move(QEvent::MouseMove, place, canvas.mapToGlobal(place), Qt::NoButton, {}, {});
        QApplication::sendEvent(&canvas, &move);
        return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText().toStdString();
    }

    void exportAs(const QString& name)
    {
        willChoose(folder.filePath(name));
        press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        ASSERT_TRUE(eventually([&] {
            return !window->findChild<JobBoard*>()->isBusy()
                && textIn(window->viewport()).find(name.toStdString()) != std::string::npos;
        }));
    }

    Table tableIn(const QString& name)
    {
        Table table;
        for (const QString& line :
             QString(bytesOf(folder.filePath(name))).split('\n', Qt::SkipEmptyParts))
            table.push_back(line.split(','));
        return table;
    }
};

TEST_F(PlotsTest, AMetricAddedMidRunGetsItsPastAndIsSaved)
{
    open(small);
    Scenario replay = setUpScenario();
    stepTo(20);
    modify("9");
    replay.events = {{20, SetValues{{{"parameters.standard.noise", {9.0}}}}}};
    playPast(150);
    addPlot([](QWidget& dialog) { tick(dialog, "Speed"); });
    settlePlots();
    expectSpeeds(points(3, "speed"), speedsOf(replay, state().step));
    EXPECT_EQ(parseScenario(toToml(setUpScenario()), "", window->document().schemas())
                  .scenario.plots.at(3),
              Plot{.y = {"speed"}});

    chooseFromMenu(3, "Move Left");
    chooseFromMenu(0, "Remove");
    EXPECT_THAT(setUpScenario().plots,
                ElementsAre(Plot{.y = {"cohesion", "spread"}}, Plot{.y = {"speed"}},
                            Plot{.y = {"population"}}));
    expectSpeeds(points(1, "speed"), speedsOf(replay, state().step));
}

TEST_F(PlotsTest, TheDialogStaysOpenOnWhatCannotBePlotted)
{
    open(small);
    addPlot([](QWidget& dialog) {
        const auto expectRefusal = [&](const char* reason) {
            QTest::keyClick(&dialog, Qt::Key_Return);
            EXPECT_THAT(textIn(dialog), HasSubstr(reason));
        };
        expectRefusal("Tick at least one metric");
        tick(dialog, "Milling");
        dialog.findChild<QComboBox*>("kind")->setCurrentText("Against a parameter");
        dialog.findChild<QComboBox*>("x")->setCurrentText("nosie");
        expectRefusal("nosie");
        dialog.findChild<QComboBox*>("x")->setCurrentText("Cohesion");
        QTest::keyClicks(dialog.findChild<QLineEdit*>("minimum"), "0,5");
        QTest::keyClicks(dialog.findChild<QLineEdit*>("maximum"), "0.2");
        expectRefusal("must be above the minimum, 0.5");
        dialog.findChild<QLineEdit*>("maximum")->clear();
    });
    EXPECT_EQ(setUpScenario().plots.at(3),
              (Plot{.x = "parameters.standard.cohesion", .y = {"milling"}, .minimum = 0.5}));
}

TEST_F(PlotsTest, CurvesFollowGroupsThatAreAddedRenamedAndRemoved)
{
    open(R"(group = [{ name = "a", count = 20 }, { name = "b", count = 10, colour = "#aa5500" }]
            plot = [{ y = "speed", by_group = true }, { y = ["b.population", "population"] }])");
    const std::vector<double> speeds = speedsOf(setUpScenario(), 12, 1);
    stepTo(12);
    Document& document = window->document();
    document.set("group.b.name", {"<b>&"});
    settlePlots();
    expectSpeeds(points(0, "<b>&.speed"), speeds);
    EXPECT_EQ(chart(0).diagram().legend.at(1).ink.colour, "#aa5500");
    EXPECT_THAT(readoutAt(1, placeOf(1, 5)), HasSubstr("<b>&: population 10 agents"));

    document.edit(
        InsertItems{{Group{.id = document.newId(ItemKind::Group), .name = "c", .count = 4}}});
    settlePlots();
    stepTo(13);
    EXPECT_TRUE(std::isnan(points(0, "c.speed").front().y));
    EXPECT_NEAR(points(0, "c.speed").back().y, meanSpeedOf(state(), 2), 1e-12);

    document.edit(RemoveItems{{{ItemKind::Group, 1}}});
    settlePlots();
    EXPECT_THAT(setUpScenario().plots.at(1).y, ElementsAre("population"));
    press(Qt::Key_Z, Qt::ControlModifier);
    settlePlots();
    press(Qt::Key_R, Qt::ControlModifier);
    settlePlots();
    EXPECT_EQ(points(1, "<b>&.population"), (PlotPoints{{0, 10}}));
}

TEST_F(PlotsTest, EveryChangeOfThePlotsIsUndoneAndRedoneWithoutMovingTheRun)
{
    open(small);
    stepTo(8);
    window->playback().seek(4);
    settlePlots();
    const auto shown = [this] {
        std::string pinned;
        for (const PlottedRun& run : window->plots().log().pinned())
            pinned += run.name;
        return std::tuple(setUpScenario().plots, window->plots().charts().size(), pinned);
    };
    const std::vector<std::function<void()>> changes{
        [this] { chooseFromMenu(1, "Remove"); },
        [this] { chooseFromMenu(0, "Move Right"); },
        [this] { addPlot([](QWidget& dialog) { tick(dialog, "Speed"); }); },
        [this] { press(Qt::Key_L, Qt::ControlModifier); },
        [this] { action("Unpin").trigger(); },
        [this] { action("Default Plots").trigger(); }};
    std::vector stages{shown()};
    for (const auto& change : changes) {
        change();
        settlePlots();
        ASSERT_NE(shown(), stages.back());
        stages.push_back(shown());
    }
    for (std::size_t stage = changes.size(); stage-- > 0;) {
        press(Qt::Key_Z, Qt::ControlModifier);
        settlePlots();
        EXPECT_EQ(shown(), stages[stage]) << stage;
    }
    EXPECT_FALSE(window->isWindowModified());
    for (std::size_t stage = 1; stage <= changes.size(); ++stage) {
        press(Qt::Key_Y, Qt::ControlModifier);
        settlePlots();
        EXPECT_EQ(shown(), stages[stage]) << stage;
    }
    EXPECT_EQ(state().step, 4);
    EXPECT_EQ(window->playback().extent().end, (Moment{8, 0}));
}

TEST_F(PlotsTest, UndoBringsBackACurveThatLeftBeforeAPlotWasRemoved)
{
    open(R"(group = [{ name = "a", count = 20 }, { name = "b", count = 10 }]
            plot = [{ y = "a.speed" }, { y = ["b.population", "population"] }])");
    const std::vector<Plot> plots = setUpScenario().plots;
    window->document().edit(RemoveItems{{{ItemKind::Group, 1}}});
    settlePlots();
    chooseFromMenu(0, "Remove");
    window->document().set("group.a.name", {"c"});
    for (int step = 0; step < 3; ++step)
        press(Qt::Key_Z, Qt::ControlModifier);
    settlePlots();
    EXPECT_EQ(setUpScenario().plots, plots);
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(PlotsTest, TheTimeAxisIsSharedAndZoomsPansAndReadsOutTrueSamples)
{
    open(std::string(small) + R"(dt = 0.5
         event = [{ step = 700, set = { "walls.enabled" = false } }]
         plot = [{ x = "step", y = "speed" }, { y = "spread" }])");
    const std::vector<double> speeds = speedsOf(setUpScenario(), 3000);
    stepTo(3000);
    EXPECT_LT(points(0, "speed").size(), 2000);
    const PlotPoints whole = points(0, "speed");
    EXPECT_NEAR(std::ranges::min(whole, {}, &Diagram::Point::y).y, std::ranges::min(speeds), 1e-12);

    for (int turn = 0; turn < 14; ++turn)
        turnWheel(chart(0).canvas(), placeOf(0, 700), 1);
    const Range steps = chart(0).diagram().x.range;
    EXPECT_NEAR(steps.max - steps.min, 3060 * std::pow(0.75, 14), 1);
    EXPECT_NEAR(chart(1).diagram().x.range.min, steps.min / 2, 1e-6);
    const PlotPoints close = points(0, "speed");
    for (std::size_t index = 0; index < close.size(); ++index) {
        ASSERT_EQ(close[index].x, std::floor(steps.min) + double(index));
        EXPECT_NEAR(close[index].y, speeds.at(std::lround(close[index].x)), 1e-12);
    }
    EXPECT_THAT(
        readoutAt(0, placeOf(0, 700)),
        testing::AllOf(
            HasSubstr("Step 700, time 350"), HasSubstr("Walls off"),
            HasSubstr(QString("Speed %1 length/time").arg(speeds[700], 0, 'g', 6).toStdString())));

    drag(chart(1).canvas(), Qt::LeftButton, placeOf(1, 360), placeOf(1, 350));
    EXPECT_NEAR(chart(0).diagram().x.range.min, steps.min + 20, 0.5);
    QTest::mouseDClick(&chart(0).canvas(), Qt::LeftButton, {}, placeOf(0, 730));
    settle();
    EXPECT_EQ(points(0, "speed"), whole);
    EXPECT_EQ(state().step, 3000);
}

TEST_F(PlotsTest, AClickGoesBackAndTheFutureStaysUntilItIsCutOff)
{
    open(std::string(small) + "plot = [{ y = 'speed' }]");
    Scenario replay = setUpScenario();
    stepTo(200);
    QTest::mouseClick(&chart(0).canvas(), Qt::LeftButton, {}, placeOf(0, 80));
    ASSERT_TRUE(eventually([&] { return state().step == 80; }));
    stepTo(90);
    EXPECT_EQ(chart(0).diagram().present, 90);
    EXPECT_NEAR(chart(0).diagram().legend.at(0).value, meanSpeedOf(state()), 1e-12);
    expectSpeeds(points(0, "speed"), speedsOf(replay, 200));

    modify("30");
    stepTo(120);
    replay.events = {{90, SetValues{{{"parameters.standard.noise", {30.0}}}}}};
    EXPECT_EQ(chart(0).diagram().present, std::nullopt);
    expectSpeeds(points(0, "speed"), speedsOf(replay, 120));
    EXPECT_THAT(chart(0).diagram().marks, ElementsAre(Diagram::Mark{90, 90, "Change noise"}));
}

TEST_F(PlotsTest, UndoAndRedoOfBranchesBringBackTheCurvesOfEachFuture)
{
    open(std::string(small) + "plot = [{ y = 'speed' }]");
    const auto expectAfter = [this](Qt::Key key, int present, const PlotPoints& curve) {
        press(key, Qt::ControlModifier);
        settlePlots();
        EXPECT_EQ(chart(0).diagram().present, present);
        EXPECT_EQ(points(0, "speed"), curve);
    };
    const auto branchAt = [this](int step, const char* noise, int last) {
        window->playback().seek(step);
        settlePlots();
        modify(noise);
        stepTo(last);
        return points(0, "speed");
    };
    stepTo(60);
    const PlotPoints first = points(0, "speed");
    expectSpeeds(first, speedsOf(setUpScenario(), 60));
    const PlotPoints second = branchAt(20, "30", 23);
    const PlotPoints third = branchAt(10, "9", 70);
    ASSERT_NE(second.at(23), first.at(23));
    for (int round = 0; round < 2; ++round) {
        expectAfter(Qt::Key_Z, 10, second);
        expectAfter(Qt::Key_Z, 20, first);
        expectAfter(Qt::Key_Y, 20, second);
        expectAfter(Qt::Key_Y, 10, third);
    }
}

TEST_F(PlotsTest, AFutureThatComesBackIsMeasuredForTheCurvesThatItsBranchLacked)
{
    open(R"(group = [{ name = "a", count = 20 }, { name = "b", count = 10 }]
            plot = [{ y = "speed", by_group = true }, { y = "b.speed" }])");
    const std::vector<double> speeds = speedsOf(setUpScenario(), 40, 1);
    stepTo(40);
    for (const Edit& edit :
         {Edit(SetValues{{{"group.b.name", {"c"}}}}), Edit(RemoveItems{{{ItemKind::Group, 1}}})}) {
        window->playback().seek(15);
        settlePlots();
        window->document().edit(edit);
        stepTo(18);
        press(Qt::Key_Z, Qt::ControlModifier);
        settlePlots();
        expectSpeeds(points(0, "b.speed"), speeds);
        expectSpeeds(points(1, "b.speed"), speeds);
    }
    EXPECT_THAT(notices(), testing::Not(HasSubstr("cannot be measured")));
}

TEST_F(PlotsTest, AParameterSetByHandDrawsBothBranchesAndExportsTheirMeans)
{
    open(std::string(small) + "plot = [{ x = 'noise', y = 'speed', settle = 0.5 }]");
    Scenario replay = setUpScenario();
    for (const double noise : {10.0, 20.0, 10.0}) {
        stepTo(state().step + 20);
        replay.events.push_back(
            {state().step, SetValues{{{"parameters.standard.noise", {noise}}}}});
        modify(QString::number(noise));
    }
    stepTo(80);
    const std::vector<double> speeds = speedsOf(replay, 80);
    const auto meanOf = [&](int first, int last) {
        return std::accumulate(&speeds[first], &speeds[last] + 1, 0.0) / (last + 1 - first);
    };
    const PlotPoints rising = points(0, "speed", Form::Rising);
    const PlotPoints falling = points(0, "speed", Form::Falling);
    ASSERT_EQ(rising.size(), 3);
    EXPECT_NEAR(rising[0].y, meanOf(10, 20), 1e-12);
    EXPECT_NEAR(rising[1].y, meanOf(31, 40), 1e-12);
    EXPECT_THAT(
        falling,
        ElementsAre(testing::FieldsAre(10, testing::DoubleNear(meanOf(71, 80), 1e-12)), rising[2]));
    EXPECT_THAT(readoutAt(0, chart(0).pixelOf(rising[2]).toPoint()),
                HasSubstr("Rising, mean of 10 samples"));

    exportAs("loop.csv");
    const Table table = tableIn("loop.csv");
    ASSERT_EQ(table.size(), 5);
    EXPECT_EQ(table[4].mid(0, 6).join(','), "parameters.standard.noise,speed,falling,10,10,10");
    EXPECT_NEAR(table[4][6].toDouble(), meanOf(71, 80), 1e-12);
}

TEST_F(PlotsTest, AHistogramCountsThePresentNearestNeighbours)
{
    open("world.edges = 'reflect'");
    addPlot([](QWidget& dialog) {
        dialog.findChild<QComboBox*>("kind")->setCurrentText("Histogram");
        dialog.findChild<QComboBox*>("histogram")->setCurrentText("Nearest neighbour");
    });
    stepTo(30);
    std::vector<double> distances(400, 1e9);
    for (int row = 0; row < 400; ++row) {
        for (int other = 0; other < 400; ++other) {
            if (other != row)
                distances[row] = std::min(distances[row],
                                          length(state().position(row) - state().position(other)));
        }
    }
    const PlotPoints bars = points(3, "nearest_neighbour", Form::Bars);
    ASSERT_GT(bars.size(), 20);
    for (std::size_t bin = 0; bin + 1 < bars.size(); ++bin) {
        const auto isInBin
            = [&](double each) { return each >= bars[bin].x && each < bars[bin + 1].x; };
        EXPECT_DOUBLE_EQ(bars[bin].y, double(std::ranges::count_if(distances, isInBin)) / 4)
            << bars[bin].x;
    }

    exportAs("all.csv");
    const Table bins = tableIn("all-bins.csv");
    EXPECT_EQ(bins.at(0).join(','), "metric,step,from,to,agents,share");
    int agents = 0;
    for (const QStringList& row : bins)
        agents += row[4].toInt();
    EXPECT_EQ(agents, 400);
}

TEST_F(PlotsTest, APinnedRunOutlastsResetsAndScenariosAndIsExportedByName)
{
    open(std::string(small) + "seed = 5\nplot = [{ y = 'speed' }]");
    const std::vector<double> first = speedsOf(setUpScenario(), 40);
    stepTo(40);
    press(Qt::Key_L, Qt::ControlModifier);
    press(Qt::Key_R, Qt::ControlModifier);
    open(std::string(small) + "seed = 77\ntitle = 'Second'\nplot = [{ y = 'speed' }]");
    stepTo(25);
    expectSpeeds(points(0, "speed", Form::Line, 0), first);
    whenDialogOpens([](QWidget& dialog) {
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), "=wide door");
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    action("Rename…").trigger();
    settle();
    EXPECT_THAT(chart(0).accessibleDescription().toStdString(), HasSubstr("=wide door"));

    exportAs("both.csv");
    const Table table = tableIn("both.csv");
    ASSERT_EQ(table.size(), 1 + 26 + 41);
    EXPECT_EQ(table[0].join(','), "step,time,speed,run");
    EXPECT_EQ(table.back()[3], "\"'=wide door\"");
    Runner replay(read(folder.filePath("both.csv.run.toml")), Catalogue::installed(), {"speed"});
    for (int step = 0; step <= 25; ++step, replay.advance())
        EXPECT_EQ(table[1 + step][2].toDouble(), replay.sample().readings[0]) << step;

    action("Unpin").trigger();
    settle();
    EXPECT_TRUE(points(0, "speed", Form::Line, 0).empty());
}

TEST_F(PlotsTest, AFigureDoesNotOverwriteThePictureBehindTheWorld)
{
    QImage(8, 8, QImage::Format_RGB32).save(folder.filePath("plan.png"));
    open(small);
    openByDialog(write("mine.toml", std::string(small) + "background.picture = 'plan.png'"));
    const QByteArray background = bytesOf(folder.filePath("plan.png"));
    QObject::connect(qApp, &QApplication::focusChanged, window.get(), [](QWidget*, QWidget* now) {
        if (auto* question = now ? qobject_cast<QMessageBox*>(now->window()) : nullptr)
            question->button(QMessageBox::Yes)->animateClick();
    });
    exportAs("plan.png");
    EXPECT_THAT(notices(), HasSubstr("would overwrite the input"));
    EXPECT_EQ(bytesOf(folder.filePath("plan.png")), background);
}

TEST_F(PlotsTest, FiguresAreWhiteAndTraceableAndAFailureLeavesNoFile)
{
    open(std::string(small) + "seed = 77\ntitle = 'Mine'");
    stepTo(50);
    exportAs("figure.png");
    const QImage image(folder.filePath("figure.png"));
    EXPECT_GT(pixelsOf(image, image.rect(), Qt::white), 0.8 * image.width() * image.height());
    EXPECT_GT(pixelsOf(image, image.rect(), Theme::light().curves[0]), image.width());
    EXPECT_THAT(image.text("Title").toStdString(),
                testing::AllOf(HasSubstr("Mine"), HasSubstr("77"), HasSubstr(programVersion())));
    EXPECT_EQ(parseScenario(image.text("Scenario").toStdString(), "", window->document().schemas())
                  .scenario.steps,
              50);

    exportAs("figure.pdf");
    const QByteArray pdf = bytesOf(folder.filePath("figure.pdf"));
    EXPECT_TRUE(pdf.startsWith("%PDF") && pdf.trimmed().endsWith("%%EOF"));
    EXPECT_TRUE(pdf.contains("scenario.toml") && pdf.contains("/FontFile2"));
    EXPECT_FALSE(pdf.contains("/Subtype /Image"));

    exportAs("figure.xls");
    EXPECT_THAT(notices(), HasSubstr("must end in .pdf, .png or .csv"));
    QDir(folder.path()).mkdir("table.csv.run.toml");
    willChoose(folder.filePath("table.csv"));
    QObject::connect(qApp, &QApplication::focusChanged, window.get(), [](QWidget*, QWidget* now) {
        if (auto* question = now ? qobject_cast<QMessageBox*>(now->window()) : nullptr)
            question->button(QMessageBox::Ok)->animateClick();
    });
    press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_TRUE(
        eventually([&] { return notices().find("table.csv.run.toml") != std::string::npos; }));
    EXPECT_EQ(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden),
              QStringList({"figure.pdf", "figure.png"}));
}

TEST_F(PlotsTest, ARunOpenedFromACheckpointGetsItsPastUnlessThatLeadsElsewhere)
{
    open(std::string(small) + "plot = [{ y = 'speed' }]");
    Runner runner(setUpScenario(), Catalogue::installed(), {});
    while (runner.state().step < 300)
        runner.advance();
    window->document().open(runner.checkpoint(), {});
    settlePlots();
    expectSpeeds(points(0, "speed"), speedsOf(runner.setUp(), 300));

    Checkpoint other = runner.checkpoint();
    other.state.agents.position.set(0, {1, 1, 0});
    window->document().open(other, {});
    settlePlots();
    EXPECT_EQ(points(0, "speed").size(), 1);
    EXPECT_THAT(notices(), HasSubstr("does not lead to its checkpoint"));
}

TEST_F(PlotsTest, ALongWayToACheckpointIsMeasuredOnRequestAndCanBeCancelled)
{
    open(small);
    Checkpoint far = Runner(setUpScenario(), Catalogue::installed(), {}).checkpoint();
    far.state.time = double(far.state.step = 1'000'000'000);
    window->document().open(far, {});
    settlePlots();
    EXPECT_THAT(textIn(window->plots()), HasSubstr("have not been measured"));

    action("Measure Earlier Steps").trigger();
    ASSERT_TRUE(eventually([&] { return backfill().progress() > 0.0; }));
    press(Qt::Key_Period);
    settle();
    EXPECT_EQ(state().step, 1'000'000'001);
    for (QAbstractButton* button : window->plots().findChildren<QAbstractButton*>()) {
        if (button->text() == "Cancel")
            QTest::mouseClick(button, Qt::LeftButton);
    }
    EXPECT_EQ(backfill().progress(), std::nullopt);
    EXPECT_EQ(points(0, "polarisation").size(), 2);
}

} // namespace
} // namespace volery
