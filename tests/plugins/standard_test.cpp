#include "support/flocks.h"
#include "volery/geometry/angle.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

namespace volery::test {
namespace {

using testing::ElementsAre;

constexpr double degreesPerRadian = 180 / std::numbers::pi;

double degreesBetween(const Vec3& a, const Vec3& b)
{
    return std::atan2(length(cross(a, b)), dot(a, b)) * degreesPerRadian;
}

bool isFiniteAgent(const Agent& agent)
{
    return std::isfinite(length(agent.position) + length(agent.velocity))
        && std::abs(length(agent.heading) - 1) < 1e-5;
}

TEST(Standard, TwoAgentsMoveAsWorkedByHand)
{
    const std::vector<Agent> agents = agentsAfter(scenarioFrom(R"(
        dt = 0.5
        parameters.standard = { separation = 0.1, alignment = 0.2, cohesion = 0.01, min_speed = 0 }
        group = [{ agents = [[100, 100, 2, 0], [110, 100, 0, 2]] }])"),
                                                  1);

    // separation (-0.1 * 30 / 10, 0) + alignment 0.2 * (-2, 2) + cohesion (0.01 * 10, 0)
    EXPECT_LT(length(agents[0].velocity - Vec3{1.7, 0.2, 0}), 1e-6);
    EXPECT_LT(length(agents[0].position - Vec3{100.85, 100.1, 0}), 1e-5);
    EXPECT_LT(length(agents[1].velocity - Vec3{0.3, 1.8, 0}), 1e-6);
}

TEST(Standard, ALoneAgentKeepsItsVelocityExactly)
{
    const Scenario scenario = scenarioFrom("group = [{ agents = [[100, 100, 1.3, -2.1]] }]");
    EXPECT_EQ(agentsAfter(scenario, 1000)[0].velocity, widened({1.3F, -2.1F, 0}));
}

TEST(Standard, AnAgentAtRestKeepsItsHeading)
{
    Simulation simulation(scenarioFrom("group = [{ agents = [[100, 100, 0, -2]] }]"), catalogue());
    simulation.apply(SetValues{{{"min_speed", {0.0}}, {"max_speed", {0.0}}}});
    advance(simulation, 3);
    EXPECT_EQ(agentsOf(simulation.state())[0].velocity, Vec3{});

    simulation.apply(SetValues{{{"min_speed", {1.0}}, {"max_speed", {1.0}}}});
    simulation.advance();
    EXPECT_EQ(agentsOf(simulation.state())[0].velocity, (Vec3{0, -1, 0}));
}

TEST(Standard, SteersAwayFromAWall)
{
    const std::vector<Agent> agents = agentsAfter(scenarioFrom(R"(
        group = [{ agents = [[100, 90, 2, 0]] }]
        wall = [{ shape = "line", points = [[0, 100], [300, 100]], thickness = 0 }])"),
                                                  1);
    EXPECT_LT(length(agents[0].velocity - Vec3{2, -0.5 * (1 - 10.0 / 40), 0}), 1e-4);
}

TEST(Standard, WallsHideNeighboursOnlyWhenTheyBlockSight)
{
    Scenario scenario = scenarioFrom(R"(
        walls.block_sight = false
        parameters.standard.wall_weight = 0
        group = [{ agents = [[100, 90, 2, 0], [100, 110, 0, 2]] }]
        wall = [{ shape = "line", points = [[0, 100], [300, 100]], thickness = 0 }])");
    EXPECT_NE(agentsAfter(scenario, 1)[0].velocity, (Vec3{2, 0, 0}));
    scenario.wallSettings.blockSight = true;
    EXPECT_EQ(agentsAfter(scenario, 1)[0].velocity, (Vec3{2, 0, 0}));
}

TEST(Standard, ExplainsTheVeryStepThatFollows)
{
    Simulation simulation(scenarioFrom(R"(
        parameters.standard = { min_speed = 0, max_speed = 9, max_force = 0.2, field_of_view = 200 }
        marker = [{ kind = "attractor", position = [300, 300] }]
        group = [{ agents = [[100, 100, 2, 0], [150, 100, 0, 2], [80, 100, 1, 1], [900, 500, 1, 0]] }]
        )"),
                          catalogue());
    const std::string hash = hashOf(simulation.state());
    const Explanation why = explanationOf(simulation.state(), 0).value();
    EXPECT_EQ(hashOf(simulation.state()), hash);
    EXPECT_FALSE(explanationOf(simulation.state(), 4));

    ASSERT_EQ(why.neighbours.size(), 2U);
    EXPECT_EQ(why.neighbours[0].radiusKey, "neighbour_radius");
    EXPECT_THAT(why.neighbours[0].ids, ElementsAre(1)); // 2 is in the blind spot
    EXPECT_THAT(why.neighbours[1].ids, ElementsAre(2));

    Vec3 total{2, 0, 0};
    for (const Explanation::Arrow& arrow : why.arrows)
        total += arrow.vector;
    simulation.advance();
    EXPECT_EQ(agentsOf(simulation.state())[0].velocity, why.velocity);
    EXPECT_LT(length(total - why.velocity), 1e-6);
}

class StandardIn : public testing::TestWithParam<int> {
protected:
    static Scenario scenarioWith(const std::string& toml)
    {
        const char* size = GetParam() == 2 ? "[256, 256]" : "[256, 256, 256]";
        return scenarioFrom(fmt::format("world.size = {}\n{}", size, toml));
    }
};

TEST_P(StandardIn, NoiseTurnsByAGaussianAngleToAnySide)
{
    const std::vector<Agent> agents = agentsAfter(scenarioWith(R"(
        dt = 0.25
        parameters.standard = { noise = 20, neighbour_radius = 0, separation_radius = 0 }
        group = [{ count = 40000, heading = 0 }])"),
                                                  1);

    double variance = 0;
    double withinOne = 0;
    Vec3 mean;
    Vec3 squares;
    for (const Agent& agent : agents) {
        const double angle = degreesBetween(agent.heading, {1, 0, 0});
        variance += angle * angle / 40'000;
        withinOne += angle < 10 ? 1.0 / 40'000 : 0;
        mean += agent.heading / 40'000;
        squares += Vec3::of([&](int axis) { return agent.heading[axis] * agent.heading[axis]; });
    }
    EXPECT_NEAR(std::sqrt(variance), 10, 0.15); // 20 * sqrt(dt)
    EXPECT_NEAR(withinOne, 0.6827, 0.01);
    EXPECT_LT(std::hypot(mean.y(), mean.z()), 0.003);
    EXPECT_NEAR(squares.z() / squares.y(), GetParam() == 3 ? 1 : 0, 0.06);
}

TEST_P(StandardIn, TheTurningLimitHoldsOverSteering)
{
    const Scenario scenario
        = scenarioWith("parameters.standard = { cohesion = 1, max_turn_rate = 0.01 }");
    const std::vector<Agent> before = agentsAfter(scenario, 0);
    const std::vector<Agent> after = agentsAfter(scenario, 1);
    for (const Agent& agent : after)
        EXPECT_LT(degreesBetween(agent.heading, before[agent.id].heading), 0.01 + 2e-5);
}

TEST_P(StandardIn, AnAboutTurnFavoursNoSide)
{
    Scenario scenario = scenarioWith(R"(
        parameters.standard = { max_turn_rate = 90, neighbour_radius = 0, separation_radius = 0 })");
    scenario.markers = {{.kind = MarkerKind::Attractor, .strength = 1}};
    scenario.groups[0].agents.assign(4000, {{50, 0, 0}, {2, 0, 0}});
    Vec3 mean;
    for (const Agent& agent : agentsAfter(scenario, 1)) {
        EXPECT_NEAR(agent.heading.x(), 0, 1e-6);
        mean += agent.heading / 4000;
    }
    EXPECT_LT(length(mean), 0.05);
}

TEST_P(StandardIn, NoDirectionIsFavouredOverManySeeds)
{
    // A bias would show in the mean heading of the flocks, or as a liking for the axes or
    // diagonals.
    constexpr int seeds = 400;
    Scenario scenario = scenarioWith("parameters.standard.noise = 3\ngroup = [{ count = 40 }]");
    Vec3 mean;
    double fourfold = 0;
    double polarisation = 0;
    for (scenario.seed = 1; scenario.seed <= seeds; ++scenario.seed) {
        Vec3 heading;
        for (const Agent& agent : agentsAfter(scenario, 250))
            heading += agent.heading / 40;
        polarisation += length(heading) / seeds;
        mean += unit(heading) / seeds;
        fourfold += std::cos(4 * std::atan2(heading.y(), heading.x())) / seeds;
    }
    EXPECT_GT(polarisation, 0.5); // or there would be no direction to speak of
    EXPECT_LT(length(mean), 2.6 / std::sqrt(seeds));
    EXPECT_LT(std::abs(fourfold), 3 / std::sqrt(2.0 * seeds));
}

TEST_P(StandardIn, TurningMirroringOrShiftingAScenarioDoesTheSameToItsStep)
{
    struct Symmetry {
        Edges edges;
        std::function<Vec3(const Vec3&)> turn;
        Vec3 shift;
    };
    const std::vector<Symmetry> symmetries{
        {Edges::Wrap, [](const Vec3& v) { return v; }, {200, 131, 0}},
        {Edges::Wrap,
         [](const Vec3& v) {
             return Vec3{v.y(), v.x(), v.z()};
         },
         {}},
        {Edges::Reflect,
         [](const Vec3& v) {
             return Vec3{-v.x(), v.y(), v.z()};
         },
         {256, 0, 0}},
        {Edges::Open,
         [](const Vec3& v) { return lifted(rotated(flat(v), direction(37)), v.z()); },
         {}}};

    for (const auto& [edges, turn, shift] : symmetries) {
        Scenario scenario = scenarioWith("group = [{ count = 150 }]");
        scenario.world.edges = edges;
        Scenario image = scenario;
        for (const Agent& agent : agentsAfter(scenario, 0)) {
            Vec3 position = turn(agent.position) + shift;
            for (int axis = 0; edges == Edges::Wrap && axis < 2; ++axis)
                position[axis] = std::fmod(position[axis], 256);
            image.groups[0].agents.push_back({position, turn(agent.velocity)});
        }
        const std::vector<Agent> images = agentsAfter(image, 1);
        for (const Agent& agent : agentsAfter(scenario, 1))
            EXPECT_LT(length(images[agent.id].velocity - turn(agent.velocity)), 1e-3);
    }
}

TEST_P(StandardIn, NobodyOneAgentAndEveryoneOnOnePointStayFiniteAtEachParametersLimits)
{
    const BehaviourSchema& schema
        = *std::ranges::find(catalogue().schemas(), "standard", &BehaviourSchema::name);
    for (const int count : {0, 1, 60}) {
        for (const ParameterSchema& parameter : schema.parameters) {
            for (const double limit : {parameter.allowed.min, parameter.allowed.max}) {
                Scenario scenario = scenarioWith(R"(
                    world.edges = "reflect"
                    parameters.standard = { min_speed = 0, separation_falloff = "inverse-square" })");
                scenario.markers = {{.kind = MarkerKind::Predator,
                                     .position = {9, 9, 0},
                                     .radius = 50,
                                     .strength = 1}};
                scenario.groups[0].count = count;
                scenario.groups[0].region
                    = Circle{{9, 9}, 0, GetParam() == 3 ? std::optional(0.0) : std::nullopt};
                auto& values = scenario.parameters["standard"];
                values["max_speed"] = {parameter.key == "min_speed" ? std::max(limit, 3.0) : 3.0};
                values[parameter.key]
                    = parameter.choices.empty()
                        ? Value{limit}
                        : Value{parameter.choices[static_cast<std::size_t>(limit)]};

                const std::vector<Agent> agents = agentsAfter(scenario, 20);
                EXPECT_EQ(std::ranges::count_if(agents, isFiniteAgent), count)
                    << parameter.key << " = " << limit;
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Dimensions, StandardIn, testing::Values(2, 3),
                         testing::PrintToStringParamName());

} // namespace
} // namespace volery::test
