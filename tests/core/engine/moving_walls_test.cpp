#include "../geometry/plain_geometry.h"
#include "support/flocks.h"
#include "volery/engine/compiled_scenario.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace volery::test {
namespace {

const std::string atRest = "parameters.standard = { min_speed = 0, max_speed = 0 }\n";

/// Agents at rest at `places`, among `items`, after so many steps.
State pushedFrom(const std::vector<Vec2>& places, const std::string& items, int steps = 1)
{
    Scenario scenario = scenarioFrom(atRest + items);
    scenario.groups.front().count = 0;
    for (const Vec2& place : places)
        scenario.groups.front().agents.push_back({lifted(place), {}});
    Simulation simulation(scenario, catalogue(), 1);
    advance(simulation, steps);
    return simulation.state();
}

Vec3 loneAgent(const State& state)
{
    return agentsOf(state).at(0).position;
}

std::string rampOf(const std::string& path, double from, double to, int steps = 1)
{
    return fmt::format("[[ramp]]\nparameter = '{}'\npoints = [[0, {}], [{}, {}]]\n", path, from,
                       steps, to);
}

const std::string thinPiston = "[[wall]]\nshape = 'line'\npoints = [[900, -50], [900, 850]]\n";

TEST(MovingWalls, PushAgentsBeforeThemAtAnySpeedAndThickness)
{
    for (const double thickness : {0.0, 0.001, 30.0}) {
        for (const int steps : {1, 7, 300}) {
            const State state = pushedFrom({{600, 400}, {100, 400}, {1000, 400}},
                                           fmt::format("{}thickness = {}\n", thinPiston, thickness)
                                               + rampOf("wall.0.centre.x", 900, 200, steps),
                                           steps);
            const std::vector<Agent> agents = agentsOf(state);
            ASSERT_EQ(agents.size(), 3U);
            EXPECT_TRUE(isCloseTo(agents[0].position, {200 - thickness / 2, 400, 0}, 0.002));
            EXPECT_EQ(agents[1].position, (Vec3{100, 400, 0}));
            EXPECT_EQ(agents[2].position, (Vec3{1000, 400, 0}));
        }
    }
}

TEST(MovingWalls, PushSquarelyInStepsTooSmallForFloats)
{
    const State state
        = pushedFrom({{1000, 700.01}},
                     "dt = 0.0001\n[[wall]]\nshape = 'line'\npoints = [[900, 650], [1100, 750]]\n"
                         + rampOf("wall.0.centre.y", 700, 700.11, 4000),
                     4000);
    EXPECT_TRUE(isCloseTo(loneAgent(state), {999.96, 700.09, 0}, 0.002));
}

TEST(MovingWalls, PushAsTheyGrow)
{
    const std::string at = "centre = [600, 400]\n";
    const std::vector<std::string> growing{
        "[[wall]]\nshape = 'circle'\nradius = 0\n" + at + rampOf("wall.0.radius", 0, 100),
        "[[wall]]\nshape = 'ellipse'\nsize = [1, 900]\n" + at + rampOf("wall.0.size.x", 0, 200),
        "[[wall]]\nshape = 'rectangle'\nsize = [1, 10]\n" + at + rampOf("wall.0.size.x", 1, 200),
        "[[wall]]\nshape = 'line'\npoints = [[600, 300], [600, 500]]\n"
            + rampOf("wall.0.thickness", 0, 200),
        "[[marker]]\nkind = 'obstacle'\nposition = [600, 400]\n"
            + rampOf("marker.0.radius", 0, 100)};
    for (const std::string& item : growing)
        EXPECT_TRUE(isCloseTo(loneAgent(pushedFrom({{610, 400}}, item)), {700, 400, 0}, 0.01))
            << item;
}

/// Without friction, an agent moves along the normal: on a circle about the pivot, for a thin
/// blade.
TEST(MovingWalls, CarryAgentsRoundAsTheyTurn)
{
    for (const std::string shape : {"rectangle", "ellipse"}) {
        for (const double thickness : {0.0, 0.01}) {
            for (const int steps : {1, 200}) {
                const Vec3 end = loneAgent(pushedFrom(
                    {{700, 401}},
                    fmt::format("[[wall]]\nshape = '{}'\ncentre = [600, 400]\nsize = [600, {}]\n",
                                shape, thickness)
                        + rampOf("wall.0.angle", 0, 270, steps),
                    steps));
                EXPECT_NEAR(end.x(), 600, 0.02) << shape << thickness;
                EXPECT_GT(end.x(), 600);
                EXPECT_NEAR(end.y(), 300, 10);
            }
        }
    }
}

TEST(MovingWalls, PushAcrossWrappedEdgesAndOverRemovingOnes)
{
    const std::string sweeping = thinPiston + rampOf("wall.0.centre.x", 900, -100);
    EXPECT_NEAR(loneAgent(pushedFrom({{600, 400}}, sweeping)).x(), 1200, 30);
    const State removed = pushedFrom({{600, 400}}, "world.edges = 'remove'\n" + sweeping);
    EXPECT_EQ(std::pair(removed.deaths, removed.crushed),
              (std::pair<std::int64_t, std::int64_t>(1, 0)));
    EXPECT_EQ(pushedFrom({{600, 400}}, "world.edges = 'reflect'\n" + sweeping).crushed, 1);

    const std::string ball = "[[marker]]\nkind = 'obstacle'\nposition = [0, 400]\n";
    EXPECT_TRUE(isCloseTo(
        loneAgent(pushedFrom({{600, 400}}, ball + rampOf("marker.0.position.x", 500, 2700))),
        {330, 400, 0}, 0.01));
}

TEST(MovingWalls, KillOnContactIfWallsDoAndPushIntoExits)
{
    const std::string sweeping = thinPiston + rampOf("wall.0.centre.x", 900, 200);
    const State deadly
        = pushedFrom({{600, 400}, {100, 400}}, "walls.contact = 'remove'\n" + sweeping);
    EXPECT_EQ(deadly.deaths, 1);
    EXPECT_EQ(deadly.crushed, 0);
    const State left = pushedFrom(
        {{600, 400}, {600, 100}},
        sweeping + "[[zone]]\nkind = 'exit'\nshape = 'circle'\ncentre = [400, 400]\nradius = 1\n");
    EXPECT_EQ(left.zones.at(0).exited, 1);
    EXPECT_EQ(left.agents.count, 1);
}

TEST(MovingWalls, CrushNobodyWhoHasRoomToOneSide)
{
    const std::string sweeping = thinPiston + rampOf("wall.0.centre.x", 900, 200, 5) + "[[wall]]\n";
    for (const std::string fixed :
         {"shape = 'circle'\ncentre = [400, 400]\nradius = 50",
          "shape = 'rectangle'\ncentre = [400, 400]\nsize = [100, 100]",
          "shape = 'line'\npoints = [[400, 300], [401, 500]]",
          "shape = 'doorway'\npoints = [[400, -9], [400, 809]]\nat = 0.8\n"
          "width = 5\nthickness = 6"}) {
        const State state = pushedFrom({{600, 400}, {600, 410}}, sweeping + fixed, 5);
        EXPECT_EQ(state.agents.count, 2) << fixed;
        for (const Agent& agent : agentsOf(state))
            EXPECT_NEAR(agent.position.x(), 200, 0.01) << fixed;
    }
}

const std::string penned = R"(steps = 800
group = [{ count = 200, region = { shape = "rectangle", centre = [500, 400], size = [350, 350] } }]
[[wall]]
shape = "line"
closed = true
points = [[300, 200], [900, 200], [900, 600], [300, 600]]
)";

