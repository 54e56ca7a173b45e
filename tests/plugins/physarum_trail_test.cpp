#include "physarum_support.h"

#include <gmock/gmock.h>

#include <random>

namespace volery::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// One cell's next value by the model's formula, with a wall along x = 20 if the edges do not wrap.
double expectedCell(State& state, int column, int row, bool wraps)
{
    const Field& trail = state.fields[0];
    const double own = cellOf(state, column, row);
    double sum = 0;
    for (int y = row - 1; y <= row + 1; ++y) {
        for (int x = column - 1; x <= column + 1; ++x) {
            const bool open = x >= 0 && x < trail.columns && y >= 0 && y < trail.rows
                           && (x < 20) == (column < 20);
            sum += wraps || open ? cellOf(state, (x + trail.columns) % trail.columns,
                                          (y + trail.rows) % trail.rows)
                                 : own;
        }
    }
    return 0.8 * (0.3 * own + 0.7 * sum / 9);
}

TEST(PhysarumTrail, DiffusesAndDecaysByTheFormula)
{
    std::mt19937 random(1);
    const std::string wall = "wall = [{ shape = 'line', points = [[20, -5], [20, 999]] }]";
    for (const std::string size : {"[60, 40]", "[37, 3]", "[1, 2]", "[300, 300]"}) {
        for (const bool wraps : {true, false}) {
            State state = stateAfter(mould(nobody + (wraps ? "" : wall),
                                           {"diffusion=0.7", "decay=0.2", "world.size=" + size,
                                            wraps ? "world.edges=wrap" : "world.edges=remove"}),
                                     0);
            std::ranges::generate(state.fields[0].values,
                                  [&] { return static_cast<float>(random() % 100); });
            State next = stepped(state);
            for (int row = 0; row < state.fields[0].rows; ++row) {
                for (int column = 0; column < state.fields[0].columns; ++column)
                    ASSERT_NEAR(cellOf(next, column, row), expectedCell(state, column, row, wraps),
                                1e-4)
                        << size << wraps << ' ' << column << ' ' << row;
            }
        }
    }
}

TEST(PhysarumTrail, TinyValuesBecomeZeroAndInkIsPermanent)
{
    State state = stateAfter(mould(nobody, {"diffusion=0", "decay=0"}), 0);
    for (const int column : {0, 30}) {
        cellOf(state, column, 5) = 0.9e-20F;
        cellOf(state, column, 6) = 1.1e-20F;
        cellOf(state, column, 7) = 0.1F;
    }
    state = stepped(state);
    for (const int column : {0, 30}) {
        EXPECT_EQ(cellOf(state, column, 5), 0);
        EXPECT_EQ(cellOf(state, column, 6), 1.1e-20F);
        EXPECT_EQ(cellOf(state, column, 7), 0.1F);
    }
}

struct Pen {
    std::string name;
    std::string walls;
    std::function<bool(double x, double y)> isOutside;
};

class PhysarumPen : public testing::TestWithParam<Pen> { };

