#include "../geometry/plain_geometry.h"
#include "support/flocks.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/geometry/shapes/transform.h"

namespace volery::test {
namespace {

/// Judged by the tests' own geometry.
testing::AssertionResult isNobodyInASolid(const State& state)
{
    for (const Agent& agent : agentsOf(state)) {
        if (isInSolid(state.compiled->terrain->layout(), agent.position, agent.group))
            return testing::AssertionFailure() << "agent " << agent.id << " at step " << state.step;
    }
    return testing::AssertionSuccess();
}

Value valueOf(const Vec2& point)
{
    return {Value::List{{point.x()}, {point.y()}}};
}

template <typename Points>
Value listOf(const Points& points)
{
    Value::List list;
    for (const Vec2& point : points)
        list.push_back(valueOf(point));
    return {list};
}

/// As the window drags the first wall.
Edit drag(const Shape& shape, const Vec2& offset)
{
    SetValues edit;
    std::visit(
        [&](const auto& kind) {
            if constexpr (requires { kind.centre; })
                edit.assignments.push_back({"wall.0.centre", valueOf(kind.centre)});
            else
                edit.assignments.push_back({"wall.0.points", listOf(kind.points)});
            if constexpr (requires { kind.holes; }) {
                if (!kind.holes.empty())
                    edit.assignments.push_back(
                        {"wall.0.holes", {Value::List{listOf(kind.holes.front())}}});
            }
        },
        moved(shape, offset));
    return edit;
}

Scenario flockOf(const BehaviourSchema& behaviour, Edges edges, Chance& chance)
{
    Scenario scenario{.behaviour = behaviour.name,
                      .seed = static_cast<std::uint64_t>(chance.below(1000))};
    const bool isDeep
        = behaviour.name != "physarum" && behaviour.name != "grazer" && chance.below(3) == 0;
    scenario.world = {{300, 200, isDeep ? 100.0 : 0.0}, edges};
    scenario.wallSettings.contact = static_cast<Contact>(chance.below(3));
    scenario.groups.front().count = 150;
    scenario.markers
        = {{.id = 0, .kind = MarkerKind::Obstacle, .position = {60, 60, 0}, .radius = 25},
           {.id = 1, .kind = MarkerKind::Goal, .position = {150, 100, 0}, .radius = 5}};
    return scenario;
}

/// Whether the walls that an edit left alone hide all free space from `position`.
bool isSealedIn(const Vec3& position, const Layout& before, const Terrain& after)
{
    Layout kept = after.layout();
    std::erase_if(kept.walls,
                  [&](const Shape& wall) { return std::ranges::count(before.walls, wall) == 0; });
    const Terrain unmoved(kept);
    for (int degrees = 0; degrees < 360; ++degrees) {
        for (int distance = 1; distance < 300; ++distance) {
            const Vec3f offset = rounded(lifted(polar(distance, degrees)));
            if (unmoved.blocksSight(rounded(position), offset))
                break;
            if (after.isFree(rounded(position) + offset, 0))
                return false;
        }
    }
    return true;
}

TEST(LiveWalls, TrapNobodyWhenInsertedMovedOrEnabled)
{
    Chance chance(1);
    int evicted = 0;
    for (const BehaviourSchema& behaviour : catalogue().schemas()) {
        for (int round = 0; round < 16; ++round) {
            SCOPED_TRACE(behaviour.name + ", round " + std::to_string(round));
            Simulation simulation(flockOf(behaviour, static_cast<Edges>(round % 4), chance),
                                  catalogue(), 1);
            const State& state = simulation.state();
            const auto make = [&](const Edit& edit) {
                std::vector<Agent> before = agentsOf(state);
                const Layout layout = state.compiled->terrain->layout();
                const std::int64_t crushed = state.crushed;
                simulation.apply(edit);
                const std::vector<Agent> after = agentsOf(state);
                // The holes of overlapping walls make pockets, which a wall may cover whole.
                const std::size_t sealedIn = std::erase_if(before, [&](const Agent& agent) {
                    return std::ranges::count(after, agent.id, &Agent::id) == 0
                        && isSealedIn(agent.position, layout, *state.compiled->terrain);
                });
                ASSERT_EQ(state.crushed - crushed, std::int64_t(sealedIn));
                ASSERT_EQ(after.size(), before.size());
                for (std::size_t index = 0; index < after.size(); ++index)
                    evicted += after[index].position != before[index].position ? 1 : 0;
                for (int step = 0; step < 4; ++step, simulation.advance())
                    ASSERT_TRUE(isNobodyInASolid(state));
            };
            const auto anyWall = [&](ItemId id) {
                const Vec2 centre{chance.between(0, 300), chance.between(0, 200)};
                return Wall{.id = id, .shape = chance.shape(centre, chance.between(20, 90))};
            };

            make(InsertItems{{anyWall(0)}});
            make(InsertItems{{anyWall(1), anyWall(2)}});
            for (int move = 0; move < 3; ++move)
                make(drag(state.scenario->walls[0].shape,
                          polar(chance.between(1, 40), chance.between(0, 360))));
            make(setting("marker.0.position.x", {chance.between(0, 300)}));
            make(setting("walls.enabled", {false}));
            make(InsertItems{{anyWall(3)}});
            make(setting("walls.enabled", {true}));
        }
    }
    EXPECT_GT(evicted, 1000);
}

TEST(LiveWalls, LeaveARunAsIfItsSetUpWereCompiledAfresh)
{
    Chance chance(2);
    for (const BehaviourSchema& behaviour : catalogue().schemas()) {
        for (const Edges edges : {Edges::Wrap, Edges::Reflect, Edges::Remove, Edges::Open}) {
            Scenario scenario = flockOf(behaviour, edges, chance);
            for (ItemId id = 0; id < 30; ++id)
                scenario.walls.push_back(
                    {.id = id,
                     .shape = chance.shape({chance.between(0, 300), chance.between(0, 200)}, 15)});
            Simulation live(scenario, catalogue(), 1);
            for (int move = 0; move < 3; ++move) {
                advance(live, 3);
                live.apply(drag(live.state().scenario->walls[0].shape, polar(9, 40.0 * move)));
                live.apply(setting("marker.0.position.y", {60.0 + 9 * move}));
            }

            State state = live.state();
            state.compiled = compileScenario(*state.scenario, state.compiled->behaviour,
                                             state.origin, nullptr);
            Simulation afresh(state, catalogue(), 1);
            advance(live, 20);
            advance(afresh, 20);
            EXPECT_EQ(hashOf(live.state()), hashOf(afresh.state())) << behaviour.name;
        }
    }
}

} // namespace
} // namespace volery::test
