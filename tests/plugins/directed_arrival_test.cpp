#include "../core/geometry/plain_geometry.h"
#include "arrival.h"
#include "volery/base/progress.h"
#include "volery/engine/compiled_scenario.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>
#include <set>

namespace volery::test {
namespace {

using testing::ElementsAre;

TEST(Arriving, AFlockBetweenTwoGoalsDoesNotSwingForEver)
{
    Scenario scenario = hall(flockAt(30, 450, 300, 20) + R"(
        wall = [{ shape = "line", points = [[0, 250], [780, 250]], thickness = 6 },
                { shape = "line", points = [[120, 350], [900, 350]], thickness = 6 }])");
    addExit(scenario, {250, 150, 0}, 25);
    addExit(scenario, {650, 450, 0}, 25);
    EXPECT_EQ(arrivalOf(scenario, 1000).left, 30);
}

TEST(Arriving, AnExitInSightBeatsANearerOneBehindAWall)
{
    Scenario scenario = hall(flockAt(60, 400, 60, 30) + R"(
        wall = [{ shape = "line", points = [[450, 0], [450, 520]], thickness = 6 }])");
    addExit(scenario, {520, 60, 0}, 25);
    addExit(scenario, {100, 60, 0}, 25);
    EXPECT_THAT(exitCounts(scenario, 600), ElementsAre(0, 60));
}

TEST(Arriving, AnExitDrawnOnAThickWallIsReachedFromEitherSide)
{
    const std::string line = "{ shape = 'line', points = [[700, 0], [700, 600]], thickness = 6 }";
    const std::vector<std::string> walls{
        line,
        line + ", { shape = 'line', points = [[600, 300], [900, 300]], thickness = 6 }",
        "{ shape = 'rectangle', centre = [700, 300], size = [6, 700] }",
        "{ shape = 'circle', centre = [700, 300], radius = 15 }",
    };
    for (const std::string& wall : walls) {
        for (const double x : {700, 702, 703}) {
            for (const Edges edges : {Edges::Reflect, Edges::Wrap}) {
                Scenario scenario = hall(R"(
                    group = [{ agents = [[350, 300, 3, 0], [800, 100, 3, 0]] }]
                    wall = [{ shape = "line", points = [[300, 100], [400, 100], [400, 500], [300, 500]] }, )"
                                         + wall + "]");
                scenario.world.edges = edges;
                addExit(scenario, {x, 300, 0}, 25);
                EXPECT_THAT(Simulation(scenario, catalogue()).takeWarnings(), testing::IsEmpty());
                EXPECT_THAT(exitCounts(scenario, 1000), ElementsAre(2)) << wall << " " << x;
            }
        }
    }
}

TEST(Arriving, AnExitInAWrappedCornerIsNotSoughtThroughAThinWall)
{
    for (const int wall : {0, 900}) {
        for (const Vec3& corner : {Vec3{}, Vec3{900, 0, 0}, Vec3{0, 600, 0}, Vec3{900, 600, 0}}) {
            Scenario scenario = hall(fmt::format(R"(
                group = [{{ agents = [[30, 30, 1, 0], [870, 30, 1, 0], [30, 570, 1, 0], [870, 570, 1, 0]] }}]
                wall = [{{ shape = "doorway", points = [[{0}, 0], [{0}, 600]], width = 40, thickness = 0 }}])",
                                                 wall));
            scenario.world.edges = Edges::Wrap;
            addExit(scenario, corner, 25);
            EXPECT_THAT(exitCounts(scenario, 1000), ElementsAre(4))
                << wall << " " << corner.x() << " " << corner.y();
        }
    }
}

TEST(Arriving, AnExitOnAWallAlongAWrappedEdgeIsSoughtOnTheSideWhereItIs)
{
    for (const int wall : {0, 900}) {
        for (const int thickness : {0, 6}) {
            for (const double exit : {0, 900}) {
                for (const double goal : {0, 900}) {
                    Scenario scenario = hall(fmt::format(R"(
                        group = [{{ agents = [[100, 200, -3, 0], [800, 200, 3, 0]] }}]
                        wall = [{{ shape = "line", points = [[{0}, 0], [{0}, 600]], thickness = {1} }}])",
                                                         wall, thickness));
                    scenario.world.edges = Edges::Wrap;
                    addExit(scenario, {exit, 300, 0}, 25);
                    scenario.markers[0].position[0] = goal;
                    EXPECT_THAT(Simulation(scenario, catalogue()).takeWarnings(),
                                testing::IsEmpty());
                    EXPECT_THAT(exitCounts(scenario, 600), ElementsAre(2))
                        << wall << " " << thickness << " " << exit << " " << goal;
                }
            }
        }
    }
}

