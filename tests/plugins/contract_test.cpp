#include "contract.h"
#include "volery/base/error.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/metrics/meter.h"
#include "volery/scenario/parameters.h"

#include <fmt/core.h>

#include <complex>

namespace volery::test {
namespace {

const std::string busyWorld = R"(
    world.capacity = 4400
    walls.block_sight = true
    wall = [{ shape = "ellipse", centre = [400, 500], size = [200, 60], angle = 20 },
            { shape = "doorway", points = [[900, 200], [950, 1000]], width = 90 }]
    zone = [{ kind = "source", shape = "circle", centre = [100, 100], radius = 50, rate = 2.5 },
            { kind = "exit", shape = "circle", centre = [1300, 200], radius = 80 }]
    group = [{ count = 2000, birth_rate = 0.02 }, { count = 1900 }, { count = 300, lifetime = 5 }])";

/// Gives `group` a value of its own for every number that it may have, and so switches on whatever
/// is off by default.
void setApart(Group& group, const BehaviourSchema& schema)
{
    for (const ParameterSchema& parameter : schema.parameters) {
        if (parameter.type != ParameterType::Number || !parameter.perGroup)
            continue;
        const double value
            = parameter.initial != 0 ? 0.8 * parameter.initial : parameter.slider.max / 8;
        group.parameters[schema.name][parameter.key]
            = {std::clamp(value, parameter.allowed.min, parameter.allowed.max)};
    }
}

/// Only to keep the test quick.
void shortenSight(Scenario& scenario, const Declaration& declaration)
{
    const double scale = 50 / Simulation(scenario, catalogue()).state().compiled->neighbourRadius;
    for (Group& group : scenario.groups) {
        for (const Radius& radius : declaration.radii) {
            const ParameterSchema& parameter = declaration.schema.parameters[radius.index];
            const double value = parameterValue(scenario, &group, scenario.behaviour, parameter);
            group.parameters[scenario.behaviour][parameter.key] = {value * scale};
        }
    }
}

TEST_P(Contract, TheHashIsTheSameOnAnyThreadsAndInstructionSetAndAfterABreak)
{
    constexpr int steps = 8;
    constexpr std::array threadCounts{1, 2, 7};
    Scenario busy = scenarioWith(1500, busyWorld);
    addMarkers(busy, {1100, 700});
    setApart(busy.groups[1], schema());
    shortenSight(busy, behaviour().declaration());

    const std::vector<InstructionSet> sets = instructionSets();
    std::size_t turn = 0;
    for (const Scenario& scenario : variantsOf(busy)) {
        SCOPED_TRACE(scenario.title);
        Simulation first(scenario, catalogue(InstructionSet::Baseline), 1);
        advance(first, steps / 2);
        State saved = *first.snapshot();
        advance(first, steps / 2);
        ASSERT_GT(first.state().births, 0);
        ASSERT_GT(first.state().deaths, 0);
        const std::string hash = hashOf(first.state());

        // Every variant meets each set and each number of threads, in pairs that differ by turns.
        for (std::size_t i = 0; i < threadCounts.size(); ++i) {
            const InstructionSet set = sets[(i + turn) % sets.size()];
            EXPECT_EQ(hashAfter(scenario, steps, threadCounts[i], set), hash)
                << nameOf(set) << " on " << threadCounts[i];
        }
        ++turn;

        // Whatever is derived from the set-up is derived anew, as it is after a checkpoint.
        saved.compiled
            = compileScenario(*saved.scenario, saved.compiled->behaviour, saved.origin, nullptr);
        Simulation resumed(saved, catalogue(), 1);
        advance(resumed, steps / 2);
        EXPECT_EQ(hashOf(resumed.state()), hash);
    }
}

bool isFinite(const std::vector<float>& values, std::size_t count)
{
    return std::all_of(values.data(), values.data() + count,
                       [](float value) { return std::isfinite(value); });
}

void expectSoundRun(const Scenario& scenario)
{
    SCOPED_TRACE(scenario.title);
    Simulation simulation(scenario, catalogue(), 1);
    advance(simulation, 4);
    const State& state = simulation.state();
    for (const Agent& agent : agentsOf(state)) {
        ASSERT_TRUE(std::isfinite(length(agent.position) + length(agent.velocity)));
        ASSERT_NEAR(length(agent.heading), 1, 1e-4);
    }
    for (const std::vector<float>& column : state.agents.own)
        EXPECT_TRUE(isFinite(column, state.agents.count));
    for (const Field& field : state.fields)
        EXPECT_TRUE(isFinite(field.values, field.values.size()));
    Meter meter(defaultMetrics(scenario, catalogue().schemas()));
    for (const Reading& reading : meter.measure(state, simulation.workers()))
        EXPECT_TRUE(std::isfinite(reading.value_or(0)));
}

const std::string smallRoom = R"(
    world.edges = "reflect"
    world.capacity = 200
    wall = [{ shape = "line", points = [[100, 20], [120, 150]] }]
    group = [{ count = 40 }])";

