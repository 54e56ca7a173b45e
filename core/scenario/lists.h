#pragma once

#include "volery/base/spelling.h"
#include "volery/scenario/refusal.h"
#include "volery/scenario/scenario.h"

#include <tuple>

namespace volery {

// What the five lists of items have in common.

/// As in files and paths, in the order of `ItemKind`.
inline constexpr std::array<std::string_view, 5> itemKindNames{"group", "wall", "marker", "zone",
                                                               "ramp"};
inline constexpr std::array itemKinds{ItemKind::Group, ItemKind::Wall, ItemKind::Marker,
                                      ItemKind::Zone, ItemKind::Ramp};

constexpr std::string_view nameOf(ItemKind kind)
{
    return itemKindNames[static_cast<int>(kind)];
}

template <typename T>
inline constexpr ItemKind kindOf = std::is_same_v<T, Group>  ? ItemKind::Group
                                 : std::is_same_v<T, Wall>   ? ItemKind::Wall
                                 : std::is_same_v<T, Marker> ? ItemKind::Marker
                                 : std::is_same_v<T, Zone>   ? ItemKind::Zone
                                                             : ItemKind::Ramp;

template <typename T>
concept Named = requires(T item)
{
    item.name;
};

template <typename T>
auto& listOf(auto& scenario)
{
    return std::get<static_cast<int>(kindOf<T>)>(std::tie(
        scenario.groups, scenario.walls, scenario.markers, scenario.zones, scenario.ramps));
}

/// Calls `visit` with the scenario's list of this kind.
template <typename Visit>
decltype(auto) withList(auto& scenario, ItemKind kind, const Visit& visit)
{
    switch (kind) {
    case ItemKind::Group:
        return visit(scenario.groups);
    case ItemKind::Wall:
        return visit(scenario.walls);
    case ItemKind::Marker:
        return visit(scenario.markers);
    case ItemKind::Zone:
        return visit(scenario.zones);
    case ItemKind::Ramp:
        break;
    }
    return visit(scenario.ramps);
}

/// What paths call an item: its name, or its id if it has none.
template <typename T>
std::string labelOf(const T& item)
{
    if constexpr (Named<T>) {
        if (!item.name.empty())
            return item.name;
    }
    return std::to_string(item.id);
}

/// "wall.door", or "wall.3".
template <typename T>
std::string pathOf(const T& item)
{
    return joinedPath(nameOf(kindOf<T>), labelOf(item));
}

/// Nothing unless `word` is all digits.
inline std::optional<int> asIndex(std::string_view word)
{
    return word.starts_with('-') ? std::nullopt : asNumber<int>(word);
}

/// Where the item of this id is, or would go.
template <typename List>
auto positionOf(List& list, ItemId id)
{
    return std::ranges::lower_bound(list, id, {}, &List::value_type::id);
}

/// Null if no item has this id.
template <typename List>
auto* findItem(List& list, ItemId id)
{
    const auto item = positionOf(list, id);
    return item != list.end() && item->id == id ? &*item : nullptr;
}

inline bool contains(const Scenario& scenario, const ItemReference& item)
{
    return withList(scenario, item.kind,
                    [&](const auto& list) { return findItem(list, item.id) != nullptr; });
}

/// The item with this name or id, or null.
template <typename List>
auto findCalled(List& list, std::string_view label) -> decltype(list.data())
{
    using T = typename List::value_type;
    if (const auto id = asIndex(label))
        return findItem(list, *id);
    if constexpr (Named<T>) {
        const auto item = findSpelled(list, label, &T::name);
        if (item != list.end() && !label.empty())
            return &*item;
    }
    return nullptr;
}

/// The item with this name or id. Throws a Refusal if there is none.
template <typename List>
auto& itemCalled(List& list, std::string_view label)
{
    using T = typename List::value_type;
    if (auto* item = findCalled(list, label))
        return *item;
    std::vector<std::string> labels;
    labels.reserve(list.size());
    for (const T& item : list)
        labels.push_back(labelOf(item));
    throw unknownName(nameOf(kindOf<T>), label, labels);
}

template <typename List>
auto& itemWithId(List& list, ItemId id)
{
    return itemCalled(list, std::to_string(id));
}

/// Puts `item` in its list by its id, unchecked.
template <typename T>
void enlist(Scenario& scenario, T item)
{
    std::vector<T>& list = listOf<T>(scenario);
    const auto position = positionOf(list, item.id);
    list.insert(position, std::move(item));
}

/// Metrics and trajectories refer to groups and zones by name.
template <typename T>
inline constexpr bool needsName = std::is_same_v<T, Group> || std::is_same_v<T, Zone>;

/// "zone_3", for the number 3.
inline std::string numberedName(ItemKind kind, ItemId number)
{
    return std::string(nameOf(kind)) + '_' + std::to_string(number);
}

} // namespace volery
