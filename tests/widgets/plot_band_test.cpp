#include "widgets/controls/theme.h"
#include "widgets/film/plot_band.h"
#include "window_test.h"

#include <future>

namespace volery {
namespace {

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
    const QImage whole = std::async(std::launch::async, filmed, 80, 80).get();
    for (int plot = 0; plot < 4; ++plot)
        EXPECT_GT(pixelsOf(whole, {640 * plot + 60, 120, 560, 200}, Theme::dark().curves[0]), 100)
            << plot;
    EXPECT_GT(pixelsOf(whole, {700, 120, 560, 200}, Theme::dark().curves[1]), 100);
    EXPECT_EQ(filmed(80, 30), filmed(30, 30));
    EXPECT_NE(filmed(30, 30), whole);
}

} // namespace
} // namespace volery
