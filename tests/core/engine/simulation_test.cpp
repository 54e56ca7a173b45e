#include "support/flocks.h"
#include "volery/geometry/angle.h"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <atomic>

namespace {
std::atomic<std::int64_t> allocations;
} // namespace

// Counts the allocations of this whole program, the core library's included.
[[gnu::noinline]] void* operator new(std::size_t size)
{
    ++allocations;
    if (void* memory = std::malloc(size))
        return memory;
    throw std::bad_alloc();
}

// std::stable_sort asks this way, and frees through the functions below.
void* operator new(std::size_t bytes, const std::nothrow_t& /*unused*/) noexcept
{
    try {
        return operator new(bytes);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept
{
    std::free(memory);
}

namespace volery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Start, GroupsBeginInTheirRegionsAtFullSpeedWithIdsInFileOrder)
{
    const std::vector<Agent> agents = agentsAfter(scenarioFrom(R"(
        wall = [{ shape = "rectangle", centre = [150, 400], size = [100, 800] }]
        [[group]]
        count = 200
        heading = 90
        region = { shape = "circle", centre = [200, 400], radius = 80 }
        [[group]]
        agents = [[10.5, 20.25, 7, 0]])"),
                                                  0);
    ASSERT_EQ(agents.size(), 201U);
    for (const Agent& agent : std::span(agents).first(200)) {
        EXPECT_LE(length(agent.position - Vec3{200, 400, 0}), 80.001);
        EXPECT_GT(agent.position.x(), 200);
        EXPECT_EQ(agent.velocity, (Vec3{0, 3, 0}));
    }
    EXPECT_TRUE(agents.back() == (Agent{200, 1, {10.5, 20.25, 0}, {7, 0, 0}, {1, 0, 0}}));
}

TEST(Start, ARegionWithNoFreeSpaceIsRefused)
{
    EXPECT_THAT(refusalOf(scenarioFrom(R"(
        wall = [{ shape = "circle", centre = [200, 400], radius = 90 }]
        group = [{ name = "a", region = { shape = "circle", centre = [200, 400], radius = 80 } }])")),
                HasSubstr("group.a.region: The start region of group \"a\" has no free space"));
}

TEST(Start, AGivenAgentInAWallMovesOutWithAWarning)
{
    Simulation simulation(scenarioFrom(R"(
        wall = [{ shape = "circle", centre = [200, 400], radius = 90 }]
        group = [{ agents = [[210, 400, 1, 0], [20, 20, 1, 0]] }])"),
                          catalogue());
    EXPECT_NEAR(agentsOf(simulation.state())[0].position.x(), 290, 0.01);
    EXPECT_THAT(simulation.takeWarnings(), ElementsAre(HasSubstr("(1 of them)")));
    EXPECT_TRUE(simulation.takeWarnings().empty());
}

TEST(Start, MoreAgentsThanMemoryHoldsAreRefusedBeforeAllocating)
{
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer needs terabytes of address space.";
#endif
    const Scenario scenario = scenarioFrom("group = [{ name = 'all', count = 1e8 }]");
    rlimit usual{};
    ASSERT_EQ(getrlimit(RLIMIT_AS, &usual), 0);
    const rlimit capped{2'000'000'000, usual.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_AS, &capped), 0);
    const std::string refusal = refusalOf(scenario);
    setrlimit(RLIMIT_AS, &usual);
    EXPECT_THAT(refusal, HasSubstr("group.all.count: 100000000 agents need about"));
}

TEST(Precision, AFlockFarOutUnderOpenEdgesFliesAsItWouldAtHome)
{
    Scenario home = scenarioFrom(R"(
        world.edges = "open"
        group = [{ agents = [[0, 0, 2, 1], [10, 5, 1, 2], [-7, 12, 2, 0]] }])");
    Scenario far = home;
    const Vec3 shift{1e11, -3e10, 0};
    for (GivenAgent& agent : far.groups[0].agents)
        agent.position += shift;

    const std::vector<Agent> expected = agentsAfter(home, 20);
    for (const Agent& agent : agentsAfter(far, 20))
        EXPECT_LT(length(agent.position - shift - expected[agent.id].position), 0.01);
}

TEST(Precision, TheOriginFollowsALongMigration)
{
    Simulation simulation(scenarioFrom(R"(
        world.edges = "open"
        group = [{ agents = [[0, 0, 2.3, 0.01]] }])"),
                          catalogue());
    advance(simulation, 300'000);
    const Vec3 position = agentsOf(simulation.state())[0].position;
    EXPECT_NEAR(position.x(), 2.3 * 300'000, 2.3 * 300'000 * 2e-4); // floats alone are 0.3% out
    EXPECT_TRUE(simulation.takeWarnings().empty());
}

TEST(Precision, TheOriginGoesWithARestart)
{
    Simulation simulation(scenarioFrom(R"(
        world.edges = "open"
        group = [{ count = 50, region = { shape = "circle", centre = [1e9, 1e9], radius = 50 } }])"),
                          catalogue());
    simulation.apply(Restart{Circle{{600, 400}, 5}});
    EXPECT_EQ(simulation.state().origin, Vec3{});
    for (const Agent& agent : agentsOf(simulation.state()))
        EXPECT_LT(length(agent.position - Vec3{600, 400, 0}), 5.001);
}

TEST(Precision, AVastWorldRunsWithAWarning)
{
    Simulation simulation(scenarioFrom("world.size = [1e9, 1e9]\ngroup = [{ count = 10 }]"),
                          catalogue());
    advance(simulation, 600);
    EXPECT_THAT(simulation.takeWarnings(), ElementsAre(HasSubstr("too coarse")));
}

TEST(Switching, ToDefaultsThatDwarfTheWorldGivesAWarning)
{
    for (const int width : {100, 1200}) {
        Simulation simulation(
            scenarioFrom("behaviour = 'grazer'\nworld.size = [" + std::to_string(width) + ", 80]"),
            catalogue());
        simulation.apply(setting("behaviour", {"standard"}));
        if (width == 100)
            EXPECT_THAT(simulation.takeWarnings(), ElementsAre(HasSubstr("as far as 80")));
        else
            EXPECT_THAT(simulation.takeWarnings(), testing::IsEmpty());
    }
}

TEST(Step, AllocatesNothingOnceWarmWhileNoValueChanges)
{
    Simulation simulation(scenarioFrom(R"(
        world = { edges = "reflect", capacity = 1000 }
        wall = [{ shape = "circle", centre = [200, 400], radius = 90 }]
        zone = [{ kind = "source", shape = "circle", centre = [900, 400], radius = 9, rate = 2 }]
        parameters.standard = { noise = 30, cohesion = 0 }
        group = [{ count = 1000, lifetime = 20, birth_rate = 0.5 }])"),
                          catalogue(), 1);
    advance(simulation, 500);
    const std::int64_t before = allocations;
    advance(simulation, 100);
    EXPECT_GT(before, 0);
    EXPECT_EQ(allocations, before);
}

struct Pen {
    std::string name;
    std::vector<Vec2> corners; ///< Convex, anticlockwise.

    bool holds(const Agent& agent) const
    {
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Vec2& from = corners[index];
            if (cross(corners[(index + 1) % corners.size()] - from, flat(agent.position) - from)
                <= 0)
                return false;
        }
        return true;
    }
};

void PrintTo(const Pen& pen, std::ostream* out)
{
    *out << pen.name;
}

Pen roundPen()
{
    Pen pen{"Round", {}};
    for (int degrees = 0; degrees < 360; degrees += 3)
        pen.corners.push_back(Vec2{600, 400} + direction(degrees) * 40);
    return pen;
}

class ClosedPen : public testing::TestWithParam<Pen> { };

TEST_P(ClosedPen, HoldsAgentsThatCrossItManyTimesInAStep)
{
    const Pen& pen = GetParam();
    for (const Contact contact : {Contact::Reflect, Contact::Slide}) {
        for (const double depth : {0, 90}) {
            Scenario scenario = scenarioFrom("parameters.standard = { min_speed = 50, max_speed = "
                                             "900, noise = 20, wall_weight = 0 }");
            scenario.world.size[2] = depth;
            scenario.wallSettings.contact = contact;
            scenario.walls = {{.shape = Line{pen.corners, 0, true}}};
            scenario.groups[0].count = 60;
            scenario.groups[0].region = Polygon{pen.corners, {}};

            Simulation simulation(scenario, catalogue());
            const std::vector<Agent> start = agentsOf(simulation.state());
            for (int step = 0; step < 300; ++step) {
                simulation.advance();
                const auto held = [&](const Agent& agent) { return pen.holds(agent); };
                ASSERT_EQ(std::ranges::count_if(agentsOf(simulation.state()), held), 60) << step;
            }
            EXPECT_NE(flat(agentsOf(simulation.state())[0].position), flat(start[0].position));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(
    Shapes, ClosedPen,
    testing::Values(Pen{"Square", {{560, 360}, {640, 360}, {640, 440}, {560, 440}}}, roundPen(),
                    Pen{"Wedge", {{500, 400}, {700, 397}, {700, 403}}}),
    testing::PrintToStringParamName());

} // namespace
} // namespace volery::test
