// Results converge as `dt` shrinks, to values that are worked out by hand where that can be done.

#include "support/flocks.h"
#include "volery/geometry/angle.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

namespace volery::test {
namespace {

constexpr double shortestStep = 0.0001;

Simulation startedWithStep(const std::string& toml, double dt)
{
    Scenario scenario = scenarioFrom(toml);
    scenario.dt = dt;
    return {scenario, catalogue(), 1};
}

void advanceBy(Simulation& simulation, double time)
{
    advance(simulation, static_cast<int>(std::lround(time / simulation.state().scenario->dt)));
}

std::vector<Agent> agentsAtTime(const std::string& toml, double dt, double time)
{
    Simulation simulation = startedWithStep(toml, dt);
    advanceBy(simulation, time);
    return agentsOf(simulation.state());
}

double bearingOf(const Agent& agent)
{
    return std::atan2(agent.heading.y(), agent.heading.x()) * 180 / std::numbers::pi;
}

TEST(ShortSteps, AlignmentClosesAGapInVelocityAtItsRate)
{
    const std::string pair = R"(
        world.size = [2, 2]
        parameters.standard = { alignment = 0.005, cohesion = 0, separation = 0, separation_radius = 0, neighbour_radius = 5, field_of_view = 360, min_speed = 0, max_speed = 5 }
        group = [{ agents = [[1, 1, 3.0, 0], [1, 1.1, 2.98, 0]] }])";
    for (const auto& [dt, time] : {std::pair{0.1, 100}, {0.001, 100}, {shortestStep, 10}}) {
        const std::vector<Agent> agents = agentsAtTime(pair, dt, time);
        EXPECT_NEAR(agents[0].velocity.x() - agents[1].velocity.x(), 0.02 * std::exp(-0.01 * time),
                    1e-5)
            << dt;
    }
}

TEST(ShortSteps, SlowSidewaysTravelAddsUpUnderAnyBehaviourAndEdges)
{
    for (const char* setUp :
         {"behaviour = 'vicsek'", "behaviour = 'standard'",
          "behaviour = 'physarum'\nworld.edges = 'reflect'",
          "behaviour = 'leadership'\nworld.edges = 'open'",
          "wall = [{ shape = 'line', points = [[1100.2, 0], [1100.2, 700]] }]"}) {
        const std::string toml = std::string(setUp) + R"(
            parameters.vicsek = { noise = 0, speed = 2.5, radius = 0 }
            parameters.standard.wall_weight = 0
            parameters.leadership.noise = 0
            parameters.physarum = { speed = 2.5, turn_angle = 0, cell_size = 400 }
            group = [{ agents = [[1100, 100, 0.02, 2.5]] }])";
        for (const double dt : {0.01, shortestStep}) {
            const Agent agent = agentsAtTime(toml, dt, 2)[0];
            EXPECT_NEAR(agent.position.x(), 1100.04, 2e-4) << setUp << dt;
            EXPECT_NEAR(agent.position.y(), 105, 5e-4) << setUp << dt;
        }
    }
}

TEST(ShortSteps, ASlowAgentCrossesOrTurnsAtTheEdgeOnTime)
{
    // A step is a fortieth of the gap between floats at the far edges.
    for (const auto& [edges, x, z] :
         {std::tuple{"wrap", 0.03, 1199.97}, {"reflect", 1199.97, 0.03}}) {
        const Agent agent = agentsAtTime(fmt::format(R"(
            world = {{ size = [1200, 1200, 1200], edges = "{}" }}
            parameters.standard = {{ min_speed = 0, wall_weight = 0 }}
            group = [{{ agents = [[1199.97, 600, 0.03, 0.03, 0.01, -0.03]] }}])",
                                                     edges),
                                         shortestStep, 2)[0];
        EXPECT_LT(length(agent.position - Vec3{x, 600.02, z}), 3e-4) << edges;
    }
}

TEST(ShortSteps, ATurnLimitLeavesNoiseItsWholeSize)
{
    for (const char* size : {"[100, 100]", "[100, 100, 100]"}) {
        for (const auto& [dt, time, noise, limit] : {std::tuple{1.0, 10.0, 10.0, 30.0},
                                                     {0.01, 10, 10, 30},
                                                     {1, 10, 10, 1},
                                                     {0.1, 10, 10, 1},
                                                     {shortestStep, 0.025, 200, 30}}) {
            const std::string toml = fmt::format(R"(
                world.size = {}
                parameters.standard = {{ neighbour_radius = 0, separation_radius = 0, noise = {}, max_turn_rate = {} }}
                group = [{{ count = 4000, heading = 0 }}])",
                                                 size, noise, limit);
            Vec3 mean;
            for (const Agent& agent : agentsAtTime(toml, dt, time)) {
                mean += agent.heading / 4000;
                ASSERT_NEAR(length(agent.velocity), 3, 1e-5);
            }
            // exp(-variance / 2), for a variance of 1000 square degrees
            EXPECT_NEAR(length(mean), 0.8587, 0.009) << size << " " << dt << " " << limit;
        }
    }
}