bool isInPen(const Agent& agent)
{
    return isInPolygon({{300, 200}, {900, 200}, {900, 600}, {300, 600}}, flat(agent.position));
}

TEST(MovingWalls, RemoveCountAndReportThoseLeftNoRoom)
{
    Simulation simulation(scenarioFrom(penned
                                       + "thickness = 8\n[[wall]]\nshape = 'rectangle'\n"
                                         "centre = [800, 400]\nsize = [100, 400]\n"
                                       + rampOf("wall.1.centre.x", 800, 350, 800)),
                          catalogue(), 1);
    advance(simulation, 790); // a slot 1.6 wide is left
    EXPECT_EQ(simulation.state().agents.count, 200);
    EXPECT_TRUE(std::ranges::all_of(agentsOf(simulation.state()), isInPen));
    EXPECT_THAT(simulation.takeWarnings(), testing::IsEmpty());
    advance(simulation, 10);
    EXPECT_EQ(simulation.state().agents.count, 0);
    EXPECT_EQ(simulation.state().deaths, 200);
    EXPECT_EQ(simulation.state().crushed, 200);
    EXPECT_THAT(simulation.takeWarnings(), testing::ElementsAre(testing::HasSubstr("no room")));
}

TEST(MovingWalls, AnObstaclePushesNobodyOutOfAPen)
{
    const std::vector<Agent> agents
        = agentsAfter(scenarioFrom("behaviour = 'leadership'\n" + penned + R"(
            [[marker]]
            kind = "obstacle"
            position = [800, 230]
            radius = 60
            [[ramp]]
            parameter = "marker.0.position.x"
            points = [[0, 880], [400, 320], [800, 880]])"),
                      800);
    EXPECT_GT(agents.size(), 180U);
    EXPECT_TRUE(std::ranges::all_of(agents, isInPen));
}