TEST_P(PhysarumPen, KeepsAllThatIsDepositedAndLetsNoneOut)
{
    for (const std::string cellSize : {"1", "0.7", "2.5"}) {
        const Scenario scenario
            = mould("group = [{ count = 2100, region = { shape = 'circle', centre = [30, 20], "
                    "radius = 3 } }]\nwall = ["
                        + GetParam().walls + ']',
                    {"decay=0", "jitter=60", "sensor_distance=0", "cell_size=" + cellSize});
        Simulation simulation(scenario, catalogue(), 3);
        advance(simulation, 120);
        State state = simulation.state();
        EXPECT_NEAR(massOf(state) / (2100 * 120 * 5), 1, 1e-5) << cellSize;
        EXPECT_NEAR(behaviourMetric(state, "trail_mass", std::nullopt).value(), massOf(state),
                    1e-3);

        const Field& trail = state.fields[0];
        for (int row = 0; row < trail.rows; ++row) {
            for (int column = 0; column < trail.columns; ++column) {
                const bool outside = GetParam().isOutside((column + 0.5) * 60 / trail.columns,
                                                          (row + 0.5) * 40 / trail.rows);
                ASSERT_FALSE(outside && cellOf(state, column, row) != 0)
                    << cellSize << ' ' << column << ' ' << row;
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(
    Shapes, PhysarumPen,
    testing::Values(
        Pen{"BetweenCentres",
            "{ shape = 'line', closed = true, points = [[22.2, 12.8], [38.7, 12.8], [38.7, 27.1], "
            "[22.2, 27.1]] }",
            [](double x, double y) { return x < 22.2 || x > 38.7 || y < 12.8 || y > 27.1; }},
        Pen{"ThroughCentres",
            "{ shape = 'line', closed = true, points = [[20.5, 20.5], [30.5, 10.5], [40.5, 20.5], "
            "[30.5, 30.5]] }",
            [](double x, double y) { return std::abs(x - 30.5) + std::abs(y - 20.5) >= 10; }},
        Pen{"Thick",
            "{ shape = 'polygon', points = [[5, 2], [55, 2], [55, 38], [5, 38]], holes = [[[21, "
            "12], [41, 12], [31, 32]]] }",
            [](double x, double y) {
                return y < 12 || y - 12 > 2 * (x - 21) || y - 12 > 2 * (41 - x);
            }},
        Pen{"OnAWrappedEdge",
            "{ shape = 'line', points = [[-1, 0], [61, 0]] }, { shape = 'line', points = [[-1, "
            "26], [61, 26]] }",
            [](double, double y) { return y > 26; }}),
    [](const auto& pen) { return pen.param.name; });

TEST(PhysarumTrail, ItsMassDoesNotDriftOverALongRun)
{
    const State state = stateAfter(
        mould("group = [{ count = 10 }]", {"decay=0", "diffusion=0.3", "world.edges=reflect"}),
        20'000);
    EXPECT_NEAR(massOf(state) / (10 * 20'000 * 5), 1, 2e-5);
}

TEST(PhysarumFood, FeedsItsColoniesWithinItsRadiusBeforeDiffusion)
{
    const std::string toml = R"(
        group = [{ name = "a", count = 0 }, { name = "b", count = 0 }]
        marker = [{ kind = "food", position = [0.5, 39.5], radius = 2.1, strength = 10 },
                  { kind = "food", position = [30.9, 20.1], radius = 0, strength = 7, group = "b" }])";
    State state = stateAfter(mould(toml, {"diffusion=0", "decay=0"}), 2);
    EXPECT_EQ(massOf(state, 0), 2 * 13 * 10);
    EXPECT_EQ(massOf(state, 1), 2 * 13 * 10 + 2 * 7);
    EXPECT_EQ(cellOf(state, 58, 39), 20);
    EXPECT_EQ(cellOf(state, 30, 20, 1), 14);
    EXPECT_EQ(behaviourMetric(state, "coverage", 0), 13 / 2400.0);
    EXPECT_EQ(behaviourMetric(state, "coverage", std::nullopt), 14 / 2400.0);
    EXPECT_EQ(behaviourMetric(state, "trail_mass", 1), massOf(state, 1));

    EXPECT_EQ(massOf(stateAfter(mould(toml, {"diffusion=0", "decay=0", "world.edges=reflect"}), 1)),
              6 * 10);
    state = stateAfter(mould(toml), 1);
    EXPECT_FLOAT_EQ(cellOf(state, 31, 21, 1), 0.7F);
}

TEST(PhysarumFood, ReachesEveryFreeCellOnceHoweverLargeItIs)
{
    const State state = stateAfter(mould(nobody + R"(
        marker = [{ kind = "food", position = [7, 3], radius = 1e6, strength = 2 }]
        wall = [{ shape = "rectangle", centre = [100, 100], size = [10, 20] }])",
                                         {"diffusion=0", "decay=0", "world.size=[400, 300]"}),
                                   1);
    EXPECT_EQ(massOf(state), 2 * (400 * 300 - 10 * 20));
    EXPECT_EQ(behaviourMetric(state, "coverage", std::nullopt), 1);
}

TEST(PhysarumFood, StaysOnItsOwnSideOfAWall)
{
    State state = stateAfter(mould(nobody + R"(
        marker = [{ kind = "food", position = [28, 20], radius = 6, strength = 1 }]
        wall = [{ shape = "line", points = [[30, -1], [30, 41]] }])",
                                   {"world.edges=reflect"}),
                             30);
    EXPECT_GT(cellOf(state, 29, 20), 5);
    for (int row = 0; row < 40; ++row)
        ASSERT_EQ(cellOf(state, 30, row), 0);
}

TEST(PhysarumTrail, ANewWallWipesWhatItCovers)
{
    State state = stateAfter(mould(nobody + R"(
        [[event]]
        step = 0
        insert.wall = { shape = "rectangle", centre = [30, 20], size = [20, 30] })",
                                   {"decay=0"}),
                             0);
    std::ranges::fill(state.fields[0].values, 1.F);
    state = stepped(stepped(state));
    EXPECT_EQ(massOf(state), 60 * 40 - 20 * 30);
    EXPECT_EQ(cellOf(state, 20, 20), 0);
}

TEST(PhysarumTrail, AgentsBeyondItAreWarnedOfAtASwitch)
{
    Simulation simulation(
        scenarioFrom("world.edges = 'open'\ngroup = [{ agents = [[1190, 5, 3, 0]] }]"),
        catalogue());
    advance(simulation, 10);
    simulation.apply(setting("behaviour", {"physarum"}));
    EXPECT_THAT(simulation.takeWarnings(), testing::ElementsAre(HasSubstr("The trail ends")));
}

TEST(PhysarumTrail, OneTooLargeIsRefusedByName)
{
    EXPECT_THAT(refusalOf(mould("", {"cell_size=0.001"})),
                AllOf(HasSubstr("parameters.physarum.cell_size"), HasSubstr("16384")));
}

} // namespace
} // namespace volery::test
