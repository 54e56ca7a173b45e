// Drags a wall in the real window over a running flock, alone and among 10,000 segments. It needs a
// display.

#include "in_window.h"
#include "layouts.h"
#include "table.h"
#include "widgets/editor/editor.h"
#include "widgets/viewport/viewport.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTest>
#include <QTimer>

namespace volery::bench {
namespace {

constexpr double side = 8000;
constexpr std::chrono::milliseconds duration{2000};
constexpr std::chrono::milliseconds mouseInterval{8};

struct Fluidity {
    double frames = 0;      ///< Per second, as is the next.
    double moves = 0;       ///< Of the wall in the run.
    double longestWait = 0; ///< Milliseconds between two mouse events.
};

Scenario layoutWith(std::vector<Wall> walls)
{
    const ItemId id = walls.empty() ? 0 : walls.back().id + 1;
    walls.push_back(
        {.id = id, .shape = Rectangle{{{side / 2, side / 2}}, {{side / 10, side / 10}}}});
    return {.world = {.size = {side, side, 0}},
            .groups = {{.name = "all", .count = 2000}},
            .walls = std::move(walls)};
}

Fluidity dragIn(MainWindow& window, const Scenario& scenario)
{
    Playback& playback = window.playback();
    Viewport& viewport = window.viewport();
    window.open({scenario});
    if (!QTest::qWaitFor([&] { return !playback.isLoading() && playback.snapshot()->step > 10; },
                         60'000))
        throw RunError("The scenario did not start.");
    window.editor().setTool(ToolKind::Select);
    window.document().selection().set({{ItemKind::Wall, scenario.walls.back().id}});

    Fluidity result;
    const QObject scope;
    QObject::connect(&viewport, &Viewport::frameSwapped, &scope, [&] { ++result.frames; });
    QObject::connect(&playback, &Playback::snapshotChanged, &scope,
                     [&, last = scenario.walls.back()]() mutable {
                         const Wall& now = playback.snapshot()->scenario->walls.back();
                         result.moves += std::exchange(last, now) != now ? 1 : 0;
                     });

    const QPoint middle = viewport.mapTo(&window, viewport.rect().center());
    QElapsedTimer clock;
    QTimer mouse;
    QObject::connect(&mouse, &QTimer::timeout, [&, last = qint64{0}]() mutable {
        const qint64 now = clock.elapsed();
        result.longestWait = std::max(result.longestWait, double(now - std::exchange(last, now)));
        const double angle = double(now) / 300;
        QTest::mouseMove(window.windowHandle(),
                         middle + (QPointF(std::sin(angle), 1 - std::cos(angle)) * 70).toPoint());
    });
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, middle);
    QEventLoop loop;
    QTimer::singleShot(duration, &loop, &QEventLoop::quit);
    clock.start();
    mouse.start(mouseInterval);
    loop.exec();
    const double seconds = double(clock.elapsed()) / 1000;
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, middle);
    if (result.moves == 0)
        throw RunError("The drag missed the wall.");
    return {result.frames / seconds, result.moves / seconds, result.longestWait};
}

void run(int rounds)
{
    MainWindow window(Catalogue::installed());
    window.setWindowState(Qt::WindowNoState);
    window.resize(1366, 720);
    window.show();
    const std::vector<std::pair<std::string, Scenario>> layouts{
        {"alone", layoutWith({})},
        {"maze", layoutWith(maze(side))},
        {"pillars", layoutWith(pillars(side))},
        {"dykes", layoutWith(dykes(side))}};
    std::vector<std::vector<Fluidity>> results(layouts.size());
    for (int round = 0; round < rounds; ++round) {
        fmt::print(stderr, "Round {} of {}\n", round + 1, rounds);
        for (std::size_t index = 0; index < layouts.size(); ++index)
            results[index].push_back(dragIn(window, layouts[index].second));
    }

    const auto print = [&](const char* heading,
                           const std::function<double(const Fluidity&, const Fluidity&)>& measure) {
        fmt::print("\n{}\n", heading);
        for (std::size_t index = 0; index < layouts.size(); ++index) {
            std::vector<double> values(rounds);
            std::ranges::transform(results[index], results.front(), values.begin(), measure);
            printRow(layouts[index].first, values);
            fmt::print("\n");
        }
    };
    print("Frames per second", [](const auto& drag, const auto&) { return drag.frames; });
    print("Frames, as a share of those alone in that round",
          [](const auto& drag, const auto& alone) { return drag.frames / alone.frames; });
    print("Moves that the run makes per second",
          [](const auto& drag, const auto&) { return drag.moves; });
    print("Longest wait of the mouse, in milliseconds",
          [](const auto& drag, const auto&) { return drag.longestWait; });
}

} // namespace
} // namespace volery::bench

int main(int argc, char** argv)
{
    return volery::bench::runWithDisplay(argc, argv, volery::bench::run);
}
