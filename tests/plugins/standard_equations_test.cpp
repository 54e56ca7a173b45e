#include "standard_reference.h"
#include "volery/engine/cell_grid.h"
#include "volery/engine/compiled_scenario.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <random>

namespace volery::test {
namespace {

/// Picks values through RapidCheck, so that a failure shrinks to a small scenario.
struct Picker {
    static int whole(int low, int high)
    {
        return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
    }
    static double real(double low, double high)
    {
        return low + (high - low) * whole(0, 4096) / 4096;
    }
    static bool oneIn(int odds) { return whole(1, odds) == odds; }
    static double sometimes(double low, double high) { return oneIn(2) ? real(low, high) : 0; }
    static Value among(const std::vector<std::string>& choices)
    {
        return {choices[whole(0, static_cast<int>(choices.size()) - 1)]};
    }
};

std::map<std::string, Value> anyParameters(double side)
{
    const auto radius = [&] {
        const double largest = Picker::oneIn(4) ? 1.5 * side : 0.2 * side;
        return Picker::oneIn(2) ? std::round(Picker::real(0, largest)) : Picker::real(0, largest);
    };
    const double minSpeed = Picker::sometimes(0, 2);
    return {{"neighbour_radius", {radius()}},
            {"separation_radius", {radius() / 2}},
            {"field_of_view", {360 - Picker::sometimes(0, 360)}},
            {"separation_falloff", Picker::among({"none", "inverse", "inverse-square"})},
            {"arbitration", Picker::among({"sum", "priority", "average"})},
            {"separation", {Picker::real(0, 0.1)}},
            {"alignment", {Picker::real(0, 0.5)}},
            {"cohesion", {Picker::real(0, 0.05)}},
            {"max_force", {Picker::sometimes(0, 2)}},
            {"max_turn_rate", {Picker::sometimes(0, 200)}},
            {"min_speed", {minSpeed}},
            {"max_speed", {minSpeed + Picker::sometimes(0, 8)}},
            {"wall_range", {Picker::real(0, side / 4)}},
            {"wall_weight", {Picker::real(0, 1)}}};
}

/// Anywhere, in a clump on the world's corner, or on whole numbers (so often exactly a radius
/// apart, or on one point). A few are at rest.
void addAgents(Scenario& scenario)
{
    const World& world = scenario.world;
    const int arrangement = Picker::whole(0, 2);
    std::mt19937 generator(Picker::whole(0, 1 << 30));
    const auto uniform = [&] { return static_cast<double>(generator()) / 0x1p32; };
    for (Group& group : scenario.groups) {
        for (int count = Picker::whole(1, 120); count > 0; --count) {
            GivenAgent agent;
            const bool atRest = generator() % 16 == 0;
            for (int axis = 0; axis < world.dimensions(); ++axis) {
                const double share
                    = arrangement == 1 ? std::fmod(0.95 + 0.1 * uniform(), 1) : uniform();
                agent.position[axis] = share * world.size[axis];
                if (arrangement == 2)
                    agent.position[axis] = std::floor(agent.position[axis]);
                agent.velocity[axis] = atRest ? 0 : 6 * uniform() - 3;
            }
            group.agents.push_back(agent);
        }
    }
}

/// Moves coordinates onto the nearest border of the engine's own cells, or one float to either
/// side.
void snapToCellBorders(Scenario& scenario)
{
    const Simulation simulation(scenario, catalogue(), 1);
    const State& state = simulation.state();
    const CellGrid grid(scenario.world, state.compiled->neighbourRadius, state.agents);
    int turn = 0;
    for (Group& group : scenario.groups) {
        for (GivenAgent& agent : group.agents) {
            const int axis = ++turn % scenario.world.dimensions();
            const double scale = grid.axis(axis).scale;
            const auto border
                = static_cast<float>(std::round(agent.position[axis] * scale) / scale);
            const float near = std::nextafter(border, border * static_cast<float>(turn / 3 % 3));
            agent.position[axis] = std::min<double>(near, scenario.world.size[axis]);
        }
    }
}

/// The reference knows no ways round obstacles, and no swerving; those have tests of their own.
void addGoals(Scenario& scenario)
{
    if (scenario.world.edges == Edges::Remove)
        scenario.parameters[scenario.behaviour]["patience"] = {0.0};
    if (std::ranges::count(scenario.markers, MarkerKind::Obstacle, &Marker::kind) > 0)
        scenario.parameters[scenario.behaviour]["navigate"] = {false};
    for (Group& group : scenario.groups) {
        std::map<std::string, Value>& parameters = group.parameters[scenario.behaviour];
        parameters["goal_weight"] = {std::clamp(Picker::real(-0.2, 1.2), 0.0, 1.0)};
        if (Picker::oneIn(4))
            parameters["goal_direction"] = {Picker::real(-720, 720)};
    }
    for (int goals = Picker::whole(0, 3); goals > 0; --goals) {
        scenario.markers.push_back({.id = static_cast<int>(scenario.markers.size()),
                                    .kind = MarkerKind::Goal,
                                    .position = Vec3::of([&](int axis) {
                                        return Picker::real(0, scenario.world.size[axis]);
                                    }),
                                    .radius = 1,
                                    .group = Picker::oneIn(3) ? std::optional(0) : std::nullopt});
    }
}

Scenario anyScenario(const std::string& behaviour, int dimensions)
{
    Scenario scenario{
        .behaviour = behaviour, .dt = Picker::oneIn(2) ? 1 : Picker::real(0.05, 2), .groups = {}};
    World& world = scenario.world;
    world = {.size = {}, .edges = static_cast<Edges>(std::max(0, Picker::whole(-2, 3)))};
    for (int axis = 0; axis < dimensions; ++axis)
        world.size[axis] = Picker::real(8, 264);

    scenario.parameters[behaviour] = anyParameters(world.size.x());
    for (int id = 0, groups = Picker::whole(1, 3); id < groups; ++id) {
        scenario.groups.push_back({.id = id, .name = "g" + std::to_string(id)});
        if (id > 0 && Picker::oneIn(2))
            scenario.groups.back().parameters[behaviour] = anyParameters(world.size.x());
    }
    for (int id = 0, markers = Picker::whole(-2, 3); id < markers; ++id) {
        constexpr std::array kinds{MarkerKind::Attractor, MarkerKind::Obstacle,
                                   MarkerKind::Predator};
        const MarkerKind kind = kinds[Picker::whole(0, 2)];
        scenario.markers.push_back(
            {.id = id,
             .kind = kind,
             .position = Vec3::of([&](int axis) { return Picker::real(0, world.size[axis]); }),
             .radius = kind == MarkerKind::Obstacle ? Picker::real(0.1, 3) : Picker::real(1, 80),
             .strength = Picker::real(0, kind == MarkerKind::Attractor ? 0.01 : 1),
             .group = Picker::oneIn(3) ? std::optional(0) : std::nullopt});
    }

    if (behaviour == "directed")
        addGoals(scenario);
    addAgents(scenario);
    if (Picker::oneIn(3))
        snapToCellBorders(scenario);
    return scenario;
}

class BoidEquations : public testing::TestWithParam<std::tuple<std::string, int>> { };

TEST_P(BoidEquations, OneStepEqualsAllPairsInDoublePrecision)
{
    int compared = 0;
    int passedOver = 0;
    const auto property = [&] {
        const Scenario scenario = std::apply(anyScenario, GetParam());
        const InstructionSet set = *rc::gen::elementOf(instructionSets());
        Simulation simulation(scenario, catalogue(set), 1);
        const std::vector<Agent> before = agentsOf(simulation.state());
        simulation.advance();
        const std::vector<Agent> after = agentsOf(simulation.state());

        for (const Agent& agent : before) {
            const ExpectedMove expected = referenceStep(scenario, before, agent);
            ++(expected.undecidable ? passedOver : compared);
            if (expected.undecidable)
                continue;
            const auto moved = std::ranges::find(after, agent.id, &Agent::id);
            RC_ASSERT((moved == after.end()) == expected.removed);
            if (expected.removed)
                continue;
            RC_ASSERT(length(moved->velocity - expected.velocity) <= expected.tolerance);
            RC_ASSERT(length(scenario.world.offset(moved->position, expected.position))
                      <= expected.tolerance * scenario.dt + 1e-4);
        }
    };
    const rc::detail::TestParams trials{.seed = 1, .maxSuccess = 600};
    const rc::detail::TestResult result
        = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, trials);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    ASSERT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();

    EXPECT_GT(compared, 30'000);
    EXPECT_LT(passedOver, compared / 10);
    RecordProperty("compared", compared);
    RecordProperty("passed_over", passedOver);
}

INSTANTIATE_TEST_SUITE_P(Models, BoidEquations,
                         testing::Combine(testing::Values("standard", "directed"),
                                          testing::Values(2, 3)),
                         [](const auto& test) {
                             return std::get<0>(test.param)
                                  + std::to_string(std::get<1>(test.param));
                         });

} // namespace
} // namespace volery::test
