// Noise, site memory and elongation, in cases whose answers are known.

#include "support/flocks.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numbers>

namespace volery::test {
namespace {

constexpr double pi = std::numbers::pi;
constexpr int sampleSize = 20'000;

/// Kolmogorov and Smirnov's test, at a level of one in a thousand.
testing::AssertionResult follows(std::vector<double> sample,
                                 const std::function<double(double)>& shareBelow)
{
    std::ranges::sort(sample);
    const auto size = static_cast<double>(sample.size());
    double distance = 0;
    for (double rank = 0.5; const double value : sample)
        distance = std::max(distance, std::abs(shareBelow(value) - rank++ / size));
    return testing::AssertionResult(distance < 1.95 / std::sqrt(size))
        << "the distributions are " << distance << " apart";
}

class Noise : public testing::TestWithParam<int> {
protected:
    static bool isFlat() { return GetParam() == 2; }

    /// The angles by which agents heading along x turn in one step. They start in far-flung clumps,
    /// and no side of x may be favoured.
    static std::vector<double> turns(const std::string& behaviour, const std::string& parameters,
                                     int clump = 1)
    {
        Scenario scenario = scenarioFrom(fmt::format(
            "behaviour = '{0}'\ndt = 0.25\nworld.size = [2e4, 2e4{1}]\nparameters.{0} = {{ {2} }}",
            behaviour, isFlat() ? "" : ", 100", parameters));
        std::vector<GivenAgent>& agents = scenario.groups[0].agents;
        scenario.groups[0].count = 0;
        for (int index = 0; index < sampleSize; ++index) {
            const auto [row, column] = std::div(index / clump, 150);
            agents.push_back({{130.0 * column, 130.0 * row, 0}, {1, 0, 0}});
        }

        std::vector<double> angles;
        std::vector<double> sides;
        for (const Agent& agent : agentsAfter(scenario, 1)) {
            const Vec3& heading = agent.heading;
            EXPECT_NEAR(length(heading), 1, 1e-6);
            angles.push_back(std::atan2(std::hypot(heading.y(), heading.z()), heading.x()));
            sides.push_back(std::atan2(heading.z(), heading.y()));
        }
        const auto left = std::ranges::count(sides, 0.0);
        if (isFlat())
            EXPECT_NEAR(static_cast<double>(left) / sampleSize, 0.5, 0.012);
        else
            EXPECT_TRUE(follows(sides, [](double side) { return 0.5 + side / (2 * pi); }));
        return angles;
    }