TEST_P(Contract, NothingIsUndefinedAtTheLimitsOfAnyParameter)
{
    Scenario room = scenarioWith(200, smallRoom);
    addMarkers(room, {160, 50});
    std::vector<Scenario> trials;
    for (const Scenario& variant : variantsOf(room)) {
        for (const auto limit : {&Range::min, &Range::max}) {
            Scenario allAtOnce = variant;
            for (const ParameterSchema& parameter : schema().parameters) {
                if (parameter.type != ParameterType::Number
                    && parameter.type != ParameterType::Integer)
                    continue;
                set(allAtOnce, parameter, parameter.allowed.*limit);
                set(trials.emplace_back(variant), parameter, parameter.allowed.*limit);
                for (const ParameterSchema& other : schema().parameters) {
                    if (limit == &Range::max ? parameter.notAbove == other.key
                                             : other.notAbove == parameter.key)
                        set(trials.back(), other, other.allowed.*limit);
                }
            }
            trials.push_back(allAtOnce);
        }
    }

    std::size_t refused = 0;
    for (const Scenario& trial : trials) {
        try {
            expectSoundRun(trial);
        } catch (const InputError& error) {
            EXPECT_NE(error.path(), "") << trial.title << error.what();
            ++refused;
        }
    }
    EXPECT_LT(refused, trials.size() / 5);
}

TEST_P(Contract, NothingIsUndefinedWithNoAgentsOrOneOrManyOnOnePoint)
{
    Scenario room = scenarioWith(200, smallRoom);
    addMarkers(room, {160, 50});
    const Vec3 point{160, 50, room.world.size.z() / 2}; // on a marker, if it heeds any
    const GivenAgent resting{point, {}};
    const GivenAgent moving{point, {1, 0, 0}};
    const GivenAgent opposed{point, {-1, 0, 0}};
    for (const auto& agents : std::vector<std::vector<GivenAgent>>{{},
                                                                   {resting},
                                                                   {moving},
                                                                   {moving, opposed},
                                                                   std::vector(20, resting),
                                                                   std::vector(20, moving)}) {
        SCOPED_TRACE(fmt::format("{} agents", agents.size()));
        room.groups = {{.name = "all", .agents = agents}};
        for (const Scenario& variant : variantsOf(room))
            expectSoundRun(variant);
    }
}

TEST_P(Contract, NoAgentPassesAWall)
{
    Scenario pen = scenarioWith(300, R"(
        world.capacity = 200
        wall = [{ shape = "line", points = [[150, 50], [250, 150], [150, 250], [50, 150]], closed = true }]
        group = [{ count = 40, birth_rate = 0.01, region = { shape = "circle", centre = [150, 150], radius = 65 } },
                 { count = 40, region = { shape = "circle", centre = [40, 40], radius = 40 } }])");
    addMarkers(pen, {280, 150});
    const ParameterSchema& speed = schema().parameters[behaviour().declaration().startSpeed->index];
    int turn = 0;
    for (Scenario scenario : variantsOf(pen)) {
        for (const double stride : {4, 90}) {
            scenario.dt = stride / speed.initial;
            scenario.groups[0].birthRate = 0.01 / scenario.dt;
            scenario.wallSettings.contact = static_cast<Contact>(turn++ % 3);
            Simulation simulation(scenario, catalogue(), 1);
            for (int step = 0; step < 60; ++step) {
                simulation.advance();
                for (const Agent& agent : agentsOf(simulation.state())) {
                    const Vec2 offset = flat(agent.position) - Vec2{150, 150};
                    ASSERT_EQ(std::abs(offset.x()) + std::abs(offset.y()) < 100, agent.group == 0)
                        << scenario.title << "stride " << stride << ", step " << step;
                }
            }
        }
    }
}

