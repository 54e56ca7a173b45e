#include "volery/engine/changes.h"

#include "volery/base/error.h"
#include "volery/engine/capacity.h"
#include "volery/engine/fields.h"
#include "volery/engine/life_cycle.h"
#include "volery/engine/precision.h"

#include <fmt/core.h>

#include <utility>

namespace volery {
namespace {

/// Runs `change` on a copy, which replaces the state only if all went well. The agents that it
/// adds count as births.
template <typename Change>
void changeWhole(State& state, const Change& change)
{
    State draft = state;
    change(draft);
    draft.births += draft.nextId - state.nextId;
    if (!draft.scenario->capacity)
        draft.capacity = std::max<std::int64_t>(draft.capacity, draft.agents.count);
    if (draft.agents.count > draft.capacity)
        throw InputError(fmt::format("That would leave {} agents, and world.capacity is {}.",
                                     draft.agents.count, draft.capacity),
                         "world.capacity");
    state = std::move(draft);
}

template <typename Predicate>
void removeWhere(State& state, const Predicate& isRemoved)
{
    std::vector<int> rows;
    for (int row = 0; row < state.agents.count; ++row) {
        if (isRemoved(row))
            rows.push_back(row);
    }
    removeRows(state, rows);
}

/// Discards all agents and fields, and places the groups. Returns as `placeGroup` does.
int populate(State& state, const std::optional<Shape>& region)
{
    const Scenario& scenario = *state.scenario;
    state.deaths += state.agents.count;
    state.agents = {.dimensions = scenario.world.dimensions()};
    state.agents.own.resize(state.compiled->behaviour->declaration().columns.size());
    state.agents.resize(0);
    state.fields.clear();

    const Group& largest = *std::ranges::max_element(scenario.groups, {}, &Group::startCount);
    requireMemoryFor(state, startPopulation(scenario), fmt::format("group.{}.count", largest.name));
    if (scenario.capacity)
        requireMemoryFor(state, *scenario.capacity, "world.capacity");

    anticipateOrigin(state, region);
    fitFields(state);
    int moved = 0;
    for (int group = 0; group < std::ssize(scenario.groups); ++group)
        moved += placeGroup(state, group, region);
    return moved;
}

void fitZones(State& state)
{
    std::map<ItemId, ZoneTotals> zones;
    for (const Zone& zone : state.scenario->zones)
        zones[zone.id]
            = state.zones.try_emplace(zone.id, ZoneTotals{.madeAtStep = state.step}).first->second;
    state.zones = std::move(zones);
}

/// Renumbers the agents' groups, and removes those whose group is gone.
void regroup(State& state, const Scenario& before)
{
    std::vector<int> indices;
    indices.reserve(before.groups.size());
    for (const Group& group : before.groups)
        indices.push_back(groupIndex(*state.scenario, group.id));
    for (int row = 0; row < state.agents.count; ++row)
        state.agents.group[row] = indices[state.agents.group[row]];
    removeWhere(state, [&](int row) { return state.agents.group[row] < 0; });
}

/// Adds agents to a group, or removes its newest, until it has `count`.
void resizeGroup(State& state, int group, std::int64_t count)
{
    const Agents& agents = state.agents;
    std::vector<AgentId> ids;
    for (int row = 0; row < agents.count; ++row) {
        if (agents.group[row] == group)
            ids.push_back(agents.id[row]);
    }
    if (std::ssize(ids) <= count) {
        scatterAgents(state, group, count - std::ssize(ids), std::nullopt);
        return;
    }
    std::ranges::nth_element(ids, ids.begin() + count);
    removeWhere(
        state, [&](int row) { return agents.group[row] == group && agents.id[row] >= ids[count]; });
}

/// The pictures in use, by their parameters' keys.
std::map<std::string, const Picture*> picturesByKey(const CompiledScenario& compiled)
{
    const BehaviourSchema& schema = compiled.behaviour->declaration().schema;
    std::map<std::string, const Picture*> pictures;
    for (std::size_t index = 0; index < compiled.pictures.size(); ++index) {
        if (compiled.pictures[index])
            pictures[schema.parameters[index].key] = compiled.pictures[index].get();
    }
    return pictures;
}

/// Gives `state` the columns and fields of its behaviour. A switch starts them all afresh, and a
/// reload, which is a new behaviour under the old name, keeps those that keep their names.
void fitToBehaviour(State& state, const CompiledScenario& before)
{
    const Declaration& now = state.compiled->behaviour->declaration();
    const Declaration& old = before.behaviour->declaration();
    const bool switched = now.schema.name != old.schema.name;
    if (switched || picturesByKey(*state.compiled) != picturesByKey(before))
        state.fields.clear();
    if (state.compiled->behaviour == before.behaviour) {
        fitFields(state);
        return;
    }

    Agents& agents = state.agents;
    if (switched)
        std::ranges::fill(agents.lifetime, 0.F); // only a behaviour gives these
    std::vector<std::vector<float>> values = std::exchange(agents.own, {});
    std::vector<std::vector<float>> remainders;
    if (agents.remainders)
        remainders.swap(agents.remainders->own);
    agents.own.resize(now.columns.size());
    agents.resize(agents.count);
    fitFields(state);
    welcomeAgents(state, 0);

    // Only now, since `welcome` sets every column.
    for (std::size_t index = 0; !switched && index < now.columns.size(); ++index) {
        const auto kept
            = std::ranges::find(old.columns, now.columns[index].name, &ColumnSchema::name);
        if (kept == old.columns.end())
            continue;
        agents.own[index] = std::move(values[kept - old.columns.begin()]);
        if (agents.remainders)
            agents.remainders->own[index] = std::move(remainders[kept - old.columns.begin()]);
    }
}

/// Brings the agents of `before` into line with the scenario that `state` now has.
void reconcile(State& state, const State& before, WallChange change)
{
    const Scenario& scenario = *state.scenario;
    if (scenario.world.dimensions() != before.scenario->world.dimensions()) {
        moveOrigin(state, {});
        populate(state, std::nullopt);
        return;
    }

    regroup(state, *before.scenario);
    if (scenario.world.edges != Edges::Open)
        moveOrigin(state, {});
    if (state.compiled->terrain != before.compiled->terrain) {
        const Terrain& old = *before.compiled->terrain;
        displace(state, old, planDisplacement(state.agents, old, *state.compiled->terrain, change));
    }

    fitToBehaviour(state, *before.compiled);

    for (int index = 0; index < std::ssize(scenario.groups); ++index) {
        const Group& group = scenario.groups[index];
        const int old = groupIndex(*before.scenario, group.id);
        if (old < 0
            || (!group.agents.empty() && group.agents != before.scenario->groups[old].agents)) {
            resizeGroup(state, index, 0);
            placeGroup(state, index);
        } else if (group.startCount() != before.scenario->groups[old].startCount()) {
            resizeGroup(state, index, group.count);
        }
    }
}

/// True for the commonest changes, such as a new value of a parameter or a wall in a new place.
/// They keep the same agents and fields, and need no copy of them.
bool keepsAgentsAndFields(const State& state, const Scenario& scenario,
                          const CompiledScenario& compiled)
{
    const auto members
        = [](const Group& group) { return std::tie(group.id, group.count, group.agents); };
    const auto cells = [](const auto& grid) { return std::pair(grid->columns(), grid->rows()); };
    return compiled.behaviour == state.compiled->behaviour
        && scenario.world == state.scenario->world && scenario.capacity == state.scenario->capacity
        && std::ranges::equal(scenario.groups, state.scenario->groups, {}, members, members)
        && std::ranges::equal(compiled.grids, state.compiled->grids, {}, cells, cells)
        && compiled.pictures == state.compiled->pictures;
}

void release(State& state, const ReleaseAgents& action)
{
    const std::int64_t room = state.capacity - state.agents.count;
    const std::int64_t count = std::min(action.count, room);
    scatterAgents(state, groupIndex(*state.scenario, action.group), count, action.region);
    state.droppedBirths += action.count - count;
}

} // namespace

State startState(std::shared_ptr<const Scenario> scenario,
                 const std::shared_ptr<const Behaviour>& behaviour,
                 std::vector<std::string>& warnings)
{
    State state{.scenario = std::move(scenario)};
    state.compiled = compileScenario(*state.scenario, behaviour, {}, nullptr);
    fitCapacity(state);
    fitZones(state);
    if (const int moved = populate(state, std::nullopt); moved > 0)
        warnings.push_back(fmt::format("Given agents that were in a wall or obstacle start at the "
                                       "nearest free point instead ({} of them).",
                                       moved));
    return state;
}

void adoptScenario(State& state, const std::shared_ptr<const Scenario>& scenario,
                   const std::shared_ptr<const CompiledScenario>& compiled, WallChange change)
{
    const auto install = [&](State& target) {
        if (scenario->dt != target.scenario->dt) {
            target.dtSetAtStep = target.step;
            target.dtSetAtTime = target.time;
        }
        if (breedsUntilFull(*compiled) && !breedsUntilFull(*target.compiled))
            target.capacity = target.agents.count; // Else it would breed up to the usual limit.
        target.scenario = scenario;
        target.compiled = compiled;
        fitCapacity(target);
        fitZones(target);
    };

    if (!keepsAgentsAndFields(state, *scenario, *compiled)) {
        changeWhole(state, [&](State& draft) {
            install(draft);
            reconcile(draft, state, change);
        });
    } else if (compiled->terrain == state.compiled->terrain) {
        install(state);
    } else {
        const std::shared_ptr<const Terrain> before = state.compiled->terrain;
        const Displacement plan
            = planDisplacement(state.agents, *before, *compiled->terrain, change);
        install(state);
        displace(state, *before, plan);
        fitFields(state);
    }
}

void carryOut(State& state, const Edit& edit)
{
    if (const auto* removal = std::get_if<RemoveAgents>(&edit)) {
        std::vector<std::int64_t> ids = removal->ids;
        std::ranges::sort(ids);
        removeWhere(state, [&](int row) {
            return std::ranges::binary_search(ids, std::int64_t{state.agents.id[row]});
        });
    } else if (const auto* action = std::get_if<ReleaseAgents>(&edit)) {
        changeWhole(state, [&](State& draft) { release(draft, *action); });
    } else if (const auto* restart = std::get_if<Restart>(&edit)) {
        changeWhole(state, [&](State& draft) { populate(draft, restart->region); });
    }
}

} // namespace volery
