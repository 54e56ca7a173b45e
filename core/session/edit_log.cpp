#include "volery/session/edit_log.h"

#include "volery/base/error.h"
#include "volery/base/progress.h"
#include "volery/run/timeline.h"
#include "volery/scenario/editing.h"

#include <algorithm>

namespace volery {

namespace {

constexpr std::size_t entriesPerResult = 256;

} // namespace

EditLog::EditLog(const Scenario& setUp)
{
    SortedEvents events = sortedByOrigin(setUp.events);
    isRecorded_ = setUp.recorded || !events.log.empty();
    auto start = std::make_shared<Scenario>(setUp);
    start->recorded.reset();
    start->events = std::move(events.own);
    entries_.push_back({.result = std::move(start)});
    for (std::size_t index = 0; index < events.log.size(); ++index) {
        reportProgress("Listing the edits", index, events.log.size());
        if (Event& event = events.log[index]; event.origin != Event::Origin::Pointer)
            entries_.push_back({index + 1, std::make_shared<Edits>(1, std::move(event.edit))});
    }
}

void EditLog::record(std::size_t position, const Edits& edits, const Scenario& result)
{
    lastAsked_ = {};
    Entry& entry = entries_.emplace_back(Entry{position, std::make_shared<Edits>(edits)});
    if (entries_.size() % entriesPerResult == 0)
        entry.result = std::make_shared<Scenario>(result);
}

const Scenario& EditLog::setUpAt(std::size_t position, const Schemas& schemas) const
{
    if (lastAsked_.result && lastAsked_.position == position)
        return *lastAsked_.result;
    const auto end = std::ranges::upper_bound(entries_, position, {}, &Entry::position);
    auto entry = std::prev(end);
    while (!entry->result)
        --entry;
    Scenario setUp = *entry->result;
    ItemIndex index;
    while (++entry != end) {
        reportProgress("Replaying the edits", entry - entries_.begin(), entries_.size());
        try {
            for (const Edit& edit : *entry->edits)
                applyEdit(setUp, schemas, edit, index);
        } catch (const InputError&) {
            continue; // A recorded edit may need a value that only a ramp or an event had set.
        }
    }
    lastAsked_ = {.position = position, .result = std::make_shared<Scenario>(std::move(setUp))};
    return *lastAsked_.result;
}

void EditLog::cutAfter(std::size_t position)
{
    entries_.erase(std::ranges::upper_bound(entries_, position, {}, &Entry::position),
                   entries_.end());
    isRecorded_ = false;
    lastAsked_ = {};
}

} // namespace volery