TEST(Arriving, SoIsAnExitThatEndsAtAThinWall)
{
    Scenario scenario = hall(flockAt(20, 300, 300, 60) + R"(
        wall = [{ shape = "line", points = [[450, 100], [450, 500]] }]
        zone = [{ kind = "exit", shape = "rectangle", centre = [470, 300], size = [40, 40] }]
        marker = [{ kind = "goal", position = [450, 300] }])");
    EXPECT_THAT(exitCounts(scenario, 1000), ElementsAre(20));
}

Scenario withBall(double height)
{
    return scenarioFrom(fmt::format(R"(
        behaviour = "directed"
        world = {{ size = [900, 600, {}], edges = "reflect" }}
        group = [{{ count = 20, region = {{ shape = "circle", centre = [150, 300, 70], radius = 60 }} }}]
        marker = [{{ kind = "obstacle", position = [600, 300, 100], radius = 80 }}])",
                                    height));
}

TEST(Arriving, AnExitWhoseGoalLiesInABallIsEnteredAboveOrBelowIt)
{
    for (const Vec3& goal : {Vec3{600, 300, 100}, Vec3{640, 290, 110}, Vec3{680, 300, 100}}) {
        for (const double height : {400, 150}) {
            Scenario scenario = withBall(height);
            addExit(scenario, goal, 5);
            EXPECT_THAT(Simulation(scenario, catalogue()).takeWarnings(), testing::IsEmpty());
            EXPECT_THAT(exitCounts(scenario, 1000), ElementsAre(20)) << goal.x() << " " << height;
        }
    }
}

TEST(Arriving, AGoalInABallIsSoughtAtTheNearestPointOfItsSurface)
{
    for (const double depth : {5, 40}) {
        const Vec3 centre{600, 300, 100};
        const Vec3 outward{0.6, 0, 0.8};
        Scenario scenario = withBall(400);
        scenario.markers.push_back({1, {}, MarkerKind::Goal, centre + outward * (80 - depth), 12});
        Simulation simulation(scenario, catalogue(), 1);
        EXPECT_EQ(simulation.takeWarnings().size(), depth > 12 ? 1U : 0U);
        std::set<std::int64_t> arrived;
        while (simulation.state().step < 1000) {
            simulation.advance();
            for (const Agent& agent : agentsOf(simulation.state())) {
                if (length(agent.position - (centre + outward * 80)) <= 12)
                    arrived.insert(agent.id);
            }
        }
        EXPECT_EQ(arrived.size(), 20U) << depth;
    }
}

TEST(Arriving, AnExitOnAWallCompetesWithOneInTheOpen)
{
    Scenario scenario = hall(flockAt(30, 800, 300, 30) + R"(
        wall = [{ shape = "line", points = [[700, 20], [700, 580]], thickness = 6 }])");
    addExit(scenario, {698, 300, 0}, 10); // nearer to the far side
    addExit(scenario, {860, 30, 0}, 25);
    EXPECT_THAT(exitCounts(scenario, 600), ElementsAre(30, 0));
}

