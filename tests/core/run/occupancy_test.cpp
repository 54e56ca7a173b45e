#include "volery/run/live_runner.h"
#include "volery/scenario/file.h"

#include <gmock/gmock.h>

#include <numeric>
#include <thread>

namespace volery {
namespace {

const std::string aloof
    = "parameters.standard = { separation = 0, alignment = 0, cohesion = 0, "
      "min_speed = 0, max_speed = 1000, neighbour_radius = 1, separation_radius = 1 }\n";

Scenario occupiedScenario(const std::string& toml)
{
    return parseScenario(toml, "test.toml", Catalogue::installed().schemas()).scenario;
}

Occupancy occupancyAfter(const std::string& toml, int steps)
{
    Simulation simulation(occupiedScenario(toml), Catalogue::installed(), 1);
    OccupancyMeter meter;
    for (int step = 0; step < steps; ++step) {
        simulation.advance();
        meter.record(simulation.state());
    }
    return *meter.occupancyOf(simulation.state().scenario->world);
}

int cellAt(const Occupancy& map, double x, double y)
{
    return int((y - map.low.y()) / map.cell.y()) * map.columns
         + int((x - map.low.x()) / map.cell.x());
}

double timeOnGrid(const Occupancy& map)
{
    return std::accumulate(map.times.begin(), map.times.end(), 0.0);
}

TEST(Occupancy, AddsUpTimeWhereAgentsAre)
{
    const Occupancy map = occupancyAfter(aloof + R"(dt = 0.5
        world.size = [1200, 800, 300]
        group = [{ agents = [[100, 700, 10, 0, 0, 0], [100, 700, 200, 0, 0, 0], [502, 50, 9, 200, 0, 0]] }])",
                                         4);
    EXPECT_EQ(map.times[cellAt(map, 100, 700)], 4);
    for (const double x : {602, 702, 802, 902})
        EXPECT_EQ(map.times[cellAt(map, x, 50)], 0.5);
    EXPECT_EQ(map.total, 6);
    EXPECT_NEAR(map.concentration(cellAt(map, 100, 700)), 4.0 / 6 * map.columns * map.rows, 1e-6);
}

TEST(Occupancy, ALargeFlockIsSampledWithoutBias)
{
    const Occupancy map = occupancyAfter(aloof + R"(
        group = [{ count = 30000, region = { shape = "rectangle", centre = [600, 200], size = [1200, 300] }, heading = 0 },
                 { count = 10000, region = { shape = "rectangle", centre = [600, 600], size = [1200, 300] }, heading = 0 }])",
                                         10);
    EXPECT_NEAR(map.total, 400'000, 1);
    const auto middle = map.times.begin() + std::ssize(map.times) / 2;
    EXPECT_NEAR(std::accumulate(map.times.begin(), middle, 0.0), 300'000, 30);
}

TEST(Occupancy, IsBoundedInAnyWorld)
{
    for (const std::string size : {"[1e9, 1e9]", "[1e9, 1]", "[0.01, 5000]"}) {
        const Occupancy map = occupancyAfter("group = [{ count = 10 }]\nworld.size = " + size, 3);
        EXPECT_LT(map.times.size(), 1.1 * OccupancyMeter::usualCells) << size;
        EXPECT_EQ(timeOnGrid(map), 30) << size;
    }
}

TEST(Occupancy, GrowsWithAFlockUnderOpenEdgesButNotWithAStray)
{
    const Occupancy map = occupancyAfter(aloof + R"(world.edges = "open"
        group = [{ agents = [[600, 400, 0, 0], [600, 400, -100, 30]] }])",
                                         200);
    EXPECT_LT(map.low.x(), 600 - 100 * 200);
    EXPECT_LT(map.times.size(), 1.1 * OccupancyMeter::usualCells);
    EXPECT_EQ(timeOnGrid(map), 400);
    EXPECT_THAT(map.times[cellAt(map, 600, 400)],
                testing::AllOf(testing::Ge(200), testing::Le(202)));

    const Occupancy stayers = occupancyAfter(aloof + R"(world.edges = "open"
        group = [{ count = 99, parameters.standard.max_speed = 0 }, { agents = [[1150, 400, 100, 0]] }])",
                                             50);
    EXPECT_EQ(stayers.cell.x() * stayers.columns, 1200);
    EXPECT_EQ(stayers.total - timeOnGrid(stayers), 50);
}

class LiveOccupancy : public testing::Test {
protected:
    /// Makes these steps, and waits until the run is at rest.
    void step(int steps)
    {
        for (int count = 0; count < steps; ++count)
            live.step();
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
        for (bool atRest = false; !atRest; std::this_thread::yield()) {
            ASSERT_LT(std::chrono::steady_clock::now(), deadline);
            const LiveRunner::Update update = live.poll();
            atRest = update.atRest;
            if (update.snapshot) {
                snapshot = update.snapshot;
                map = update.occupancy;
            }
        }
    }

    LiveRunner live{Catalogue::installed(), 1};
    Snapshot snapshot;
    std::shared_ptr<const Occupancy> map;
};

TEST_F(LiveOccupancy, IsTheSameAtAnyFrameRate)
{
    live.load(occupiedScenario("view.show_occupancy = true"), {});
    live.play();
    while (!snapshot || snapshot->step < 50) {
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
        if (const LiveRunner::Update update = live.poll(); update.snapshot)
            snapshot = update.snapshot;
    }
    step(1);
    EXPECT_EQ(map->times, occupancyAfter("", int(snapshot->step)).times);
}

TEST_F(LiveOccupancy, IsOfOneLayoutAndOneHistory)
{
    const Scenario scenario = occupiedScenario(
        R"(wall = [{ name = "w", shape = "circle", centre = [300, 300], radius = 40 }])");
    live.load(scenario, {});
    step(2);
    EXPECT_EQ(map, nullptr);

    live.countOccupancy(true);
    step(3);
    EXPECT_EQ(map->total, 3 * 400);
    live.apply({SetValues{{{"cohesion", {0.01}}}}});
    step(1);
    EXPECT_EQ(map->total, 4 * 400);

    live.apply({SetValues{{{"wall.w.radius", {60.0}}}}});
    step(0);
    EXPECT_EQ(map->total, 4 * 400); // It can be edited against while the run is paused.
    step(1);
    EXPECT_EQ(map->total, 400);
    EXPECT_EQ(map->firstStep, 7);

    live.apply({SetValues{{{"world.size.x", {2000.0}}}}});
    step(0);
    EXPECT_EQ(map, nullptr);
    step(1);
    EXPECT_DOUBLE_EQ(map->cell.x() * map->columns, 2000);

    const std::vector<std::function<void()>> restarts{
        [&] { live.seek(0); }, [&] { live.load(scenario, {}); }, [&] { live.restartOccupancy(); }};
    for (const auto& restart : restarts) {
        restart();
        step(0);
        EXPECT_EQ(map, nullptr);
        step(2);
        EXPECT_EQ(map->total, 2 * 400);
    }
    live.countOccupancy(false);
    step(1);
    EXPECT_EQ(map, nullptr);
}

} // namespace
} // namespace volery
