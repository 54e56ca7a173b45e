#include "constant_speed_reference.h"
#include "volery/engine/compiled_scenario.h"

#include <gtest/gtest.h>

namespace volery::test {
namespace {

/// Random scenarios without noise. Every number is one that a float holds exactly.
class Inventor {
public:
    explicit Inventor(std::uint32_t number)
        : draws_(Dice(1, 0), number, "scenario")
    {
    }

    Scenario scenario(const std::string& behaviour, int dimensions)
    {
        Scenario result{.behaviour = behaviour, .dt = chance(0.5) ? 1 : between(0.1, 2)};
        const std::array edges{Edges::Wrap, Edges::Wrap, Edges::Reflect, Edges::Open};
        result.world = {.size = {}, .edges = edges[below(4)]};
        for (int axis = 0; axis < dimensions; ++axis)
            result.world.size[axis] = between(60, 120);
        result.parameters[behaviour] = parameters(behaviour);

        result.groups.clear();
        const bool lattice = chance(0.3);
        for (int id = 0, groups = 1 + below(3); id < groups; ++id) {
            result.groups.push_back({.id = id,
                                     .name = "g" + std::to_string(id),
                                     .agents = agents(result.world, lattice)});
            if (chance(0.4))
                result.groups.back().parameters[behaviour] = parameters(behaviour);
        }
        if (chance(0.5))
            furnish(result);
        return result;
    }

private:
    bool chance(double probability) { return draws_.uniform() < probability; }
    int below(int end) { return static_cast<int>(draws_.uniform() * end); }
    double between(double low, double high)
    {
        return static_cast<float>(low + (high - low) * draws_.uniform());
    }
    Value mostly(double low, double high, double otherwise)
    {
        return {chance(0.8) ? between(low, high) : otherwise};
    }
    Value radius(int most) { return mostly(0, most, below(most)); }

    Vec3 pointIn(const World& world)
    {
        return Vec3::of([&](int axis) { return between(0, world.size[axis]); });
    }

    std::map<std::string, Value> parameters(const std::string& behaviour)
    {
        std::map<std::string, Value> values{{"noise", {0.0}},
                                            {"speed", {chance(0.05) ? 0 : between(0.5, 3)}},
                                            {"wall_range", radius(30)},
                                            {"wall_weight", mostly(0, 2, 0)}};
        if (behaviour == "vicsek") {
            values.insert({{"radius", radius(29)},
                           {"noise_kind", {std::string(chance(0.5) ? "angular" : "vectorial")}}});
            return values;
        }
        values.insert({{"repulsion_radius", radius(7)}, {"max_turn_rate", mostly(0, 200, 1e6)}});
        if (behaviour == "leadership")
            values.insert({{"interaction_radius", radius(29)},
                           {"preference_weight", mostly(0, 2, 0)},
                           {"preferred_direction", {between(-400, 400)}}});
        else
            values.insert({{"orientation_radius", radius(20)},
                           {"attraction_radius", radius(29)},
                           {"field_of_view", mostly(0, 360, 360)},
                           {"memory_weight", mostly(0, 2, 0)},
                           {"memory_time", mostly(0, 10, 0)}});
        return values;
    }

    /// On a lattice, many are exactly a radius apart, and some are on one point.
    std::vector<GivenAgent> agents(const World& world, bool lattice)
    {
        std::vector<GivenAgent> result(1 + below(70));
        for (GivenAgent& agent : result) {
            agent.position = pointIn(world);
            for (int axis = 0; axis < world.dimensions(); ++axis) {
                if (lattice)
                    agent.position[axis] = below(12);
                agent.velocity[axis] = between(-3, 3);
            }
        }
        return result;
    }

