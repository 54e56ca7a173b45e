#include "support/flocks.h"

#include <gmock/gmock.h>

namespace volery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view breedingFlock = R"(
    behaviour = "vicsek"
    parameters.vicsek.radius = 1
    group = [{ count = 100, birth_rate = 0.05 }]
)";

TEST(Capacity, DropsNoBirthByDefault)
{
    Simulation simulation(scenarioFrom(breedingFlock), catalogue(), 1);
    advance(simulation, 120);
    EXPECT_NEAR(simulation.state().agents.count, 37'000, 4000);
    EXPECT_EQ(simulation.state().droppedBirths, 0);
    EXPECT_THAT(simulation.takeWarnings(), IsEmpty());
}

TEST(Capacity, LetsSourcesAndReleasesThrough)
{
    Simulation simulation(scenarioFrom(R"(
        behaviour = "vicsek"
        parameters.vicsek.radius = 1
        group = [{ count = 0 }]
        zone = [{ kind = "source", rate = 9000, shape = "circle", centre = [400, 400], radius = 300 }]
        event = [{ step = 1, release.count = 30000 }]
    )"),
                          catalogue(), 1);
    advance(simulation, 2);
    EXPECT_EQ(simulation.state().agents.count, 48'000);
    EXPECT_EQ(simulation.state().droppedBirths, 0);
}

TEST(Capacity, IsAMillionThatASmallRunDoesNotPayFor)
{
    Simulation simulation(Scenario{}, catalogue(), 1);
    advance(simulation, 2);
    EXPECT_EQ(simulation.state().capacity, 1'000'000);
    EXPECT_LT(simulation.state().agents.id.capacity(), 1000U);
}

TEST(Capacity, GrowsWithTheGroupsAndDoesNotFallWithThem)
{
    Simulation simulation(scenarioFrom("group = [{ count = 10 }, { count = 250000 }]"), catalogue(),
                          1);
    simulation.apply(RemoveItems{{{ItemKind::Group, 1}}});
    EXPECT_EQ(simulation.state().agents.count, 10);
    EXPECT_EQ(simulation.state().capacity, 1'000'040);
}

TEST(Capacity, ReportsTheFirstDroppedBirthOnce)
{
    Simulation simulation(scenarioFrom("world.capacity = 150" + std::string(breedingFlock)),
                          catalogue(), 1);
    advance(simulation, 40);
    EXPECT_EQ(simulation.state().agents.count, 150);
    EXPECT_THAT(simulation.takeWarnings(), ElementsAre(HasSubstr("world.capacity, which is 150")));
}

TEST(Capacity, StaysSmallWhileAMouldGrows)
{
    Simulation simulation(
        scenarioFrom("behaviour = 'physarum'\nworld.size = [100, 100]\ngroup = [{ count = 10 }]"),
        catalogue(), 1);
    EXPECT_EQ(simulation.state().capacity, 1'000'000);
    simulation.apply(setting("group.0.growth", {true}));
    EXPECT_EQ(simulation.state().capacity, 10'000);
    simulation.apply(setting("behaviour", {std::string("standard")}));
    simulation.apply(ReleaseAgents{0, 12'000});
    simulation.apply(setting("behaviour", {std::string("physarum")}));
    EXPECT_EQ(simulation.state().capacity, 12'010);
}

TEST(Capacity, OfAGrowingMouldIsMeantToBeFull)
{
    Simulation simulation(scenarioFrom(R"(
        behaviour = "physarum"
        world = { size = [100, 100], capacity = 20 }
        parameters.physarum.growth = true
        group = [{ count = 10 }]
    )"),
                          catalogue(), 1);
    advance(simulation, 10);
    EXPECT_GT(simulation.state().droppedBirths, 0);
    EXPECT_THAT(simulation.takeWarnings(), IsEmpty());
}

TEST(Capacity, OfAnOlderCheckpointIsRaised)
{
    State stored = Simulation(Scenario{}, catalogue(), 1).state();
    stored.capacity = 10'000;
    const Simulation resumed(stored, catalogue(), 1);
    EXPECT_EQ(resumed.state().capacity, 1'000'000);
    EXPECT_EQ(hashOf(resumed.state()), hashOf(stored));
}

} // namespace
} // namespace volery::test