TEST(ShortSteps, SlowTurnsKeepTheirRate)
{
    // A step turns by a third of the gap between the floats of the heading.
    for (const char* behaviour : {"standard", "directed", "leadership", "collective-memory"}) {
        for (const char* depth : {"", ", 800"}) {
            const std::string toml = fmt::format(R"(
                behaviour = "{0}"
                world = {{ size = [1200, 800{1}], edges = "open" }}
                parameters.{0} = {{ max_turn_rate = 0.01, noise = 0 }}
                marker = [{{ kind = "attractor", position = [0, 700{1}], strength = 0.01 }}]
                group = [{{ agents = [[600, 100{1}, 2, 2{2}]] }}])",
                                                 behaviour, depth, *depth != 0 ? ", 0" : "");
            const Agent agent = agentsAtTime(toml, shortestStep, 2)[0];
            EXPECT_NEAR(bearingOf(agent), 45.02, 2e-5) << behaviour << depth;
            EXPECT_NEAR(length(agent.heading), 1, 2e-7);
        }
    }
}

TEST(ShortSteps, AnErrorInEachDecisionOnlySlowsASmallTurn)
{
    // The agent wants to go half way to its preference, so it is 30 degrees off course.
    const Agent agent = agentsAtTime(R"(
        behaviour = "leadership"
        parameters.leadership = { noise = 30, max_turn_rate = 0.1, preference_weight = 1, preferred_direction = 105 }
        group = [{ agents = [[600, 100, 2, 2]] }])",
                                     shortestStep, 2)[0];
    EXPECT_NEAR(bearingOf(agent), 45 + 0.2 * std::erf(1 / std::numbers::sqrt2), 0.004);
}

TEST(ShortSteps, AWeakForceTurnsABoidThatIsHeldToOneSpeed)
{
    // The force is 1e-4 at right angles, and the speed 3.
    const Agent agent = agentsAtTime(R"(
        world.edges = "open"
        parameters.standard = { min_speed = 3, max_force = 1e-4 }
        marker = [{ kind = "attractor", position = [-1e6, 1e6], strength = 1 }]
        group = [{ agents = [[0, 0, 2, 2]] }])",
                                     shortestStep, 3)[0];
    EXPECT_NEAR(bearingOf(agent), 45 + 1e-4 * 180 / std::numbers::pi, 2e-5);
    EXPECT_NEAR(length(agent.velocity), 3, 1e-6);
}

TEST(ShortSteps, ABoidPressedToASlopingWallSlidesAsAlongARail)
{
    // The attractor lies behind the wall, 10 along it, so the boid swings at 0.01 radians a unit.
    const Agent agent = agentsAtTime(R"(
        walls.contact = "slide"
        parameters.standard = { min_speed = 0, wall_weight = 0 }
        wall = [{ shape = "line", points = [[920, 540], [1080, 660]], thickness = 0 }]
        marker = [{ kind = "attractor", position = [1188, 366], strength = 1e-4 }]
        group = [{ agents = [[999.9997, 600.0004, 0.8, 0.6]] }])",
                                     shortestStep, 5)[0];
    const Vec3 along{0.8, 0.6, 0};
    const Vec3 offset = agent.position - Vec3{1000, 600, 0};
    EXPECT_NEAR(dot(offset, along), 10 * (1 - std::cos(0.05)) + 100 * std::sin(0.05), 3e-4);
    EXPECT_NEAR(dot(agent.velocity, along), 0.1 * std::sin(0.05) + std::cos(0.05), 1e-5);
    EXPECT_THAT(cross(flat(along), flat(offset)),
                testing::AllOf(testing::Gt(0), testing::Lt(1e-3)));
}

