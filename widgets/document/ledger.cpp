#include "widgets/document/ledger.h"

#include "volery/scenario/editing.h"
#include "volery/scenario/error.h"

#include <algorithm>

namespace volery {

namespace {

constexpr std::size_t entriesPerResult = 256;

} // namespace

Ledger::Ledger(const Scenario& setUp)
    : isRecorded_(setUp.recorded.has_value())
{
    auto start = std::make_shared<Scenario>(setUp);
    entries_.push_back({.result = start});
    if (!isRecorded_)
        return;
    start->recorded.reset();
    for (Event& event : std::exchange(start->events, {}))
        entries_.push_back({entries_.size(), std::make_shared<Edits>(1, std::move(event.edit))});
}

void Ledger::note(std::size_t place, const Edits& edits, const Scenario& result)
{
    lastAsked_ = {};
    Entry& entry = entries_.emplace_back(Entry{place, std::make_shared<Edits>(edits)});
    if (entries_.size() % entriesPerResult == 0)
        entry.result = std::make_shared<Scenario>(result);
}

const Scenario& Ledger::setUpAt(std::size_t place, const Schemas& schemas) const
{
    if (lastAsked_.result && lastAsked_.place == place)
        return *lastAsked_.result;
    const auto end = std::ranges::upper_bound(entries_, place, {}, &Entry::place);
    auto entry = std::prev(end);
    while (!entry->result)
        --entry;
    Scenario setUp = *entry->result;
    while (++entry != end) {
        try {
            for (const Edit& edit : *entry->edits)
                applyEdit(setUp, schemas, edit);
        } catch (const InputError&) {
            continue; // A recorded edit can rely on a value that only a ramp had given the run.
        }
    }
    lastAsked_ = {.place = place, .result = std::make_shared<Scenario>(std::move(setUp))};
    return *lastAsked_.result;
}

void Ledger::cutAfter(std::size_t place)
{
    entries_.erase(std::ranges::upper_bound(entries_, place, {}, &Entry::place), entries_.end());
    isRecorded_ = false;
    lastAsked_ = {};
}

} // namespace volery
