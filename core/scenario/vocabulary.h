#pragma once

#include "volery/scenario/keys.h"
#include "volery/scenario/scenario.h"

namespace volery {

class ItemIndex;

// Every key of a scenario, each described once.

/// What the keys of an item need to know about the scenario round it.
struct Context {
    const Scenario& scenario;
    const Schemas& schemas;

    /// Names and the number of dimensions may have changed by the time that an event happens. So
    /// there, groups are written by id and the rest is checked when the edit is made.
    bool inEvent = false;

    ItemIndex* index = nullptr; ///< Of `scenario`, to find names quickly. May be null.

    std::optional<int> dimensions() const
    {
        return inEvent ? std::nullopt : std::optional(scenario.world.dimensions());
    }
};

/// The newest `format` that this program reads, and the one that it writes.
inline constexpr int fileFormat = 2;

inline constexpr std::array<std::string_view, 5> markerKindNames{"goal", "attractor", "obstacle",
                                                                 "predator", "food"};

inline constexpr std::array<std::string_view, 3> zoneKindNames{"source", "exit", "count"};
inline constexpr std::array<std::string_view, 4> edgesNames{"wrap", "reflect", "remove", "open"};
inline constexpr std::array<std::string_view, 3> contactNames{"reflect", "slide", "remove"};

/// In the order of `Shape`.
const std::vector<std::string>& shapeNames();

/// All that lies outside the lists of items, events and plots.
Keys settingKeys(Scenario& scenario, const Schemas& schemas);

Keys keysOf(Group& group, const Context& context);
Keys keysOf(Wall& wall, const Context& context);
Keys keysOf(Marker& marker, const Context& context);
Keys keysOf(Zone& zone, const Context& context);
Keys keysOf(Ramp& ramp, const Context& context);
Keys keysOf(ReleaseAgents& release, const Context& context);
Keys keysOf(RemoveAgents& removal, const Context& context);
Keys keysOf(Restart& restart, const Context& context);
Keys keysOf(Plot& plot);

/// The table `[recorded]`. It describes a run and is no part of it, so no path leads there.
Keys keysOf(Provenance& provenance);

/// `shape`, then the keys of its present kind.
Keys shapeKeys(Shape& shape);
Key regionKey(std::optional<Shape>& region);

/// The scenario's own parameters, or with `group`, that group's.
Key parametersKey(ParameterValues& values, const Group* group, const Context& context);

/// An item from its table, with `id` unless the table gives another.
template <typename T>
T readItem(const Value& table, ItemId id, const Context& context)
{
    T item{.id = id};
    if (const Value* given = findEntry(table, "id"))
        item.id = static_cast<ItemId>(
            within("id", [&] { return form::Whole{limits::itemId}.read(*given); }));
    readKeys([&] { return keysOf(item, context); }, table, {"id"});
    if constexpr (std::is_same_v<T, Group>) {
        const Value* count = findEntry(table, "count");
        if (count && findEntry(table, "agents") && *count != form::Whole::write(item.agents.size()))
            throw Refusal("differs from the number of agents listed. Give one or the other.",
                          "count");
    }
    return item;
}

/// The table of an item, with its id unless that is the `implied` one.
template <typename T>
Value writeItem(const T& item, std::optional<ItemId> implied, const Context& context)
{
    Value::Table table = writeKeys(keysOf(onlyToRead(item), context));
    if (item.id != implied)
        table.insert(table.begin(), {"id", form::Whole::write(item.id)});
    return {std::move(table)};
}

/// The name or id by which `value` refers to an item.
std::string readLabel(const Value& value);

} // namespace volery