TEST(ShortSteps, NoAgentCreepsThroughAWall)
{
    for (const char* behaviour : {"standard", "leadership", "vicsek"}) {
        for (const char* contact : {"reflect", "slide"}) {
            Simulation simulation = startedWithStep(fmt::format(R"(
                behaviour = "{0}"
                walls.contact = "{1}"
                parameters.{0} = {{ wall_weight = 0 }}
                wall = [{{ shape = "line", points = [[1000, 600], [1000.2, 600.03], [1000.05, 600.1]], closed = true, thickness = 0 }}]
                marker = [{{ kind = "attractor", position = [1100, 610], strength = 1 }}]
                group = [{{ count = 8, region = {{ shape = "circle", centre = [1000.07, 600.05], radius = 0.01 }} }}])",
                                                                behaviour, contact),
                                                    shortestStep);
            const std::array<Vec2, 4> corners{
                {{1000, 600}, {1000.2, 600.03}, {1000.05, 600.1}, {1000, 600}}};
            for (int step = 0; step < 3000; ++step) {
                simulation.advance();
                for (const Agent& agent : agentsOf(simulation.state())) {
                    for (int side = 0; side < 3; ++side)
                        ASSERT_GT(cross(corners[side + 1] - corners[side],
                                        flat(agent.position) - corners[side]),
                                  0)
                            << behaviour << " " << contact << " " << step;
                }
            }
        }
    }
}

TEST(ShortSteps, AFlocksPathsConvergeInProportionToTheStep)
{
    for (const char* behaviour : {"standard", "leadership", "collective-memory"}) {
        const std::string toml = fmt::format(R"(
            behaviour = "{}"
            parameters.standard = {{ field_of_view = 360, max_turn_rate = 10 }}
            parameters.leadership = {{ noise = 0, repulsion_radius = 0 }}
            parameters.collective-memory = {{ noise = 0, repulsion_radius = 0, memory_weight = 0.5 }}
            group = [{{ agents = [[1000, 700, 2, 1], [1008, 703, 0, 2], [1003, 709, -1, 2], [996, 705, 2, -1]] }}])",
                                             behaviour);
        const std::vector<Agent> finest = agentsAtTime(toml, shortestStep, 2);
        for (const double dt : {0.1, 0.01, 0.001}) {
            for (const Agent& agent : agentsAtTime(toml, dt, 2))
                EXPECT_LT(length(agent.position - finest[agent.id].position), dt + 2e-4)
                    << behaviour << " " << dt;
        }
    }
}

TEST(ShortSteps, SiteMemoryFadesAtItsRateAcrossAWrappedEdge)
{
    Simulation simulation = startedWithStep(R"(
        behaviour = "collective-memory"
        parameters.collective-memory = { speed = 2, max_turn_rate = 0, memory_time = 200 }
        group = [{ agents = [[1195, 50, 1, 0]] }])",
                                            shortestStep);
    advanceBy(simulation, 5);
    EXPECT_NEAR(simulation.state().agents.own[0][0], 400 * std::expm1(-5.0 / 200), 2e-4);
}

TEST(ShortSteps, AFounderLivesForItsLifetime)
{
    Simulation simulation = startedWithStep(R"(
        behaviour = "physarum"
        world = { size = [30, 30], capacity = 1 }
        parameters.physarum = { growth = true, growth_lifetime = 10, cell_size = 30 }
        group = [{ count = 1 }])",
                                            shortestStep);
    while (simulation.state().deaths == 0)
        simulation.advance();
    EXPECT_NEAR(simulation.state().time, 10, 1.5 * shortestStep);
}

TEST(ShortSteps, LifetimesSourcesAndBirthsKeepTheirRates)
{
    Simulation simulation = startedWithStep(R"(
        parameters.standard = { neighbour_radius = 0, separation_radius = 0 }
        group = [{ count = 500, birth_rate = 2 }, { name = "brief", count = 0, lifetime = 0.205 }]
        zone = [{ kind = "source", group = "brief", shape = "circle", centre = [50, 50], radius = 9, rate = 100 }])",
                                            shortestStep);
    advanceBy(simulation, 0.5);
    const std::vector<Agent> agents = agentsOf(simulation.state());
    EXPECT_NEAR(static_cast<double>(std::ranges::count(agents, 0, &Agent::group)),
                500 * std::numbers::e, 150); // three standard deviations
    EXPECT_EQ(std::ranges::count(agents, 1, &Agent::group), 21);
    EXPECT_EQ(simulation.state().deaths, 29);
}

TEST(ShortSteps, TinyRandomTurnsDoNotLengthenAHeading)
{
    const Agent agent = agentsAtTime(R"(
        behaviour = "grazer"
        parameters.grazer = { wander = 0.01, energy = 1000, cell_size = 400 }
        group = [{ count = 1, heading = 0 }])",
                                     shortestStep, 0.09)[0];
    EXPECT_NEAR(agent.heading.x() * agent.heading.x() + agent.heading.y() * agent.heading.y(), 1,
                4e-7);
}