    /// The share of all directions that lie within `angle` of one.
    static double shareWithin(double angle)
    {
        return isFlat() ? angle / pi : std::pow(std::sin(angle / 2), 2);
    }
};

TEST_P(Noise, IsGaussianPerStepInTheZonalModels)
{
    const auto halfNormal = [](double angle) { return std::erf(angle / (pi / 18) / std::sqrt(2)); };
    EXPECT_TRUE(follows(turns("leadership", "noise = 10, max_turn_rate = 720"), halfNormal));
    EXPECT_TRUE(follows(
        turns("collective-memory", "noise = 10, max_turn_rate = 720, attraction_radius = 50"),
        halfNormal));
}

TEST_P(Noise, ComesBeforeTheTurningLimit)
{
    const std::vector<double> angles = turns("leadership", "noise = 10, max_turn_rate = 40");
    EXPECT_NEAR(std::ranges::max(angles), pi / 18, 1e-6);
    const auto limited = std::ranges::count_if(angles, [](double a) { return a > pi / 18 - 1e-6; });
    EXPECT_NEAR(static_cast<double>(limited) / sampleSize, std::erfc(1 / std::sqrt(2)), 0.011);
}

TEST_P(Noise, AngularIsUniformOverItsCap)
{
    for (const double noise : {1e-4, 0.3, 1.0}) {
        const std::vector<double> angles = turns("vicsek", fmt::format("noise = {}", noise));
        EXPECT_LE(std::ranges::max(angles), noise * pi * (1 + 1e-6));
        EXPECT_TRUE(follows(angles, [&](double angle) {
            return shareWithin(angle) / shareWithin(noise * pi);
        })) << noise;
    }
}

TEST_P(Noise, VectorialGrowsWithTheNumberOfNeighbours)
{
    // The heading is that of a point on a circle or sphere of radius 0.6 round x. By the law of
    // sines, a ray at `angle` cuts it at `angle + skew` and `angle + pi - skew` from x.
    const auto shareBelow = [](double angle) {
        const double skew = std::asin(std::min(1.0, std::sin(angle) / 0.6));
        return shareWithin(angle + skew) + shareWithin(skew - angle);
    };
    for (const int clump : {1, 5})
        EXPECT_TRUE(
            follows(turns("vicsek", "noise = 0.6, noise_kind = 'vectorial'", clump), shareBelow))
            << clump;
}

INSTANTIATE_TEST_SUITE_P(Dimensions, Noise, testing::Values(2, 3),
                         testing::PrintToStringParamName());

/// One agent that starts at (100, 50) and cannot turn, so that its path is known.
Simulation traveller(const std::string& toml)
{
    return {scenarioFrom(R"(
        behaviour = "collective-memory"
        group = [{ name = "one", agents = [[100, 50, 1, 0]] }]
        parameters.collective-memory = { speed = 2, max_turn_rate = 0, memory_time = 10 }
    )" + toml),
            catalogue(), 1};
}

Vec2 offsetToSite(const Simulation& simulation, int row = 0)
{
    const Agents& agents = simulation.state().agents;
    return {agents.own[0][row], agents.own[1][row]};
}

TEST(SiteMemory, TrailsAStraightPathWhereverTheEdgesAndOriginAre)
{
    for (const std::string edges : {"wrap", "open"}) {
        Simulation simulation = traveller(
            fmt::format("dt = 0.5\nworld = {{ size = [130, 90], edges = '{}' }}", edges));
        const double kept = std::exp(-0.5 / 10);
        for (int step = 1; step <= 9000; ++step) {
            simulation.advance();
            const Vec2 lag{-(1 - std::pow(kept, step)) / (1 - kept), 0};
            ASSERT_LT(length(offsetToSite(simulation) - lag), 5e-3) << edges << " " << step;
        }
        EXPECT_EQ(simulation.state().origin.x() > 4000, edges == "open");
    }
}

TEST(SiteMemory, AveragesWhereWallsLetTheAgentGo)
{
    Simulation simulation = traveller(R"(wall = [
        { shape = "line", points = [[107, 0], [107, 90]] },
        { shape = "line", points = [[90.5, 0], [90.5, 90]] }])");
    double site = 100;
    for (int step = 0; step < 100; ++step) {
        site += (simulation.state().position(0).x() - site) * -std::expm1(-0.1);
        simulation.advance();
        ASSERT_NEAR(simulation.state().position(0).x() + offsetToSite(simulation).x(), site, 1e-3);
    }
    EXPECT_NEAR(site, 99, 5);
}

TEST(SiteMemory, StartsAfreshAtBirthAndOnSwitching)
{
    Simulation simulation = traveller("");
    advance(simulation, 20);
    simulation.apply(setting("group.one.birth_rate", {1.0}));
    simulation.advance();
    ASSERT_EQ(simulation.state().agents.count, 2);
    EXPECT_LT(offsetToSite(simulation, 0).x(), -15);
    EXPECT_EQ(offsetToSite(simulation, 1), Vec2{});

    simulation.apply(setting("behaviour", {"vicsek"}));
    simulation.apply(setting("behaviour", {"collective-memory"}));
    EXPECT_EQ(offsetToSite(simulation, 0), Vec2{});
}

TEST(SiteMemory, KeepsAnAgentNearItsHaunt)
{
    const auto strayed = [](double weight) {
        Simulation simulation = traveller("world.edges = 'open'");
        simulation.apply(SetValues{{{"noise", {0.0}},
                                    {"memory_weight", {weight}},
                                    {"memory_time", {1e4}},
                                    {"max_turn_rate", {20.0}}}});
        advance(simulation, 500);
        return length(simulation.state().position(0) - Vec3{100, 50, 0});
    };
    EXPECT_LT(strayed(2), 30);
    EXPECT_EQ(strayed(0), 1000);
}

/// Agents on the corners of a box, heading along its first side.
std::vector<GivenAgent> box(const Vec3& centre, const std::array<Vec3, 3>& sides)
{
    std::vector<GivenAgent> agents;
    for (int corner = 0; corner < 8; ++corner) {
        Vec3 position = centre;
        for (int side = 0; side < 3; ++side)
            position += sides[side] * ((corner >> side & 1) - 0.5);
        agents.push_back({position, sides[0]});
    }
    return agents;
}

std::optional<double> elongation(const World& world, std::vector<std::vector<GivenAgent>> groups,
                                 std::optional<int> group = std::nullopt)
{
    Scenario scenario{.behaviour = "leadership", .world = world, .groups = {}};
    for (int id = 0; id < std::ssize(groups); ++id) {
        for (GivenAgent& agent : groups[id])
            agent.position = world.size / 2 + world.offset(world.size / 2, agent.position);
        scenario.groups.push_back({.id = id, .name = fmt::format("g{}", id), .agents = groups[id]});
    }
    return behaviourMetric(Simulation(scenario, catalogue(), 1).state(), "elongation", group);
}

TEST(Elongation, IsLengthOverWidthAtAnyAngleAndAcrossEdges)
{
    for (const Vec3& centre : {Vec3{600, 400, 0}, Vec3{3, 795, 0}}) {
        EXPECT_NEAR(*elongation({}, {box(centre, {{{30, 0}, {0, 10}}})}), 3, 1e-12);
        EXPECT_NEAR(*elongation({}, {box(centre, {{{-3, 4}, {16, 12}}})}), 0.25, 1e-7);
    }
    EXPECT_NEAR(*elongation({.edges = Edges::Open}, {box({600, 400}, {{{1000, 0}, {0, 10}}})}), 100,
                1e-12);
}

TEST(Elongation, TakesTheGreaterWidthHoweverTheFlockIsRolled)
{
    const World world{.size = {100, 100, 100}};
    EXPECT_NEAR(*elongation(world, {box({0, 50, 99}, {{{8, 16, 16}, {4, 2, -4}, {2, -2, 1}}})}), 4,
                1e-12);
    EXPECT_NEAR(*elongation(world, {box({50, 50, 50}, {{{12, 0, 0}, {0, 2, 0}, {0, 0, 4}}})}), 3,
                1e-12);
    EXPECT_NEAR(*elongation(world, {box({50, 50, 50}, {{{0, 0, 12}, {4, 0, 0}, {0, 4, 0}}})}), 3,
                1e-12);
}

TEST(Elongation, OfAGroupUsesItsOwnAgentsAndHeading)
{
    const auto east = box({100, 100}, {{{40, 0}, {0, 10}}});
    auto north = box({100, 100}, {{{0, 20}, {10, 0}}});
    EXPECT_NEAR(*elongation({}, {east, north}, 0), 4, 1e-12);
    EXPECT_NEAR(*elongation({}, {east, north}, 1), 2, 1e-12);
    EXPECT_NEAR(*elongation({}, {east, north}), 1, 1e-12);

    for (GivenAgent& agent : north)
        agent.velocity = {};
    EXPECT_NEAR(*elongation({}, {east, north}), 2, 1e-12) << "at rest: room, but no heading";
}

TEST(Elongation, DoesNotDependOnRowOrder)
{
    const Scenario scenario = scenarioFrom(R"(
        behaviour = "leadership"
        world.size = [400, 300, 300]
        group = [{ count = 300, region = { shape = "circle", centre = [380, 50, 60], radius = 50 } }]
    )");
    std::vector<GivenAgent> agents;
    for (const Agent& agent : agentsAfter(scenario, 60))
        agents.push_back({agent.position, agent.velocity});
    const double forwards = *elongation(scenario.world, {agents});
    std::ranges::reverse(agents);
    EXPECT_NEAR(*elongation(scenario.world, {agents}), forwards, 1e-12);
}

TEST(Elongation, NeedsAHeadingAndAWidth)
{
    const GivenAgent first{{10, 10}, {3, 4}};
    EXPECT_EQ(elongation({}, {{}}), std::nullopt);
    EXPECT_EQ(elongation({}, {{first}}), std::nullopt);
    EXPECT_EQ(elongation({}, {{first, {{40, 50}, {3, 4}}}}), std::nullopt);
    EXPECT_EQ(elongation({}, {{first, {{40, 10}, {-3, -4}}}}), std::nullopt);
}

} // namespace
} // namespace volery::test
