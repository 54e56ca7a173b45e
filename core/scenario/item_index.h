#pragma once

#include "volery/scenario/scenario.h"

#include <set>
#include <string_view>
#include <unordered_map>

namespace volery {

/// What a value belongs to: an item, or nothing for the scenario's own settings.
using Owner = std::optional<ItemReference>;

/// Spares a long series of edits or look-ups a search of the whole scenario for each. It serves one
/// scenario, and must be told of each item that changes. Each part is made when it is first needed.
class ItemIndex {
public:
    /// A label for the same item that `itemCalled` finds quickly: its id, if that is known.
    std::string quickLabel(const Scenario& scenario, ItemKind kind, std::string_view label);

    /// How many items of this kind have this name, in any spelling. A ramp's name is its path.
    std::size_t countCalled(const Scenario& scenario, ItemKind kind, std::string_view name);

    /// Whether another item of its kind has its name.
    bool hasNamesake(const Scenario& scenario, const ItemReference& item);

    std::size_t wallVertices(const Scenario& scenario);

    /// The ids, rising, of the ramps that drive a value of `owner`.
    std::vector<ItemId> rampsOn(const Scenario& scenario, const Owner& owner);

    /// Takes note that `item` has been inserted, changed or removed.
    void update(const Scenario& scenario, const ItemReference& item);

private:
    /// Items by a key that several may share.
    template <typename Key>
    struct Lookup {
        std::unordered_map<ItemId, Key> keys;
        std::set<std::pair<Key, ItemId>> sorted;

        void set(ItemId id, const std::optional<Key>& key);
        std::vector<ItemId> idsOf(const Key& key) const;
    };

    struct VertexCounts {
        std::unordered_map<ItemId, std::size_t> byWall;
        std::size_t total = 0;

        void set(ItemId id, std::size_t count);
    };

    const Lookup<std::string>& names(const Scenario& scenario, ItemKind kind);

    std::array<std::optional<Lookup<std::string>>, std::variant_size_v<Item>> names_;
    std::optional<Lookup<Owner>> rampOwners_;
    std::optional<VertexCounts> vertices_;
    int searches_ = 0;
};

/// As the method, for code that may have no index.
std::string quickLabel(ItemIndex* index, const Scenario& scenario, ItemKind kind,
                       std::string_view label);

} // namespace volery