TEST(MovingWalls, LetNoTrailPass)
{
    for (const int steps : {3, 400}) {
        Simulation simulation(scenarioFrom(R"(behaviour = "physarum"
            parameters.physarum = { cell_size = 10, decay = 0 }
            world.edges = "reflect"
            group = [{ count = 200, region = { shape = "circle", centre = [500, 400], radius = 300 } }]
            )" + thinPiston
                                           + fmt::format("[[ramp]]\nparameter = 'wall.0.centre.x'\n"
                                                         "points = [[20, 900], [{}, 200]]",
                                                         20 + steps)),
                              catalogue(), 1);
        advance(simulation, 30 + steps);
        const Field& trail = simulation.state().fields.at(0);
        std::array<double, 2> mass{};
        for (int cell = 0; cell < std::ssize(trail.values); ++cell)
            mass[cell % trail.columns < 20 ? 0 : 1] += trail.values[cell];
        EXPECT_GT(mass[0], 1000);
        EXPECT_EQ(mass[1], 0);
        EXPECT_EQ(simulation.state().agents.count, 200);
    }
}

TEST(MovingWalls, AShrinkingWorldPushesNobodyThroughAWall)
{
    Simulation simulation(scenarioFrom(atRest + "world.edges = 'reflect'\n" + thinPiston
                                       + rampOf("world.size.x", 1200, 800)),
                          catalogue(), 1);
    const auto onLeft = std::ranges::count_if(
        agentsOf(simulation.state()), [](const Agent& agent) { return agent.position.x() < 900; });
    simulation.advance();
    EXPECT_EQ(simulation.state().agents.count, onLeft);
    EXPECT_EQ(simulation.state().crushed, 400 - onLeft);
}

constexpr int randomSteps = 24;

/// From `low` to `high`: in one leap, in a few, or smoothly.
Ramp randomRamp(Scenario& scenario, Chance& chance, const std::string& path, double low,
                double high)
{
    Ramp ramp{.id = static_cast<ItemId>(scenario.ramps.size()), .path = path};
    const int gap = std::array{1, 5, randomSteps}[chance.below(3)];
    for (int step = 0; step <= randomSteps; step += gap)
        ramp.points.push_back({step, chance.between(low, high)});
    return scenario.ramps.emplace_back(ramp);
}

void addMover(Scenario& scenario, Chance& chance)
{
    const auto id = static_cast<ItemId>(scenario.walls.size());
    const Shape shape
        = chance.shape({chance.between(0, 300), chance.between(0, 200)}, chance.between(10, 70));
    scenario.walls.push_back({.id = id, .shape = shape});
    const auto drive = [&](const std::string& key, double low, double high) {
        randomRamp(scenario, chance, fmt::format("wall.{}.{}", id, key), low, high);
    };
    if (chance.below(3) > 0)
        drive("centre.x", -30, 330);
    if (chance.below(2) > 0)
        drive("centre.y", -30, 230);
    if (std::holds_alternative<Rectangle>(shape) || std::holds_alternative<Ellipse>(shape)) {
        drive("angle", -100, 100);
        drive("size.x", 0, 90);
    } else if (std::holds_alternative<Circle>(shape)) {
        drive("radius", 0, 50);
    } else if (std::holds_alternative<Line>(shape)) {
        drive("thickness", 0, 12);
    } else if (std::holds_alternative<Doorway>(shape)) {
        drive("at", 0, 1);
    }
}