/// Sums over a flock that are zero on average if no direction and no hand is favoured. A grid has
/// four directions of its own, which would show in the fourth harmonic.
std::vector<double> leaningsOf(const std::vector<Agent>& before, const std::vector<Agent>& after,
                               int harmonics)
{
    std::vector<double> sums(3 + 2 * static_cast<std::size_t>(harmonics));
    const auto add = [&](const Vec3& heading, double sign) {
        sums[1] += sign * heading.z();
        sums[2] += sign * heading.z() * heading.z();
        std::complex<double> power = sign;
        for (std::size_t place = 3; place < sums.size(); place += 2) {
            power *= std::complex(heading.x(), heading.y());
            sums[place] += power.real();
            sums[place + 1] += power.imag();
        }
    };
    for (const Agent& agent : before)
        add(agent.heading, -1);
    for (const Agent& agent : after) {
        add(agent.heading, 1);
        if (agent.id < before.size())
            sums[0] += cross(flat(before[agent.id].heading), flat(agent.heading));
    }
    return sums;
}

void expectNoLeaning(Scenario scenario, int harmonics)
{
    constexpr std::uint64_t seeds = 500;
    constexpr double rounding = 1e-6 * seeds;
    std::vector<std::vector<double>> samples;
    for (scenario.seed = 0; scenario.seed < seeds; ++scenario.seed) {
        Simulation simulation(scenario, catalogue(), 1);
        const std::vector<Agent> before = agentsOf(simulation.state());
        advance(simulation, 12);
        samples.push_back(leaningsOf(before, agentsOf(simulation.state()), harmonics));
    }
    for (std::size_t leaning = 0; leaning < samples[0].size(); ++leaning) {
        double sum = 0;
        double squares = 0;
        for (const std::vector<double>& sample : samples) {
            sum += sample[leaning];
            squares += sample[leaning] * sample[leaning];
        }
        const double standardError = std::sqrt(squares);
        EXPECT_LE(std::abs(sum), 4 * standardError + rounding)
            << scenario.title << "leaning " << leaning;
    }
}

TEST_P(Contract, NoDirectionIsFavouredOverManySeeds)
{
    Scenario ball = scenarioWith(
        320, fmt::format("world.capacity = 60\ngroup = [{{ count = 24, region = {{ shape = "
                         "'circle', centre = [160, 160{}], radius = 60 }} }}]",
                         GetParam().dimensions == 3 ? ", 160" : ""));
    const int harmonics = behaviour().declaration().fields.empty() ? 4 : 3;
    for (const Scenario& scenario : variantsOf(ball))
        expectNoLeaning(scenario, harmonics);

    // With no neighbours to jostle it, a much slighter leaning shows.
    ball.groups[0].count = 1;
    expectNoLeaning(ball, harmonics);
}

TEST_P(Contract, AWallThatBlocksSightHidesAgentsFromEachOther)
{
    if (behaviour().declaration().radii.empty())
        GTEST_SKIP() << "It perceives no neighbours.";
    Scenario alone
        = scenarioWith(3000, "wall = [{ shape = 'line', points = [[1500, 0], [1500, 3000]] }]");
    const double reach = Simulation(alone, catalogue()).state().compiled->neighbourRadius;
    const Vec3 middle = alone.world.size / 2;
    alone.groups = {{.name = "all", .agents = {{middle - Vec3{reach / 8, 0, 0}, {0, 1, 0}}}}};

    Scenario together = alone;
    for (const double share : {0.05, 0.2, 0.5, 0.8})
        together.groups[0].agents.push_back({middle + Vec3{share * reach, 0, 0}, {1, 0, 0}});
    EXPECT_EQ(agentsAfter(together, 5)[0], agentsAfter(alone, 5)[0]);
    together.wallSettings.blockSight = false;
    EXPECT_NE(agentsAfter(together, 5)[0], agentsAfter(alone, 5)[0]);
}

} // namespace
} // namespace volery::test