TEST(Arriving, AFlockTurnsAwayFromADoorThatShuts)
{
    Scenario scenario = hall(flockAt(60, 560, 300, 60) + R"(
        wall = [{ name = "east", shape = "doorway", points = [[700, 0], [700, 600]], width = 100, thickness = 6 }]
        event = [{ step = 5, set = { "wall.east.width" = 0 } }])");
    addExit(scenario, {800, 300, 0}, 25);
    addExit(scenario, {60, 300, 0}, 25);
    EXPECT_THAT(exitCounts(scenario, 800), ElementsAre(0, 60));
}

Scenario wallWithGap(double gap, double top)
{
    Scenario scenario = hall(flockAt(30, 200, 300, 60)
                             + fmt::format(R"(
        wall = [{{ shape = "polygon", points = [[440, 0], [460, 0], [460, 300], [440, 300]] }},
                {{ shape = "polygon", points = [[440, {0}], [460, {0}], [460, {1}], [440, {1}]] }}])",
                                           300 + gap, top));
    addExit(scenario, {800, 300, 0}, 40);
    return scenario;
}

TEST(Arriving, EachGapIsPassedOrPlannedRound)
{
    for (const double gap : {0.01, 0.5, 0.7, 1.0, 5.0, 10.0}) {
        for (const Contact contact : {Contact::Reflect, Contact::Slide}) {
            for (const double top : {480, 600}) {
                Scenario scenario = wallWithGap(gap, top);
                scenario.wallSettings.contact = contact;
                EXPECT_THAT(exitCounts(scenario, 1000), ElementsAre(30)) << gap << " " << top;
            }
        }
    }
}

TEST(Arriving, ACrackIsTakenOnlyWhenThereIsNoOtherWay)
{
    const auto firstClimb = [](double gap, double top) {
        Scenario scenario = wallWithGap(gap, top);
        scenario.groups[0] = {.name = "one", .agents = {{{200, 300, 0}, {3, 0, 0}}}};
        scenario.parameters["directed"]["goal_weight"] = {1.0};
        return agentsAfter(scenario, 1)[0].heading.y();
    };
    EXPECT_NEAR(firstClimb(0.5, 480), 0.6, 1e-3);
    EXPECT_NEAR(firstClimb(0.7, 480), 0, 1e-2);
    EXPECT_NEAR(firstClimb(0.5, 600), 0, 1e-2);
}

TEST(Arriving, NobodyOrbitsAnExit)
{
    for (const double radius : {12.0, 0.1}) {
        Scenario lone = hall("group = [{ agents = [[450, 340, 3, 0]] }]");
        addExit(lone, {450, 300, 0}, radius);
        EXPECT_THAT(exitCounts(lone, 400), ElementsAre(1)) << radius;
        lone.parameters["directed"]["max_turn_rate"] = {3.0};
        EXPECT_THAT(exitCounts(lone, 1000), ElementsAre(1)) << radius;

        Scenario crowd = hall(flockAt(100, 150, 300, 60));
        addExit(crowd, {600, 300, 0}, radius);
        EXPECT_THAT(exitCounts(crowd, 700), ElementsAre(100)) << radius;
    }
}

TEST(Arriving, AGoalWithNoExitIsNotOrbitedUnlessPatienceHasNoLimit)
{
    Scenario scenario = hall(R"(
        group = [{ agents = [[450, 340, 3, 0]] }]
        marker = [{ kind = "goal", position = [450, 300] }])");
    const auto closest = [&] {
        Simulation simulation(scenario, catalogue(), 1);
        double least = 40;
        advance(simulation, 400);
        for (int step = 0; step < 400; ++step) {
            simulation.advance();
            least = std::min(least, *behaviourMetric(simulation.state(), "goal_distance", {}));
        }
        return least;
    };
    EXPECT_LE(closest(), 12);
    scenario.parameters["directed"]["patience"] = {0.0};
    EXPECT_GT(closest(), 12);
}

