#include "arrival.h"

#include "../core/geometry/plain_geometry.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/geometry/walls/solids.h"

#include <fmt/core.h>

#include <deque>

namespace volery::test {
namespace {

/// The points of a fine grid that can be reached from one group's goals. It shares nothing with
/// navigation, and errs towards too few: balls count as discs, unless they hold a goal.
class FloodFill {
public:
    FloodFill(const State& state, int group)
        : terrain_(fromAbove(*state.compiled, group))
        , world_(terrain_.layout().world)
        , spacing_(std::min(world_.size.x(), world_.size.y()) / 400)
        , columns_(static_cast<int>(world_.size.x() / spacing_))
        , rows_(static_cast<int>(world_.size.y() / spacing_))
        , marks_(static_cast<std::size_t>(columns_) * rows_, Mark::Unseen)
    {
        for (const PlacedMarker& marker : state.compiled->markers) {
            if (marker.kind != MarkerKind::Goal || (marker.group >= 0 && marker.group != group))
                continue;
            forEachInSight(marker.position, [&](int node) { spreadFrom(node); });
            if (!terrain_.isFree({marker.position.x(), marker.position.y(), 0}, 0))
                spreadFromExitAt(marker.position);
        }
    }

    bool reaches(const Vec3f& position) const
    {
        bool found = false;
        forEachInSight(position, [&](int node) { found |= marks_[node] == Mark::Reached; });
        return found;
    }

private:
    enum class Mark : char { Unseen, Reached, Cramped };

    static Layout fromAbove(const CompiledScenario& compiled, int group)
    {
        Layout layout = compiled.terrain->layout();
        std::erase_if(layout.obstacles, [&](const Obstacle& ball) {
            return layout.world.dimensions() == 3
                && std::ranges::any_of(compiled.markers, [&](const PlacedMarker& marker) {
                       return marker.kind == MarkerKind::Goal
                           && length(widened(marker.position) - ball.centre) < ball.radius;
                   });
        });
        layout.world.size[2] = 0;
        std::erase_if(layout.obstacles,
                      [&](const Obstacle& each) { return each.group.value_or(group) != group; });
        for (Obstacle& obstacle : layout.obstacles)
            obstacle.group.reset();
        return layout;
    }

    Vec3f placeOf(int node) const
    {
        const int row = node / columns_;
        return rounded({(node % columns_ + 0.5) * world_.size.x() / columns_,
                        (row + 0.5) * world_.size.y() / rows_, 0});
    }

    template <typename Visit>
    void forEachAround(int column, int row, int reach, const Visit& visit) const
    {
        for (int y = row - reach; y <= row + reach; ++y) {
            for (int x = column - reach; x <= column + reach; ++x) {
                if (world_.edges == Edges::Wrap || (x >= 0 && x < columns_ && y >= 0 && y < rows_))
                    visit((y + rows_) % rows_ * columns_ + (x + columns_) % columns_);
            }
        }
    }

    template <typename Visit>
    void forEachInSight(Vec3f position, const Visit& visit) const
    {
        position[2] = 0;
        if (!terrain_.isFree(position, 0))
            return;
        forEachAround(static_cast<int>(position.x() / world_.size.x() * columns_),
                      static_cast<int>(position.y() / world_.size.y() * rows_), 4, [&](int node) {
                          const Vec3 offset
                              = world_.offset(widened(position), widened(placeOf(node)));
                          if (!terrain_.blocksSight(position, rounded(offset)))
                              visit(node);
                      });
    }

    void spreadFromExitAt(const Vec3f& goal)
    {
        forEachAround(static_cast<int>(goal.x() / spacing_), static_cast<int>(goal.y() / spacing_),
                      4, [&](int node) {
                          if (terrain_.isFree(placeOf(node), 0)
                              && terrain_.exits().shapeAt(flat(widened(placeOf(node)))))
                              spreadFrom(node);
                      });
    }