/// Walls 0 and 1 are closed lines, and the corners of wall 1 move. Other things sweep over both.
Scenario randomMachine(const std::string& behaviour, int round, Chance& chance)
{
    Scenario scenario{.behaviour = behaviour, .seed = static_cast<std::uint64_t>(round)};
    const bool isDeep = behaviour != "physarum" && behaviour != "grazer" && chance.below(3) == 0;
    scenario.world = {{300, 200, isDeep ? 100.0 : 0.0}, static_cast<Edges>(round % 4)};
    scenario.wallSettings.contact = static_cast<Contact>(round % 3);
    scenario.dt = chance.below(4) == 0 ? 0.001 : 1;
    scenario.groups.front().count = 60;
    scenario.walls = {
        {.id = 0, .shape = Line{regularPolygon({150, 100}, 80, 3 + chance.below(20)), 0, true}},
        {.id = 1,
         .shape = Line{{{50, 50}, {250, 50}, {250, 150}, {50, 150}}, chance.below(2) * 3.0, true}}};
    randomRamp(scenario, chance, "wall.1.points.0.x", 10, 140);
    randomRamp(scenario, chance, "wall.1.points.1.y", 10, 90);
    randomRamp(scenario, chance, "wall.1.points.2.x", 160, 290);
    randomRamp(scenario, chance, "wall.1.points.3.y", 110, 190);
    addMover(scenario, chance);
    addMover(scenario, chance);
    scenario.markers
        = {{.id = 0, .kind = MarkerKind::Obstacle, .position = {60, 90, isDeep ? 40.0 : 0.0}},
           {.id = 1, .kind = MarkerKind::Goal, .position = {150, 100, 0}, .radius = 5}};
    randomRamp(scenario, chance, "marker.0.position.x", -50, 350);
    randomRamp(scenario, chance, "marker.0.radius", 0, 40);
    return scenario;
}

TEST(MovingWalls, LeakNobodyUnderAnyBehaviourOrContact)
{
    Chance chance(13);
    std::int64_t survivors = 0;
    std::int64_t crushed = 0;
    for (const BehaviourSchema& behaviour : catalogue().schemas()) {
        for (int round = 0; round < 12; ++round) {
            SCOPED_TRACE(behaviour.name + ", round " + std::to_string(round));
            Simulation simulation(randomMachine(behaviour.name, round, chance), catalogue(), 1);
            const State& state = simulation.state();
            std::map<AgentId, std::pair<bool, bool>> sides;
            for (int step = 0; step <= randomSteps; ++step, simulation.advance()) {
                for (const Agent& agent : agentsOf(state)) {
                    const auto isIn = [&](int wall) {
                        return isInPolygon(std::get<Line>(state.scenario->walls[wall].shape).points,
                                           flat(agent.position));
                    };
                    const std::pair now(isIn(0), isIn(1));
                    ASSERT_EQ(sides.try_emplace(agent.id, now).first->second, now)
                        << "agent " << agent.id << " at step " << step;
                    ASSERT_FALSE(
                        isInSolid(state.compiled->terrain->layout(), agent.position, agent.group));
                }
                ASSERT_EQ(state.agents.count, 60 + state.births - state.deaths);
            }
            survivors += state.agents.count;
            crushed += state.crushed;
        }
    }
    EXPECT_GT(survivors, 1000);
    EXPECT_GT(crushed, 100);
}

TEST(MovingWalls, CrushNobodyInTheOpen)
{
    Chance chance(14);
    for (int round = 0, tried = 0; tried < 60; ++round) {
        Scenario scenario{.world = {{300, 200, round % 3 == 0 ? 100.0 : 0.0}, Edges::Open}};
        scenario.groups.front().count = 60;
        addMover(scenario, chance);
        if (std::holds_alternative<Line>(scenario.walls[0].shape))
            continue; // it may thicken until a loop of its own is shut
        ++tried;
        EXPECT_EQ(agentsAfter(scenario, randomSteps).size(), 60U) << "round " << round;
    }
}

} // namespace
} // namespace volery::test