TEST(Arriving, AnAgentLosesPatienceNoLaterForOthersThatDoNotGatherWithIt)
{
    Scenario scenario = hall(R"(
        parameters.directed = { neighbour_radius = 0, separation_radius = 0 }
        group = [{ name = "lone", agents = [[150, 340, 3, 0]] },
                 { name = "uninformed", count = 0, parameters.directed.goal_weight = 0 },
                 { name = "elsewhere", count = 0, region = { shape = "circle", centre = [750, 300], radius = 50 } }]
        marker = [{ kind = "goal", position = [150, 300] }, { kind = "goal", position = [750, 300] }])");
    const Agent alone = agentsAfter(scenario, 200)[0];
    scenario.groups[1].count = 4000;
    scenario.groups[2].count = 1000;
    EXPECT_EQ(agentsAfter(scenario, 200)[0], alone);
}

TEST(Arriving, ALargeFlockThatGathersRoundAGoalDoesNotPressInAtOnce)
{
    Scenario scenario = hall(flockAt(1000, 450, 300, 200)
                             + "marker = [{ kind = 'goal', position = [450, 300] }]");
    const auto distance = [&] {
        Simulation simulation(scenario, catalogue(), 1);
        advance(simulation, 300);
        return *behaviourMetric(simulation.state(), "goal_distance", {});
    };
    const double waiting = distance();
    scenario.parameters["directed"]["patience"] = {0.0};
    EXPECT_GT(waiting, 0.9 * distance());
}

TEST(Arriving, ObstaclesAreGoneRoundAndHoldNobodyOff)
{
    Scenario ahead = hall(R"(
        group = [{ agents = [[100, 300, 3, 0]] }]
        marker = [{ kind = "obstacle", position = [450, 300] }])");
    addExit(ahead, {800, 300, 0}, 40);
    EXPECT_THAT(exitCounts(ahead, 600), ElementsAre(1));

    Scenario large
        = hall(flockAt(60, 100, 300, 60)
               + "marker = [{ kind = 'obstacle', position = [450, 300], radius = 100 }]");
    addExit(large, {800, 300, 0}, 25);
    EXPECT_THAT(exitCounts(large, 1000), ElementsAre(60));

    // Nobody is flung out of the world.
    large.world.edges = Edges::Remove;
    EXPECT_THAT(exitCounts(large, 1000), ElementsAre(60));
}

TEST(Arriving, AnObstacleIsInTheWayOfItsOwnGroupAlone)
{
    Scenario scenario = hall(R"(
        parameters.directed.goal_weight = 1
        group = [{ name = "a", agents = [[200, 301, 3, 0]] }, { name = "b", agents = [[200, 301, 3, 0]] }]
        marker = [{ kind = "obstacle", position = [400, 300], radius = 100, group = "a" }])");
    addExit(scenario, {800, 301, 0}, 25);
    const std::vector<Agent> agents = agentsAfter(scenario, 1);
    EXPECT_NEAR(agents[0].heading.y(), 0.5, 0.01);
    EXPECT_EQ(agents[1].heading.y(), 0);
}

TEST(Arriving, BallsArePassedAboveWhereTheyFillADoorOrLieUnderTheGoal)
{
    Scenario scenario = scenarioFrom(R"(
        behaviour = "directed"
        world = { size = [900, 600, 400], edges = "reflect" }
        group = [{ count = 30, region = { shape = "circle", centre = [150, 300, 80], radius = 60 } }]
        wall = [{ shape = "doorway", points = [[450, 0], [450, 600]], width = 60, thickness = 6 }]
        marker = [{ kind = "obstacle", position = [450, 300, 80], radius = 100 },
                  { kind = "obstacle", position = [750, 300, 100], radius = 60 }])");
    addExit(scenario, {780, 300, 200}, 5);
    EXPECT_THAT(exitCounts(scenario, 1500), ElementsAre(30));
}

TEST(Arriving, FlocksThatMeetHeadOnOrSeeThroughWallsDoNotHoldEachOther)
{
    Scenario scenario = hall(R"(
        walls.block_sight = false
        wall = [{ shape = "line", points = [[0, 300], [800, 300]] }]
        group = [{ count = 60, region = { shape = "circle", centre = [400, 300], radius = 50 } },
                 { count = 60, region = { shape = "circle", centre = [400, 300], radius = 50 } }])");
    addExit(scenario, {30, 330, 0}, 10, 0);
    addExit(scenario, {30, 270, 0}, 10, 1);
    EXPECT_THAT(exitCounts(scenario, 1500), ElementsAre(60, 60));
}