    void spreadFrom(int start)
    {
        const double room = 1.25 * spacing_; // a gap of four spacings has such points all through
        std::vector<int> frontier{start};
        while (!frontier.empty()) {
            const int node = frontier.back();
            frontier.pop_back();
            if (marks_[node] != Mark::Unseen)
                continue;
            const bool isRoomy = terrain_.clearance(placeOf(node), room) >= room;
            marks_[node] = isRoomy ? Mark::Reached : Mark::Cramped;
            if (isRoomy)
                forEachAround(node % columns_, node / columns_, 1,
                              [&](int next) { frontier.push_back(next); });
        }
    }

    Terrain terrain_;
    World world_;
    double spacing_;
    int columns_;
    int rows_;
    std::vector<Mark> marks_;
};

std::deque<FloodFill> fillsOf(const State& state)
{
    std::deque<FloodFill> fills;
    for (int group = 0; group < std::ssize(state.scenario->groups); ++group)
        fills.emplace_back(state, group);
    return fills;
}

std::vector<Agent> reachedBy(const std::deque<FloodFill>& fills, const State& state)
{
    std::vector<Agent> agents = agentsOf(state);
    std::erase_if(agents, [&](const Agent& agent) {
        return !fills[agent.group].reaches(rounded(agent.position - state.origin));
    });
    return agents;
}

/// A wall right across the world at `x`, with one opening.
Shape addPartition(Scenario& scenario, Chance& chance, double x, double opening)
{
    const double height = scenario.world.size.y();
    const double thickness = chance.below(3) == 0 ? 0 : chance.between(0.002, 0.04) * height;
    const double at = chance.between(0.15, 0.85);
    const auto add = [&](const Shape& shape) {
        scenario.walls.push_back({static_cast<ItemId>(scenario.walls.size()), {}, shape});
    };
    if (thickness == 0 || chance.below(2) == 0) {
        const double slant = scenario.world.edges == Edges::Wrap ? 0 : chance.between(-0.1, 0.1);
        add(Doorway{
            {{{x - slant * height, 0}, {x + slant * height, height}}}, thickness, opening, at});
        return Doorway{std::get<Doorway>(scenario.walls.back().shape).points, thickness, 0, at};
    }
    const double low = at * height;
    const double high = low + opening;
    add(Rectangle{{x, low / 2}, {thickness, low}});
    add(Rectangle{{x, (high + height) / 2}, {thickness, height - high}});
    return Rectangle{{x, height / 2}, {thickness, height}};
}

} // namespace

Scenario hall(const std::string& toml)
{
    return scenarioFrom("behaviour = 'directed'\nworld = { size = [900, 600], edges = 'reflect' }\n"
                        + toml);
}

std::string flockAt(int count, double x, double y, double radius)
{
    return fmt::format("\ngroup = [{{ count = {}, region = {{ shape = 'circle', centre = [{}, {}], "
                       "radius = {} }} }}]\n",
                       count, x, y, radius);
}

std::vector<std::int64_t> exitCounts(const Scenario& scenario, int steps)
{
    Simulation simulation(scenario, catalogue(), 1);
    while (simulation.state().agents.count > 0 && simulation.state().step < steps)
        simulation.advance();
    std::vector<std::int64_t> counts;
    for (const auto& [zone, tally] : simulation.state().zones)
        counts.push_back(tally.exited);
    return counts;
}

std::vector<Agent> withWayOut(const State& state)
{
    return reachedBy(fillsOf(state), state);
}

Arrival arrivalOf(const Scenario& scenario, double duration)
{
    Simulation simulation(scenario, catalogue(), 1);
    const State& state = simulation.state();
    Arrival arrival;
    const int count = state.agents.count;
    std::deque<FloodFill> fills;
    std::shared_ptr<const Terrain> filled;
    for (double nextLook = duration / 4; state.agents.count > 0;) {
        const int before = state.agents.count;
        simulation.advance();
        if (state.agents.count < before)
            arrival.time = state.time;
        if (state.time < nextLook)
            continue;
        if (std::exchange(filled, state.compiled->terrain) != state.compiled->terrain)
            fills = fillsOf(state);
        const std::vector<Agent> stranded = reachedBy(fills, state);
        if (stranded.empty() || state.time >= duration) {
            arrival.stranded = stranded;
            break;
        }
        nextLook += duration / 8;
    }
    for (const auto& [zone, tally] : state.zones)
        arrival.left += tally.exited;
    arrival.lost = count - arrival.left - state.agents.count;
    return arrival;
}

void addExit(Scenario& scenario, const Vec3& place, double radius, std::optional<ItemId> group)
{
    const auto zone = static_cast<ItemId>(scenario.zones.size());
    scenario.zones.push_back(
        {zone, "exit_" + std::to_string(zone), ZoneKind::Exit, Circle{flat(place), radius}});
    scenario.markers.push_back(
        {static_cast<ItemId>(scenario.markers.size()), {}, MarkerKind::Goal, place, 12, 1, group});
}

Scenario randomEvacuation(int seed, double scale, int agents)
{
    Chance chance(seed);
    const double side = 600 * scale;
    Scenario scenario{.behaviour = "directed", .seed = static_cast<std::uint64_t>(seed)};
    scenario.world = {{1.5 * side, side, seed % 5 == 4 ? side / 2 : 0},
                      seed % 3 == 0 ? Edges::Wrap : Edges::Reflect};
    scenario.wallSettings.contact = seed % 2 == 0 ? Contact::Reflect : Contact::Slide;
    const int groups = 1 + chance.below(2);
    scenario.groups.clear();
    for (int id = 0; id < groups; ++id)
        scenario.groups.push_back({id, "group_" + std::to_string(id), agents / groups});
    const auto anyGroup
        = [&] { return chance.below(2) == 0 ? std::nullopt : std::optional(chance.below(groups)); };

    const int partitions = 1 + chance.below(3);
    for (int number = 1; number <= partitions; ++number) {
        const std::array openings{0.0101, 0.0101, 0.0101, 0.02, 0.1, 0.003, 0.00002};
        const Shape shut = addPartition(scenario, chance, 1.5 * side * number / (partitions + 1),
                                        openings[chance.below(openings.size())] * side);
        if (chance.below(6) == 0)
            scenario.events.push_back(
                {10 * number + 20, InsertItems{{Wall{1000 + number, {}, shut}}}});
    }
    for (int left = chance.below(14); left > 0; --left)
        scenario.walls.push_back({static_cast<ItemId>(scenario.walls.size()),
                                  {},
                                  chance.shape(flat(widened(chance.pointIn(scenario.world))),
                                               chance.between(0.03, 0.2) * side)});

    Layout layout{.world = scenario.world};
    for (const Wall& wall : scenario.walls)
        layout.walls.push_back(wall.shape);
    for (int left = chance.below(6); left > 0; --left) {
        layout.obstacles.push_back(
            {widened(chance.pointIn(scenario.world)), chance.between(0.01, 0.15) * side});
        scenario.markers.push_back({static_cast<ItemId>(scenario.markers.size()),
                                    {},
                                    MarkerKind::Obstacle,
                                    layout.obstacles.back().centre,
                                    layout.obstacles.back().radius,
                                    1,
                                    anyGroup()});
    }

    // Each group has a goal of its own, so that groups cross each other's ways.
    const Terrain terrain(layout);
    for (int exit = 0, exits = 2 + chance.below(3); exit < exits;) {
        const Vec3f place = chance.pointIn(scenario.world);
        if (!terrain.isFree(place, 0))
            continue;
        addExit(scenario, widened(place), chance.between(0.003, 0.04) * side,
                exit < groups ? exit : anyGroup());
        ++exit;
    }
    return scenario;
}

} // namespace volery::test
