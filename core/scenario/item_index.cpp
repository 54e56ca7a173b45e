#include "volery/scenario/item_index.h"

#include "volery/scenario/checks.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/place.h"

#include <limits>

namespace volery {
namespace {

/// Nothing for an item that has no name, or is gone.
std::optional<std::string> foldedNameOf(const Scenario& scenario, const ItemReference& reference)
{
    return withList(scenario, reference.kind, [&]<typename T>(const std::vector<T>& list) {
        const T* item = findItem(list, reference.id);
        std::string_view name;
        if constexpr (Named<T>)
            name = item ? std::string_view(item->name) : "";
        else
            name = item ? std::string_view(item->path) : "";
        return name.empty() ? std::nullopt : std::optional(folded(name));
    });
}

} // namespace

template <typename Key>
void ItemIndex::Lookup<Key>::set(ItemId id, const std::optional<Key>& key)
{
    if (const auto old = keys.extract(id))
        sorted.erase({old.mapped(), id});
    if (key) {
        keys.emplace(id, *key);
        sorted.emplace(*key, id);
    }
}

template <typename Key>
std::vector<ItemId> ItemIndex::Lookup<Key>::idsOf(const Key& key) const
{
    std::vector<ItemId> ids;
    for (auto entry = sorted.lower_bound({key, std::numeric_limits<ItemId>::min()});
         entry != sorted.end() && entry->first == key; ++entry)
        ids.push_back(entry->second);
    return ids;
}

void ItemIndex::VertexCounts::set(ItemId id, std::size_t count)
{
    total -= std::exchange(byWall[id], count);
    total += count;
}

std::string ItemIndex::quickLabel(const Scenario& scenario, ItemKind kind, std::string_view label)
{
    // Sorting the names costs as much as many searches, and a lone edit makes only a few.
    constexpr int searchesBeforeSorting = 32;
    if (kind == ItemKind::Ramp || asIndex(label))
        return std::string(label);
    if (searches_ < searchesBeforeSorting) {
        ++searches_;
        return std::string(label);
    }
    const std::string name = folded(label);
    const std::vector<ItemId> ids = names(scenario, kind).idsOf(name);
    // In the middle of an edit that renames, the index is behind.
    const bool isSure = ids.size() == 1 && foldedNameOf(scenario, {kind, ids.front()}) == name;
    return isSure ? std::to_string(ids.front()) : std::string(label);
}

std::size_t ItemIndex::countCalled(const Scenario& scenario, ItemKind kind, std::string_view name)
{
    return names(scenario, kind).idsOf(folded(name)).size();
}

bool ItemIndex::hasNamesake(const Scenario& scenario, const ItemReference& item)
{
    const std::optional<std::string> name = foldedNameOf(scenario, item);
    return name && names(scenario, item.kind).idsOf(*name).size() > 1;
}

std::size_t ItemIndex::wallVertices(const Scenario& scenario)
{
    if (!vertices_) {
        vertices_.emplace();
        for (const Wall& wall : scenario.walls)
            vertices_->set(wall.id, vertexCount(wall.shape));
    }
    return vertices_->total;
}

std::vector<ItemId> ItemIndex::rampsOn(const Scenario& scenario, const Owner& owner)
{
    if (!rampOwners_) {
        rampOwners_.emplace();
        for (const Ramp& ramp : scenario.ramps)
            rampOwners_->set(ramp.id, std::make_optional(itemInPath(scenario, ramp.path, this)));
    }
    return rampOwners_->idsOf(owner);
}

void ItemIndex::update(const Scenario& scenario, const ItemReference& item)
{
    if (auto& byName = names_[static_cast<int>(item.kind)])
        byName->set(item.id, foldedNameOf(scenario, item));
    if (item.kind == ItemKind::Wall && vertices_) {
        const Wall* wall = findItem(scenario.walls, item.id);
        vertices_->set(item.id, wall ? vertexCount(wall->shape) : 0);
    }
    if (item.kind == ItemKind::Ramp && rampOwners_) {
        std::optional<Owner> owner;
        if (const Ramp* ramp = findItem(scenario.ramps, item.id))
            owner.emplace(itemInPath(scenario, ramp->path, this));
        rampOwners_->set(item.id, owner);
    }
}

const ItemIndex::Lookup<std::string>& ItemIndex::names(const Scenario& scenario, ItemKind kind)
{
    auto& byName = names_[static_cast<int>(kind)];
    if (!byName) {
        byName.emplace();
        withList(scenario, kind, [&](const auto& list) {
            for (const auto& item : list)
                byName->set(item.id, foldedNameOf(scenario, {kind, item.id}));
        });
    }
    return *byName;
}

std::string quickLabel(ItemIndex* index, const Scenario& scenario, ItemKind kind,
                       std::string_view label)
{
    return index ? index->quickLabel(scenario, kind, label) : std::string(label);
}

} // namespace volery
