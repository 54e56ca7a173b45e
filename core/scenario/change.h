#pragma once

#include "volery/scenario/item_index.h"
#include "volery/scenario/place.h"

#include <set>

namespace volery {

/// Several values changed in place, all or none. It saves and checks only what they touch, so its
/// cost does not grow with the rest of the scenario.
class Change {
public:
    /// Calls `make` and checks the result. If either throws, `scenario` is put back as it was.
    static void attempt(Scenario& scenario, const Schemas& schemas, ItemIndex& index,
                        const std::function<void(Change&)>& make);

    void set(const Place& place, const Value& value);

private:
    Change(Scenario& scenario, const Schemas& schemas, ItemIndex& index);

    void check() const;
    void checkItemAt(const ItemReference& reference, const std::set<std::string>& keys) const;

    Scenario& scenario_;
    const Schemas& schemas_;
    ItemIndex& index_;
    std::vector<std::function<void()>> undoSteps_;
    std::set<std::string> settingsTouched_; ///< By the first part of the path.
    std::map<ItemReference, std::set<std::string>> itemsTouched_; ///< Likewise, within each item.
};

} // namespace volery
