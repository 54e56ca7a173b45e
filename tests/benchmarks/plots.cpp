// Runs a small flock for a million steps in the real window, with its plots and timeline, and
// reports what that does to memory and to the time that the plots take to paint. It needs a
// display.

#include "in_window.h"
#include "table.h"
#include "widgets/plots/plot_log.h"
#include "widgets/plots/plot_strip.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTest>

#include <unistd.h>

#include <fstream>

namespace volery::bench {
namespace {

constexpr std::int64_t fewSteps = 1000;
constexpr std::int64_t manySteps = 1'000'000;
constexpr std::int64_t stepsPerReport = 100'000;
constexpr double megabyte = 1 << 20;

constexpr auto scenario = R"(
    world.size = [300, 200]
    group = [{ name = "all", count = 20 }]
    ramp = [{ parameter = "noise", points = [[0, 2], [500, 10], [1000, 2], [500000, 10], [1000000, 2]] }]
    plot = [{ y = "polarisation" }, { y = ["cohesion", "spread"] },
            { x = "parameters.standard.noise", y = "polarisation" }, { histogram = "speed" }])";

double residentBytes()
{
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * double(sysconf(_SC_PAGESIZE));
}

/// Step by step, so that none goes unsampled, as some would at full speed.
void runTo(MainWindow& window, std::int64_t last)
{
    Playback& playback = window.playback();
    do {
        const std::int64_t now = playback.snapshot() ? playback.snapshot()->step : last;
        for (std::int64_t step = now; step < std::min(now + 1000, last); ++step)
            playback.step();
        if (!QTest::qWaitFor([&] { return playback.isAtRest(); }, 60'000))
            throw RunError("The run came to no rest.");
    } while (playback.snapshot()->step < last);
}

std::unique_ptr<MainWindow> windowAt(std::int64_t step)
{
    auto window = windowOn(
        parseScenario(scenario, "plots.toml", Catalogue::installed().schemas()).scenario);
    runTo(*window, step);
    return window;
}

/// To work out and paint all the plots once, into their buffers.
double repaintMilliseconds(MainWindow& window)
{
    constexpr int times = 20;
    QElapsedTimer clock;
    clock.start();
    for (int time = 0; time < times; ++time)
        window.plots().redraw();
    return double(clock.nsecsElapsed()) / 1e6 / times;
}

void run(int rounds)
{
    const std::unique_ptr<MainWindow> many = windowAt(fewSteps);
    fmt::print("\nMegabytes\n  {:>9}{:>10}{:>10}{:>10}{:>10}\n", "step", "samples", "resident",
               "series", "the rest");
    for (std::int64_t step = 0; step <= manySteps; step += stepsPerReport) {
        runTo(*many, step);
        const MetricSeries& series = many->plots().log().run().series;
        const double resident = residentBytes() / megabyte;
        const double own = double(series.bytes()) / megabyte;
        fmt::print("  {:>9}{:>10}{:>10.1f}{:>10.1f}{:>10.1f}\n", many->playback().snapshot()->step,
                   series.size(), resident, own, resident - own);
        std::fflush(stdout);
    }

    const std::unique_ptr<MainWindow> few = windowAt(fewSteps);
    std::vector<double> atFew;
    std::vector<double> atMany;
    std::vector<double> ratios;
    for (int round = 0; round < rounds; ++round) {
        atFew.push_back(repaintMilliseconds(*few));
        atMany.push_back(repaintMilliseconds(*many));
        ratios.push_back(atMany.back() / atFew.back());
    }
    fmt::print("\nMilliseconds to paint four plots: median (range) of {} rounds\n", rounds);
    for (const auto& [label, values] : {std::pair{"a thousand samples", atFew},
                                        {"a million samples", atMany},
                                        {"a million / a thousand, within a round", ratios}}) {
        printRow(label, values);
        fmt::print("\n");
    }
}

} // namespace
} // namespace volery::bench

int main(int argc, char** argv)
{
    return volery::bench::runWithDisplay(argc, argv, volery::bench::run);
}
