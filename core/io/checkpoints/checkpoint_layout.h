#pragma once

#include "volery/behaviour/behaviour.h"
#include "volery/engine/compiled_scenario.h"

#include <string>

/// The names in a checkpoint, each given once for both writing and reading.
namespace volery::layout {

inline constexpr const char* format = "volery-checkpoint";

/// Raise it with any change that an older reader would misread, a change to `hashOf` included.
inline constexpr int formatVersion = 2;

/// Calls `visit(group, name, number)` for each single number of a state.
template <typename Visit>
void forEachTotal(auto& state, const Visit& visit)
{
    visit("/", "step", state.step);
    visit("/", "time", state.time);
    visit("/totals", "dt_set_at_step", state.dtSetAtStep);
    visit("/totals", "dt_set_at_time", state.dtSetAtTime);
    visit("/totals", "capacity", state.capacity);
    visit("/totals", "next_id", state.nextId);
    visit("/totals", "births", state.births);
    visit("/totals", "deaths", state.deaths);
    visit("/totals", "dropped_births", state.droppedBirths);
}

/// The same for a zone's tally, whose group lies within `parent`.
template <typename Visit>
void forEachTotal(const std::string& parent, ItemId zone, auto& tally, const Visit& visit)
{
    const std::string group = parent + '/' + std::to_string(zone);
    visit(group, "exited", tally.exited);
    visit(group, "owed", tally.owed);
    visit(group, "made_at_step", tally.madeAtStep);
}

/// Calls `visit(path, column)` for each column of the agents.
template <typename Visit>
void forEachColumn(auto& state, const Visit& visit)
{
    auto& agents = state.agents;
    const auto visitMotion = [&](const std::string& group, auto& columns) {
        for (int axis = 0; axis < agents.dimensions; ++axis) {
            const char letter = "xyz"[axis];
            visit(group + "/position/" + letter, columns.position.axes[axis]);
            visit(group + "/velocity/" + letter, columns.velocity.axes[axis]);
            visit(group + "/heading/" + letter, columns.heading.axes[axis]);
        }
    };
    visitMotion("/agents", agents);
    visit("/agents/id", agents.id);
    visit("/agents/group", agents.group);
    visit("/agents/birth_time", agents.birthTime);
    visit("/agents/lifetime", agents.lifetime);
    const std::vector<ColumnSchema>& own = state.compiled->behaviour->declaration().columns;
    for (std::size_t index = 0; index < agents.own.size(); ++index)
        visit("/columns/" + own[index].name, agents.own[index]);
    if (!agents.remainders)
        return;
    visitMotion("/remainders", *agents.remainders);
    for (std::size_t index = 0; index < own.size(); ++index)
        visit("/remainders/columns/" + own[index].name, agents.remainders->own[index]);
}

inline std::string pathOf(const Field& field)
{
    return "/fields/" + field.name + '/'
         + (field.groupId < 0 ? "shared" : std::to_string(field.groupId));
}

} // namespace volery::layout
