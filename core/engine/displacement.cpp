#include "volery/engine/displacement.h"

#include "volery/base/error.h"
#include "volery/engine/life_cycle.h"
#include "volery/geometry/edges.h"
#include "volery/geometry/walls/layout_changes.h"
#include "volery/geometry/walls/pushing.h"
#include "volery/geometry/walls/way_out.h"

#include <set>

namespace volery {
namespace {

/// Columns and rows of a field, up to but without the `end` ones.
struct CellBlock {
    std::array<int, 2> begin;
    std::array<int, 2> end;
};

/// Empties the cells whose centres `body` passes over, or what they hold would end up behind it.
/// Blocks are halved until they are out of its reach, so the cost follows the area that it sweeps.
void wipeCells(Field& field, const FieldGrid& grid, const MovingBody& body, const CellBlock& block)
{
    const auto& [begin, end] = block;
    const int firstCell = begin[1] * field.columns + begin[0];
    const Vec3 first = widened(grid.centre(firstCell));
    const Vec3 last = widened(grid.centre((end[1] - 1) * field.columns + end[0] - 1));
    const double slack = grid.cellSize();
    if (!body.bounds().padded(slack).overlaps({flat(first), flat(last)})
        || proximity(body.at(0), (first + last) / 2).distance
               > length(last - first) / 2 + body.travel() + slack)
        return;

    const int axis = end[0] - begin[0] > end[1] - begin[1] ? 0 : 1;
    if (end[axis] - begin[axis] > 1) {
        CellBlock low = block;
        CellBlock high = block;
        low.end[axis] = high.begin[axis] = (begin[axis] + end[axis]) / 2;
        wipeCells(field, grid, body, low);
        wipeCells(field, grid, body, high);
    } else if (field.values[firstCell] != 0 && body.passesOver(first)) {
        field.values[firstCell] = 0;
    }
}

void wipeFields(State& state, const MotionStage& stage)
{
    for (Field& field : state.fields) {
        const auto grid = std::ranges::find_if(state.compiled->grids, [&](const auto& candidate) {
            return candidate->columns() == field.columns && candidate->rows() == field.rows;
        });
        if (grid == state.compiled->grids.end())
            continue; // it is about to be started afresh
        for (const MotionStage::Member& member : stage.members) {
            if (!member.group && member.body.travel() > 0)
                wipeCells(field, **grid, member.body, {{0, 0}, {field.columns, field.rows}});
        }
    }
}

/// With what rounding has left out, or the slight pushes of short steps would be lost.
Vec3 exactPosition(const Agents& agents, int row, const Solids& solids)
{
    const Vec3 stored = widened(agents.position[row]);
    const Vec3 rest = agents.remainders ? widened(agents.remainders->position[row]) : Vec3{};
    const bool isOpen = rest != Vec3{} && !departure(solids.world(), stored, stored + rest)
                     && !solids.firstHit(stored, rest, agents.group[row], skin(stored) / 16);
    return isOpen ? stored + rest : stored;
}

void place(Agents& agents, int row, const Vec3f& stored, const Vec3& exact)
{
    agents.position.set(row, stored);
    if (agents.remainders)
        agents.remainders->position.set(row, rounded(exact - widened(stored)));
}

void pushAgents(State& state, const Terrain& before)
{
    using Fate = PushedAgent::Fate;
    const WallMotion motion(before.layout(), state.compiled->terrain->layout());
    if (motion.stageCount() == 0)
        return;
    const WallPusher pusher(before, motion);
    Agents& agents = state.agents;
    std::map<int, PushedAgent> pushed; // by row
    MotionStage stage;
    for (int number = 0; number < motion.stageCount(); ++number) {
        stage = motion.stage(number);
        wipeFields(state, stage);
        auto known = pushed.begin();
        for (int row = 0; row < agents.count; ++row) {
            if (known != pushed.end() && known->first == row) {
                if (PushedAgent& agent = (known++)->second; agent.fate == Fate::Alive)
                    pusher.push(stage, agent);
            } else if (WallPusher::mayReach(stage, widened(agents.position[row]))) {
                const Vec3 start = exactPosition(agents, row, before.solids());
                PushedAgent agent{start, agents.group[row]};
                pusher.push(stage, agent);
                if (agent.position != start || agent.fate != Fate::Alive)
                    pushed.emplace_hint(known, row, agent);
            }
        }
    }

    std::vector<int> dead;
    for (auto& [row, agent] : pushed) {
        const Vec3 exact = agent.position;
        if (agent.fate == Fate::Alive)
            pusher.settle(stage, agent);
        if (agent.fate == Fate::Alive)
            place(agents, row, rounded(agent.position), exact);
        else
            dead.push_back(row);
        if (agent.fate == Fate::Exited)
            ++state.zones[state.compiled->exits[agent.exit]].exited;
        state.crushed += agent.fate == Fate::Crushed ? 1 : 0;
    }
    removeRows(state, dead);
}

/// The rows of the agents that `terrain` covers, or leaves outside its world.
std::vector<int> coveredRows(const Agents& agents, const Terrain& before, const Terrain& terrain)
{
    const std::vector<Box> places = changedPlaces(before.layout(), terrain.layout());
    std::vector<int> rows;
    for (int row = 0; row < agents.count; ++row) {
        const Vec2 point{agents.position.axes[0][row], agents.position.axes[1][row]};
        if (std::ranges::any_of(places, [&](const Box& box) { return box.contains(point); })
            && !terrain.isFree(agents.position[row], agents.group[row]))
            rows.push_back(row);
    }
    return rows;
}

} // namespace

Displacement planDisplacement(const Agents& agents, const Terrain& before, const Terrain& terrain,
                              WallChange change)
{
    if (change == WallChange::Driven)
        return {change};
    Displacement plan{change, coveredRows(agents, before, terrain)};
    std::set<int> groups;
    for (const int row : plan.covered) {
        const int group = agents.group[row];
        if (groups.insert(group).second && !terrain.nearestFree(agents.position[row], group))
            throw InputError("The walls and obstacles leave the agents no free space.", "wall");
    }
    return plan;
}

void displace(State& state, const Terrain& before, const Displacement& plan)
{
    const Terrain& terrain = *state.compiled->terrain;
    Agents& agents = state.agents;
    std::vector<int> covered = plan.covered;
    if (plan.change == WallChange::Driven) {
        pushAgents(state, before);
        covered = coveredRows(agents, before, terrain); // a shrinking world leaves some outside
    }
    CoveredAgentMover finder(before, terrain);
    std::vector<int> dead;
    for (const int row : covered) {
        if (const auto position = finder.nearestReachable(agents.position[row], agents.group[row]))
            place(agents, row, *position, widened(*position));
        else
            dead.push_back(row);
    }
    state.crushed += std::ssize(dead);
    removeRows(state, dead);
}

} // namespace volery