/// Births, deaths, walls, changes of `dt` across 1, and switches of behaviour.
Scenario everythingInShortSteps(const char* size)
{
    return scenarioFrom(fmt::format(R"(
        dt = 0.001
        world.size = {}
        walls.contact = "slide"
        parameters.standard = {{ noise = 5, neighbour_radius = 9, separation_radius = 4 }}
        parameters.collective-memory = {{ memory_weight = 1, attraction_radius = 25 }}
        group = [{{ count = 2500, birth_rate = 0.5, lifetime = 3 }},
                 {{ name = "other", count = 500, parameters.standard = {{ noise = 0, max_turn_rate = 5 }} }}]
        wall = [{{ shape = "line", points = [[20, 15], [245, 250]], thickness = 2 }}]
        event = [{{ step = 3, set = {{ dt = 1 }} }}, {{ step = 5, set = {{ dt = 0.01 }} }},
                 {{ step = 7, set = {{ behaviour = "collective-memory" }} }},
                 {{ step = 9, set = {{ "group.other.parameters.collective-memory.max_turn_rate" = 1e6 }} }},
                 {{ step = 11, set = {{ behaviour = "standard" }} }}])",
                                    size));
}

TEST(ShortSteps, GiveTheSameBitsOnAnyThreadsAndInstructionSetAndFromAnySnapshot)
{
    constexpr int steps = 14;
    for (const char* size : {"[300, 300]", "[300, 300, 50]"}) {
        const Scenario scenario = everythingInShortSteps(size);
        const std::string hash = hashAfter(scenario, steps);
        for (const InstructionSet set : instructionSets())
            EXPECT_EQ(hashAfter(scenario, steps, 2, set), hash);

        Simulation simulation(scenario, catalogue(), 1);
        for (int step = 0; step < steps; step += 2, advance(simulation, 2)) {
            Simulation resumed(*simulation.snapshot(), catalogue(), 1);
            advance(resumed, steps - step);
            EXPECT_EQ(hashOf(resumed.state()), hash) << step;
        }
    }
}

TEST(ShortSteps, RemaindersFollowTheirAgentsThroughSortsDeathsAndSwitches)
{
    // Each agent has a slow velocity of its own, and fast ones keep the rows changing.
    Scenario scenario = scenarioFrom(R"(
        dt = 0.001
        parameters.standard = { separation = 0, alignment = 0, cohesion = 0, min_speed = 0, max_speed = 900 }
        parameters.directed = { separation = 0, alignment = 0, cohesion = 0, min_speed = 0, max_speed = 900 }
        group = [{ count = 1 }, { count = 30, lifetime = 0.4, birth_rate = 2 }]
        event = [{ step = 500, set = { behaviour = "directed" } }, { step = 700, set = { dt = 0.0005 } }])");
    std::vector<GivenAgent>& slow = scenario.groups[0].agents;
    for (int index = 0; index < 20; ++index)
        slow.push_back({{1030.0 + 8 * index, 600, 0}, lifted(direction(18.0 * index)) * 0.02});
    const std::vector<Agent> agents = agentsAfter(scenario, 1300);
    for (std::size_t id = 0; id < slow.size(); ++id)
        EXPECT_LT(length(agents[id].position - slow[id].position - slow[id].velocity), 7e-5) << id;
}

TEST(ShortSteps, RemaindersCountInTheHashAndTakeNoMemoryAtLongerSteps)
{
    Simulation simulation = startedWithStep("group = [{ count = 20 }]", 1);
    advance(simulation, 2);
    EXPECT_FALSE(simulation.state().agents.remainders);

    State state = simulation.state();
    Remainders& remainders = state.agents.remainders.emplace();
    state.agents.resize(state.agents.count);
    EXPECT_EQ(hashOf(state), hashOf(simulation.state()));
    remainders.velocity.axes[1][7] = 1e-9F;
    EXPECT_NE(hashOf(state), hashOf(simulation.state()));

    simulation.apply(setting("dt", {0.5}));
    simulation.advance();
    EXPECT_TRUE(simulation.state().agents.remainders);
    simulation.apply(setting("dt", {1.0}));
    simulation.advance();
    EXPECT_FALSE(simulation.state().agents.remainders);
}

TEST(ShortSteps, WarnOfCoarsePositionsOnlyWhereTheyBlurPerception)
{
    EXPECT_THAT(startedWithStep("", shortestStep).takeWarnings(), testing::IsEmpty());
    EXPECT_THAT(startedWithStep("world.size = [1e9, 1e9]", 0.5).takeWarnings(),
                testing::ElementsAre(testing::HasSubstr("perceive as far as 80")));
}

} // namespace
} // namespace volery::test
