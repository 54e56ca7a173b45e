#include "recording_test.h"
#include "volery/base/progress.h"
#include "widgets/controls/theme.h"
#include "widgets/film/gui_thread.h"
#include "widgets/film/plot_band.h"

#include <QThread>

#include <future>

namespace volery {
namespace {

using namespace std::chrono_literals;

TEST(PlotBand, PaintsEveryKindOfPlotOnAnyThreadAndForgetsWhatWasGoneBackOver)
{
    const Schemas& schemas = Catalogue::installed().schemas();
    const Scenario scenario = parseScenario(R"(
        ramp = [{ parameter = "noise", points = [[0, 0], [40, 20], [80, 0]] }]
        plot = [{ y = "polarisation" }, { x = "noise", y = "speed" }, { x = "speed", y = "spread" },
                { histogram = "speed" }])",
                                            "", schemas)
                                  .scenario;
    Simulation simulation(scenario, Catalogue::installed());
    std::vector<Snapshot> states{simulation.snapshot()};
    while (states.size() <= 80 && simulation.advance())
        states.push_back(simulation.snapshot());

    const auto filmed = [&](std::size_t furthest, std::size_t last) {
        PlotBand band(scenario, schemas, {{2560, 360}, 2, QFont(), &Theme::dark()});
        for (std::size_t step = 0; step <= furthest; ++step)
            band.add(*states[step]);
        band.add(*states[last]);
        return band.picture();
    };
    std::future<QImage> elsewhere = std::async(std::launch::async, filmed, 80, 80);
    ASSERT_TRUE(eventually([&] { return elsewhere.wait_for(0s) == std::future_status::ready; }));
    const QImage whole = elsewhere.get();
    EXPECT_EQ(filmed(80, 80), whole);
    for (int plot = 0; plot < 4; ++plot)
        EXPECT_GT(pixelsOf(whole, {640 * plot + 60, 120, 560, 200}, Theme::dark().curves[0]), 100)
            << plot;
    EXPECT_GT(pixelsOf(whole, {700, 120, 560, 200}, Theme::dark().curves[1]), 100);
    EXPECT_EQ(filmed(80, 30), filmed(30, 30));
    EXPECT_NE(filmed(30, 30), whole);
}

TEST(PlotBand, MarksASwitchAtItsStepAndNotAtTheFrameBefore)
{
    const Schemas& schemas = Catalogue::installed().schemas();
    // The population is the same whenever the switch comes, so only the mark can differ.
    const auto filmed = [&](int switchStep) {
        const std::string toml = "plot = [{ y = 'population' }]\n"
                                 "event = [{ set.behaviour = 'vicsek', step = "
                               + std::to_string(switchStep) + " }]";
        const Scenario scenario = parseScenario(toml, "", schemas).scenario;
        Simulation simulation(scenario, Catalogue::installed());
        PlotBand band(scenario, schemas, {{640, 180}, 1, QFont(), &Theme::dark()});
        for (int step = 0; step <= 40; ++step, simulation.advance()) {
            band.observe(simulation.state());
            if (step % 20 == 0)
                band.add(simulation.state());
        }
        return band.picture();
    };
    EXPECT_EQ(filmed(25), filmed(25));
    EXPECT_NE(filmed(25), filmed(35));
}

TEST(GuiThread, DoesWorkAndPassesOnItsFailureButDropsWorkThatWasStopped)
{
    std::future<void> failing = std::async(std::launch::async, [] {
        runOnGuiThread([] {
            EXPECT_EQ(QThread::currentThread(), qApp->thread());
            throw std::bad_alloc();
        });
    });
    ASSERT_TRUE(eventually([&] { return failing.wait_for(0s) == std::future_status::ready; }));
    EXPECT_THROW(failing.get(), std::bad_alloc);

    bool wasDone = false;
    std::future<void> stopped = std::async(std::launch::async, [&] {
        std::stop_source stop;
        int reports = 0;
        // The first report comes before the work is posted, and the second while it waits.
        const ProgressObserver observer(stop.get_token(), [&](std::string_view, double) {
            if (++reports == 2)
                stop.request_stop();
        });
        runOnGuiThread([&] { wasDone = true; });
    });
    EXPECT_THROW(stopped.get(), WorkInterrupted);
    QCoreApplication::processEvents();
    EXPECT_FALSE(wasDone);
}

TEST_F(RecordingTest, ARecordingWithPlotsIsFinishedEvenIfTheWindowGoesWhileAFrameWaitsForIt)
{
    open("group = [{ name = 'all', count = 30 }]\n"
         "video = { width = 320, height = 240, fps = 25, plots = true }");
    press(Qt::Key_F9);
    step(3);
    window->playback().step();
    QThread::msleep(100); // Makes it likely that the run has asked for the plots; either must work.
    window.reset();
    ASSERT_EQ(takes().size(), 1);
    EXPECT_EQ(probe(takes().value(0)), "320,240,25/1,4");
}

} // namespace
} // namespace volery