TEST(Arriving, APredatorIsFledFromHoweverLongItBarsTheWay)
{
    Scenario scenario = hall(flockAt(20, 150, 300, 60)
                             + "marker = [{ kind = 'predator', position = [700, 300] }]");
    addExit(scenario, {700, 300, 0}, 12);
    EXPECT_THAT(exitCounts(scenario, 1000), ElementsAre(0));
}

void expectEvacuations(int firstSeed, int seeds, double scale, int agents, double dt = 1)
{
    std::int64_t left = 0;
    for (int seed = firstSeed; seed < firstSeed + seeds; ++seed) {
        Scenario scenario = randomEvacuation(seed, scale, agents);
        scenario.dt = dt;
        const Arrival arrival = arrivalOf(scenario, 1000 + 2000 * scale);
        EXPECT_EQ(arrival.stranded.size(), 0U) << "seed " << seed;
        left += arrival.left;
    }
    EXPECT_GT(left, seeds * agents * 2 / 3);
}

TEST(Arriving, RandomLayoutsAreLeftByEveryAgentThatHasAWayOut)
{
    expectEvacuations(0, 30, 1, 30);
}

TEST(Arriving, SoAreRandomLayoutsWithDoorsNarrowerThanAStep)
{
    expectEvacuations(100, 10, 0.1, 20);
    expectEvacuations(200, 10, 0.02, 20);
}

TEST(Arriving, SoAreLargeRandomLayoutsAndThoseWithShortSteps)
{
    expectEvacuations(300, 5, 8, 10);
    expectEvacuations(400, 5, 0.5, 10, 0.1);
}

TEST(Arriving, SoAreRandomLayoutsWithAnExitOnAWallAlongAWrappedEdge)
{
    std::int64_t left = 0;
    for (int seed = 501; seed < 525; seed += 3) {
        Scenario scenario = randomEvacuation(seed, 1, 20);
        ASSERT_EQ(scenario.world.edges, Edges::Wrap);
        Chance chance(seed);
        const int axis = chance.below(2);
        Vec3 goal = widened(chance.pointIn(scenario.world));
        std::vector<Vec2> ends{{}, flat(scenario.world.size)};
        goal[axis] = ends[0][axis] = ends[1][axis] = chance.below(2) * scenario.world.size[axis];
        scenario.walls.push_back({999, {}, Line{ends, 4.0 * chance.below(2)}});
        addExit(scenario, goal, 20);
        const Arrival arrival = arrivalOf(scenario, 3000);
        EXPECT_EQ(arrival.stranded.size(), 0U) << "seed " << seed;
        left += arrival.left;
    }
    EXPECT_GT(left, 8 * 20 * 2 / 3);
}

TEST(Arriving, SoAreRandomLayoutsWithEveryGoalInABall)
{
    std::int64_t left = 0;
    for (int seed = 604; seed < 644; seed += 5) {
        Scenario scenario = randomEvacuation(seed, 1, 20);
        ASSERT_EQ(scenario.world.dimensions(), 3);
        Chance chance(seed);
        for (const Marker& goal : std::vector(scenario.markers)) {
            const double radius = chance.between(10, 60);
            const Vec3 offset = Vec3::of([&](int) { return chance.between(-0.5, 0.5) * radius; });
            if (goal.kind == MarkerKind::Goal)
                scenario.markers.push_back(
                    {100 + goal.id, {}, MarkerKind::Obstacle, goal.position + offset, radius, 1});
        }
        const Arrival arrival = arrivalOf(scenario, 3000);
        EXPECT_EQ(arrival.stranded.size(), 0U) << "seed " << seed;
        left += arrival.left;
    }
    EXPECT_GT(left, 8 * 20 * 2 / 3);
}

