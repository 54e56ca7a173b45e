// Runs 20,000 boids at unlimited speed in the real window, with the default plots, and then without
// a window. It needs a display.

#include "in_window.h"
#include "table.h"
#include "volery/run/runner.h"
#include "widgets/viewport/viewport.h"

#include <QElapsedTimer>
#include <QEventLoop>
#include <QTest>

namespace volery::bench {
namespace {

/// As flock-100k.toml, at the same density.
constexpr auto flock = R"(
    steps = 3000
    world.size = [560.4, 560.4]
    view.speed = 0
    group = [{ name = "all", count = 20000 }]
    [parameters.standard]
    separation = 0.0125
    alignment = 0.02
    cohesion = 0.003
    neighbour_radius = 10
    field_of_view = 360
    separation_radius = 4
    min_speed = 1
    max_speed = 1)";

struct Pace {
    double steps = 0; ///< Per second, as is the next.
    double frames = 0;
    double longestEvent = 0;
};

Pace paceInWindow(const Scenario& scenario)
{
    const std::unique_ptr<MainWindow> window = windowOn(scenario);
    Playback& playback = window->playback();
    if (!QTest::qWaitFor(
            [&] {
                return playback.isAtRest() && playback.snapshot()
                    && window->viewport().isUpToDate();
            },
            60'000))
        throw RunError("The run did not start.");
    int frames = 0;
    QEventLoop loop;
    QObject::connect(&window->viewport(), &Viewport::frameSwapped, &loop, [&] { ++frames; });
    QObject::connect(&playback, &Playback::snapshotChanged, &loop, [&] {
        if (playback.snapshot()->step >= scenario.steps)
            loop.quit();
    });
    takeLongestEventMilliseconds();
    QElapsedTimer clock;
    clock.start();
    playback.setPlaying(true);
    loop.exec();
    const double seconds = double(clock.nsecsElapsed()) / 1e9;
    return {double(playback.snapshot()->step) / seconds, frames / seconds,
            takeLongestEventMilliseconds()};
}

double stepsPerSecondAlone(const Scenario& scenario)
{
    Runner runner(scenario, Catalogue::installed(), {}, 1);
    while (runner.state().step < scenario.steps)
        runner.advance();
    return double(scenario.steps) / runner.stepSeconds();
}

void run(int rounds)
{
    constexpr double leastShare = 0.5;
    constexpr double longestEvent = 50;
    const Scenario scenario
        = parseScenario(flock, "flock.toml", Catalogue::installed().schemas()).scenario;
    std::vector<double> steps;
    std::vector<double> frames;
    std::vector<double> shares;
    std::vector<double> events;
    for (int round = 0; round < rounds; ++round) {
        fmt::print(stderr, "Round {} of {}\n", round + 1, rounds);
        const Pace pace = paceInWindow(scenario);
        steps.push_back(pace.steps);
        frames.push_back(pace.frames);
        events.push_back(pace.longestEvent);
        shares.push_back(pace.steps / stepsPerSecondAlone(scenario));
    }
    fmt::print("\n20,000 boids in the window: median (range) of {} rounds\n", rounds);
    printRow("Steps per second", steps);
    fmt::print("\n");
    printRow("Frames per second", frames);
    fmt::print("\n");
    printMark(leastShare,
              printRow("Rate / that of 1 thread without a window", shares) >= leastShare);
    printRow("Longest event but painting, in ms", events);
    printMark(longestEvent, std::ranges::max(events) <= longestEvent);
}

} // namespace
} // namespace volery::bench

int main(int argc, char** argv)
{
    return volery::bench::runWithDisplay(argc, argv, volery::bench::run);
}
