#include "plots_test.h"

#include "widgets/controls/theme.h"

#include <QComboBox>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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

TEST_F(PlotsTest, ThePlotsOfAPausedRunFollowTheTheme)
{
    open(small);
    stepTo(5);
    for (const auto& [name, theme] :
         {std::pair{"Light", &Theme::light()}, std::pair{"Dark", &Theme::dark()}}) {
        action(name).trigger();
        const QColor field = theme->field;
        EXPECT_TRUE(eventually([&] { return chart(0).canvas().look().ground == field; })) << name;
    }
}

} // namespace
} // namespace volery
