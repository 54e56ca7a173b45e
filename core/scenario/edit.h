#pragma once

#include "volery/scenario/items.h"

#include <span>

namespace volery {

struct Assignment {
    std::string path;
    Value value;
    bool operator==(const Assignment&) const = default;
};

/// A behaviour that belongs to a scenario, as `modelOf` makes it. It lives for as long as any
/// scenario, edit or snapshot has it.
using Model = std::shared_ptr<const BehaviourSchema>;

/// Applied as a whole, so that `min_speed` and `max_speed` can pass each other together.
struct SetValues {
    std::vector<Assignment> assignments;

    /// Replace the scenario's own, before the assignments. Parameters that are gone lose their
    /// values and ramps. A running model that is replaced by one of its name is reloaded: it keeps
    /// its columns and fields by name.
    std::optional<std::vector<Model>> models;
    bool operator==(const SetValues&) const = default;
};

using Item = std::variant<Group, Wall, Marker, Zone, Ramp>;
enum class ItemKind { Group, Wall, Marker, Zone, Ramp };

struct ItemReference {
    ItemKind kind = ItemKind::Group;
    ItemId id = 0;
    auto operator<=>(const ItemReference&) const = default;
};

/// Adds items in order, all or none, each under its own id, which must be unused. Lists stay in id
/// order, so inserting what was removed puts it back in its place. A new group's agents are
/// released at once.
struct InsertItems {
    std::vector<Item> items;
    bool operator==(const InsertItems&) const = default;
};

/// Removes items in order, all or none. A group takes its agents with it.
struct RemoveItems {
    std::vector<ItemReference> items;
    bool operator==(const RemoveItems&) const = default;
};

/// Adds agents to a group; they count as births.
struct ReleaseAgents {
    ItemId group = 0;
    std::int64_t count = 1;
    std::optional<Shape> region; ///< Default: the group's own.
    bool operator==(const ReleaseAgents&) const = default;
};

/// Removes agents by id; they count as deaths. Ids that are not alive are passed over.
struct RemoveAgents {
    std::vector<std::int64_t> ids;
    bool operator==(const RemoveAgents&) const = default;
};

/// Replaces all agents by freshly placed groups, while steps go on counting.
struct Restart {
    std::optional<Shape> region; ///< Default: each group's own.
    bool operator==(const Restart&) const = default;
};

/// The only way to change a scenario or a running simulation. The first three change values; the
/// rest are actions on the agents, and leave the scenario as it is.
using Edit
    = std::variant<SetValues, InsertItems, RemoveItems, ReleaseAgents, RemoveAgents, Restart>;

/// A span of them, which is empty unless `edit` is a `SetValues`.
auto assignmentsOf(auto& edit)
{
    auto* set = std::get_if<SetValues>(&edit);
    using Span = decltype(std::span(set->assignments));
    return set ? Span(set->assignments) : Span();
}

/// Made in order, with no step between them, all or none.
using Edits = std::vector<Edit>;

/// An edit made after `step` is sampled and before it advances.
struct Event {
    /// Who made it. All act alike, but a branch of the timeline cuts off only the user's.
    enum class Origin { Scenario, Editing, Pointer };

    std::int64_t step = 0;
    Edit edit;
    Origin origin = Origin::Scenario;
    bool operator==(const Event&) const = default;
};

} // namespace volery