TEST(Arriving, AFlockGetsPastRampedWallsAndObstaclesAndGoesOnFromAnyStep)
{
    Scenario scenario = hall(flockAt(20, 150, 300, 60) + R"(
        wall = [{ shape = "doorway", points = [[600, 0], [600, 600]], width = 12, thickness = 6 },
                { name = "vane", shape = "rectangle", centre = [400, 300], size = [300, 10] }]
        marker = [{ name = "rock", kind = "obstacle", position = [700, 100] }]
        ramp = [{ parameter = "wall.vane.angle", points = [[0, 0], [600, 200]] },
                { parameter = "marker.rock.position.y", points = [[0, 100], [600, 500]] }])");
    addExit(scenario, {800, 300, 0}, 10);
    Simulation simulation(scenario, catalogue(), 1);
    while (simulation.state().agents.count > 0 && simulation.state().step < 1200) {
        State afresh = simulation.state();
        afresh.compiled
            = compileScenario(*afresh.scenario, afresh.compiled->behaviour, {}, nullptr);
        Simulation resumed(afresh, catalogue(), 1);
        advance(resumed, 10);
        advance(simulation, 10);
        ASSERT_EQ(hashOf(resumed.state()), hashOf(simulation.state())) << afresh.step;
    }
    EXPECT_EQ(simulation.state().zones.at(0).exited, 20);
}

Scenario amongPillars()
{
    Scenario scenario = hall(flockAt(1, 10, 10, 5));
    for (int id = 0; id < 100; ++id) {
        const int row = id / 10;
        scenario.walls.push_back(
            {id, {}, Rectangle{{50.0 + 85 * (id % 10), 40.0 + 55 * row}, {10, 10}, 1.0 * id}});
    }
    addExit(scenario, {890, 590, 0}, 5);
    return scenario;
}

TEST(FindingWays, ARampedWallCostsOnlyItsOwnCorners)
{
    Scenario scenario = amongPillars();
    scenario.ramps.push_back({.path = "wall.44.angle", .points = {{0, 0}, {50, 50}}});
    Simulation simulation(scenario, catalogue(), 1);

    // Each corner of a ramped wall is reported, and every sixteenth of a whole graph.
    int reports = 0;
    const ProgressObserver observer(
        {}, [&](std::string_view task, double) { reports += task == "Finding ways" ? 1 : 0; });
    advance(simulation, 10);
    EXPECT_EQ(reports, 10 * 4);
}

TEST(FindingWays, ReportsProgressAndCanBeInterrupted)
{
    std::stop_source stop;
    double furthest = 0;
    const ProgressObserver observer(stop.get_token(), [&](std::string_view task, double share) {
        furthest = task == "Finding ways" ? share : 0;
        if (furthest > 0.5)
            stop.request_stop();
    });
    EXPECT_THROW(Simulation(amongPillars(), catalogue(), 1), WorkInterrupted);
    EXPECT_NEAR(furthest, 0.55, 0.05);
}

TEST(GoalWeight, TurnsAnAgentAlikeAtAnyStepLength)
{
    for (const double dt : {1.0, 2.0, 0.1, 0.01, 0.001, 0.0001}) {
        Scenario scenario = scenarioFrom(R"(
            behaviour = "directed"
            world.edges = "open"
            parameters.directed.goal_direction = 90
            group = [{ agents = [[600, 400, 3, 0]] }])");
        scenario.dt = dt;
        const Vec3 velocity
            = agentsAfter(scenario, static_cast<int>(std::lround(10 / dt)))[0].velocity;
        const double kept = std::pow(0.97, 10);
        EXPECT_NEAR(velocity.x(), 3 * kept, 1e-3) << dt;
        EXPECT_NEAR(velocity.y(), 3 * (1 - kept), 1e-3) << dt;
        EXPECT_NEAR(std::atan2(velocity.y(), velocity.x()) * 180 / std::numbers::pi, 19.6, 0.05);
    }
}

} // namespace
} // namespace volery::test