    void furnish(Scenario& scenario)
    {
        const auto add = [&](MarkerKind kind, double radius, double strength) {
            scenario.markers.push_back({.id = static_cast<int>(scenario.markers.size()),
                                        .kind = kind,
                                        .position = pointIn(scenario.world),
                                        .radius = between(1, radius),
                                        .strength = between(0, strength),
                                        .group = chance(0.3) ? std::optional(0) : std::nullopt});
        };
        add(MarkerKind::Attractor, 2, 0.02);
        add(MarkerKind::Obstacle, 6, 2);
        add(MarkerKind::Predator, 50, 1);
        scenario.wallSettings.blockSight = false; // the reference knows only of their push
        scenario.walls = scenarioFrom(R"(
            wall = [{ shape = "line", points = [[20, 15], [45, 50]], thickness = 2 }])")
                             .walls;
    }

    Draws draws_;
};

class ConstantSpeedEquations : public testing::TestWithParam<std::tuple<std::string, int>> {
protected:
    static Scenario invented(std::uint32_t number)
    {
        return Inventor(number).scenario(std::get<0>(GetParam()), std::get<1>(GetParam()));
    }

    /// Takes a step, and compares each agent whose result is well defined.
    void compareStep(Simulation& simulation, ConstantSpeedReference& reference)
    {
        const State& state = simulation.state();
        const std::vector<Agent> before = agentsOf(state);
        const std::vector<Inexact> headings = reference.nextHeadings(state);
        simulation.advance();
        const std::vector<Agent> after = agentsOf(state);

        for (std::size_t index = 0; index < before.size(); ++index) {
            const Inexact& heading = headings[index];
            const double speed = parameterOf(*state.scenario, before[index].group, "speed");
            const Vec3f velocity = rounded(heading.value * speed);
            const Travel travel = state.compiled->terrain->move(
                rounded(before[index].position), velocity, static_cast<float>(state.scenario->dt),
                before[index].group);
            if (heading.error > 3e-3 || travel.velocity != velocity) {
                ++passedOver;
                continue;
            }
            ++compared;
            ASSERT_LE(length(after[index].heading - heading.value), heading.error) << index;
            ASSERT_LE(length(after[index].velocity - widened(velocity)), 2 * speed * heading.error);
        }
    }

    int compared = 0;
    int passedOver = 0;
};

TEST_P(ConstantSpeedEquations, StepsEqualAllPairsInDoublePrecision)
{
    const std::vector<InstructionSet> sets = instructionSets();
    for (std::uint32_t number = 0; number < 150; ++number) {
        Simulation simulation(invented(number), catalogue(sets[number % sets.size()]), 1);
        ConstantSpeedReference reference;
        for (int step = 0; step < 4; ++step)
            ASSERT_NO_FATAL_FAILURE(compareStep(simulation, reference))
                << "scenario " << number << ", step " << step;
    }
    EXPECT_GT(compared, 30'000);
    EXPECT_LT(passedOver, compared / 8);
}

TEST_P(ConstantSpeedEquations, TheArrowsAddUpToTheDesiredDirection)
{
    for (std::uint32_t number = 0; number < 100; ++number) {
        Scenario scenario = invented(number);
        for (Group& group : scenario.groups) {
            auto& own = group.parameters[scenario.behaviour];
            own["speed"] = {1.0};
            if (scenario.behaviour != "vicsek")
                own["max_turn_rate"] = {1e6};
        }
        Simulation simulation(scenario, catalogue(), 1);
        advance(simulation, 2);

        const Explanation explanation = *explanationOf(simulation.state(), 0);
        Vec3 sum;
        for (const Explanation::Arrow& arrow : explanation.arrows)
            sum += arrow.vector;
        EXPECT_LT(length(explanation.velocity * length(sum) - sum), 1e-4) << "scenario " << number;
        compared += length(sum) > 0.1 ? 1 : 0;
    }
    EXPECT_GT(compared, 90);
}

INSTANTIATE_TEST_SUITE_P(Models, ConstantSpeedEquations,
                         testing::Combine(testing::Values("collective-memory", "leadership",
                                                          "vicsek"),
                                          testing::Values(2, 3)));

} // namespace
} // namespace volery::test
