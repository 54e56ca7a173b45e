#include "volery/session/run_values.h"

#include "volery/scenario/paths.h"

#include <span>

namespace volery {

namespace {

std::span<const Assignment> assignmentsOf(const Edits& edits)
{
    const auto* set = edits.size() == 1 ? std::get_if<SetValues>(&edits.front()) : nullptr;
    return set ? std::span(set->assignments) : std::span<const Assignment>();
}

} // namespace

RunValues RunValues::reversed() const
{
    RunValues result = *this;
    for (auto& [path, change] : result.changes)
        std::swap(change.first, change.second);
    return result;
}

void RunValues::add(const RunValues& later, const Edits& edits)
{
    changes.insert(later.changes.begin(), later.changes.end());
    for (const auto& [path, value] : assignmentsOf(edits)) {
        if (const auto change = changes.find(path); change != changes.end())
            change->second.second = value;
    }
}

Edits RunValues::after(Edits edits) const
{
    SetValues values;
    for (const auto& [path, change] : changes)
        values.assignments.push_back({path, change.second});
    if (!values.assignments.empty())
        edits.emplace_back(std::move(values));
    return edits;
}

RunValues overwrittenBy(const Edits& edits, const Scenario& run, const Scenario& setUp,
                        const Schemas& schemas)
{
    RunValues result;
    for (const auto& [path, value] : assignmentsOf(edits)) {
        if (!namesValue(run, schemas, path) || !namesValue(setUp, schemas, path))
            continue;
        if (Value old = valueAt(run, schemas, path); old != valueAt(setUp, schemas, path))
            result.changes[path] = {std::move(old), value};
    }
    return result;
}

} // namespace volery
