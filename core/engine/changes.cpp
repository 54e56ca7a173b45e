#include "volery/engine/changes.h"

#include "volery/base/error.h"
#include "volery/engine/capacity.h"
#include "volery/engine/fields.h"
#include "volery/engine/life_cycle.h"
#include "volery/engine/precision.h"

#include <fmt/core.h>

namespace volery {
namespace {

/// Runs `change` on a copy, which replaces the state only if all went well.
template <typename Change>
void changeWhole(State& state, const Change& change)
{
    State draft = state;
    change(draft);
    if (!draft.scenario->capacity)
        draft.capacity = std::max<std::int64_t>(draft.capacity, draft.agents.count);
    if (draft.agents.count > draft.capacity)
        throw InputError(fmt::format("That would leave {} agents, and world.capacity is {}.",
                                     draft.agents.count, draft.capacity),
                         "world.capacity");
    state = std::move(draft);
}

template <typename Predicate>
void buryWhere(State& state, const Predicate& doomed)
{
    std::vector<int> rows;
    for (int row = 0; row < state.agents.count; ++row) {
        if (doomed(row))
            rows.push_back(row);
    }
    bury(state, rows);
}

/// Runs `add`, and counts the agents that it adds as births.
template <typename Add>
void countingBirths(State& state, const Add& add)
{
    const std::int64_t firstId = state.nextId;
    add();
    state.births += state.nextId - firstId;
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
    buryWhere(state, [&](int row) { return state.agents.group[row] < 0; });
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
    buryWhere(state,
              [&](int row) { return agents.group[row] == group && agents.id[row] >= ids[count]; });
}

/// Brings the agents of `before` into line with the scenario and setup that `state` now has.
void reconcile(State& state, const State& before, WallChange change)
{
    const Scenario& scenario = *state.scenario;
    const Behaviour& behaviour = *state.compiled->behaviour;
    if (scenario.world.dimensions() != before.scenario->world.dimensions()) {
        moveOrigin(state, {});
        populate(state, std::nullopt);
        return;
    }

    regroup(state, *before.scenario);
    if (scenario.world.edges != Edges::Open)
        moveOrigin(state, {});
    if (state.compiled->terrain != before.compiled->terrain) {
        if (change == WallChange::PutDown)
            requireFreeSpace(state.agents, *before.compiled->terrain, *state.compiled->terrain);
        displace(state, *before.compiled->terrain, change);
    }

    const bool switched = &behaviour != before.compiled->behaviour;
    if (switched || state.compiled->pictures != before.compiled->pictures)
        state.fields.clear();
    if (switched) {
        std::ranges::fill(state.agents.lifetime, 0.F); // only a behaviour gives these
        state.agents.own.assign(behaviour.declaration().columns.size(), {});
        state.agents.resize(state.agents.count);
    }
    fitFields(state);
    if (switched)
        welcomeAgents(state, 0);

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
bool keepsInventory(const State& state, const Scenario& scenario, const CompiledScenario& compiled)
{
    const auto census
        = [](const Group& group) { return std::tie(group.id, group.count, group.agents); };
    const auto cells = [](const auto& grid) { return std::pair(grid->columns(), grid->rows()); };
    return compiled.behaviour == state.compiled->behaviour
        && scenario.world == state.scenario->world && scenario.capacity == state.scenario->capacity
        && std::ranges::equal(scenario.groups, state.scenario->groups, {}, census, census)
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

State startState(std::shared_ptr<const Scenario> scenario, const Behaviour& behaviour,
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
            target.capacity = target.agents.count; // or it would breed up to the usual million
        target.scenario = scenario;
        target.compiled = compiled;
        fitCapacity(target);
        fitZones(target);
    };

    if (!keepsInventory(state, *scenario, *compiled)) {
        changeWhole(state, [&](State& draft) {
            install(draft);
            countingBirths(draft, [&] { reconcile(draft, state, change); });
        });
    } else if (compiled->terrain == state.compiled->terrain) {
        install(state);
    } else {
        const std::shared_ptr<const Terrain> before = state.compiled->terrain;
        if (change == WallChange::PutDown)
            requireFreeSpace(state.agents, *before, *compiled->terrain);
        install(state);
        displace(state, *before, change);
        fitFields(state);
    }
}

void carryOut(State& state, const Edit& edit)
{
    if (const auto* removal = std::get_if<RemoveAgents>(&edit)) {
        std::vector<std::int64_t> ids = removal->ids;
        std::ranges::sort(ids);
        buryWhere(state, [&](int row) {
            return std::ranges::binary_search(ids, std::int64_t{state.agents.id[row]});
        });
    } else if (const auto* action = std::get_if<ReleaseAgents>(&edit)) {
        changeWhole(state,
                    [&](State& draft) { countingBirths(draft, [&] { release(draft, *action); }); });
    } else if (const auto* restart = std::get_if<Restart>(&edit)) {
        changeWhole(state, [&](State& draft) {
            countingBirths(draft, [&] { populate(draft, restart->region); });
        });
    }
}

} // namespace volery
