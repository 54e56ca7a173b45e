#include "volery/scenario/change.h"

#include "volery/scenario/checks.h"
#include "volery/scenario/lists.h"

namespace volery {

Change::Change(Scenario& scenario, const Schemas& schemas, ItemIndex& index)
    : scenario_(scenario)
    , schemas_(schemas)
    , index_(index)
{
}

void Change::attempt(Scenario& scenario, const Schemas& schemas, ItemIndex& index,
                     const std::function<void(Change&)>& make)
{
    Change change(scenario, schemas, index);
    try {
        make(change);
        for (const auto& [item, keys] : change.itemsTouched_)
            index.update(scenario, item);
        change.check();
    } catch (...) {
        std::for_each(change.undoSteps_.rbegin(), change.undoSteps_.rend(),
                      [](const auto& undo) { undo(); });
        index = {};
        throw;
    }
}

void Change::set(const Place& place, const Value& value)
{
    const std::string firstKey(split(place.target.path, '.').front());
    if (const auto& item = place.target.item) {
        if (!itemsTouched_.contains(*item)) {
            withList(scenario_, item->kind, [&](auto& list) {
                auto& kept = itemWithId(list, item->id);
                undoSteps_.emplace_back([&kept, before = kept] { kept = before; });
            });
        }
        itemsTouched_[*item].insert(firstKey);
    } else {
        const Key& key = place.key;
        undoSteps_.emplace_back(
            [set = key.set, before = key.inherited ? Value{} : key.get()] { set(before); });
        settingsTouched_.insert(firstKey);
    }
    place.set(value);
}

void Change::check() const
{
    const auto mayAddAgents = [](const auto& touched) {
        return touched.second.contains("count") || touched.second.contains("agents");
    };
    if (!settingsTouched_.empty() || std::ranges::any_of(itemsTouched_, mayAddAgents))
        checkSettings(scenario_, schemas_);
    if (settingsTouched_.contains("world"))
        checkAgainstWorld(scenario_);
    if (settingsTouched_.contains("parameters")) {
        checkParameters(scenario_, nullptr, schemas_);
        for (const Group& group : scenario_.groups)
            checkParameters(scenario_, &group, schemas_);
    }
    const auto mayAddVertices = [](const auto& touched) {
        const std::set<std::string>& keys = touched.second;
        return keys.contains("points") || keys.contains("holes") || keys.contains("shape");
    };
    if (std::ranges::any_of(itemsTouched_, mayAddVertices))
        checkWallVertices(scenario_, index_);
    for (const auto& [item, keys] : itemsTouched_)
        checkItemAt(item, keys);
}

void Change::checkItemAt(const ItemReference& reference, const std::set<std::string>& keys) const
{
    if (keys.contains("name") || keys.contains("parameter"))
        checkName(scenario_, reference, index_);

    if (keys.contains("parameters")) {
        checkParameters(scenario_, &itemWithId(scenario_.groups, reference.id), schemas_);
        if (keys.size() == 1)
            return;
    }
    checkItem(scenario_, reference);
}

} // namespace volery
