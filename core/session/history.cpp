#include "volery/session/history.h"

#include "volery/scenario/difference.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/paths.h"

#include <algorithm>
#include <span>
#include <utility>

namespace volery {

namespace {

bool branches(const History::Step& step)
{
    return step.rewindTo && step.rewindTo->branch;
}

bool changesNothing(const History::Step& step)
{
    return !step.toggle && !step.rewindTo && step.forward.empty() && step.runValues.changes.empty();
}

std::span<const Assignment> assignmentsOfLoneEdit(const Edits& edits)
{
    return edits.size() == 1 ? assignmentsOf(edits.front()) : std::span<const Assignment>();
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
    for (const auto& [path, value] : assignmentsOfLoneEdit(edits)) {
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
    for (const auto& [path, value] : assignmentsOfLoneEdit(edits)) {
        if (!namesValue(run, schemas, path) || !namesValue(setUp, schemas, path))
            continue;
        if (Value old = valueAt(run, schemas, path); old != valueAt(setUp, schemas, path))
            result.changes[path] = {std::move(old), value};
    }
    return result;
}

History::History(const Schemas& schemas)
    : schemas_(schemas)
{
}

void History::record(int gesture, const std::string& text, const Edits& edits,
                     const RunValues& runValues, const Scenario& setUp,
                     const std::vector<Plot>& plots, const std::optional<Rewind>& rewindTo)
{
    // A step has one moment to rewind to, which must precede all of its edits. So a cut, or the
    // first action, opens a new step even within a gesture.
    if (open_
        && (open_->gesture != gesture || (rewindTo && (rewindTo->branch || !open_->step.rewindTo))))
        closeStep(setUp);
    if (!open_)
        open_ = Open{gesture, setUp, {.text = text, .rewindTo = rewindTo, .plots = plots}};
    open_->step.runValues.add(runValues, edits);
    if (open_->step.rewindTo)
        std::ranges::copy(edits, std::back_inserter(open_->step.forward));
}

std::optional<int> History::openGesture() const
{
    return open_ ? std::optional(open_->gesture) : std::nullopt;
}

void History::closeStep(const Scenario& setUp)
{
    if (std::optional<Step> step = takeOpenStep(setUp))
        add(std::move(*step));
}

void History::add(Step step)
{
    undone_.clear();
    done_.push_back(std::move(step));
}

std::optional<History::Step> History::takeOpenStep(const Scenario& setUp)
{
    if (!open_)
        return std::nullopt;
    Open open = *std::exchange(open_, std::nullopt);
    // A step with an action keeps the edits as they were made, since a difference has no actions.
    bool isDifference = !open.step.rewindTo;
    if (branches(open.step)) {
        // Undo normally swaps branches here, and needs the edits only after a reset has dropped the
        // branch. They must then lead to all that was drawn, which a saved run has only in its log.
        const EditLog& left = open.step.rewindTo->branch->editLog;
        if (!left.isCurrentAt(left.end()))
            open.before = left.setUpAt(left.end(), schemas_);
        // If later edits were cut off, only a difference can remove them again on redo.
        isDifference = !left.isCurrentAt(open.step.rewindTo->moment.edits)
                    || std::ranges::none_of(open.step.forward, isAction);
    }
    open.step.backward = editsBetween(setUp, open.before, schemas_);
    if (isDifference)
        open.step.forward = editsBetween(open.before, setUp, schemas_);
    return changesNothing(open.step) ? std::nullopt : std::optional(std::move(open.step));
}

void History::markUndone(const std::optional<Rewind>& rewindTo, std::vector<Plot> plots)
{
    Step step = std::move(done_.back());
    done_.pop_back();
    // Undoing an action cuts the timeline off for good, so later steps have nowhere to rewind to.
    if (step.rewindTo && !rewindTo) {
        for (Step& later : undone_)
            later.rewindTo.reset();
    }
    step.rewindTo = rewindTo;
    step.plots = std::move(plots);
    undone_.push_back(std::move(step));
    std::erase_if(undone_, changesNothing);
}

void History::markRedone(const std::optional<Rewind>& rewindTo, std::vector<Plot> plots)
{
    Step step = std::move(undone_.back());
    undone_.pop_back();
    step.rewindTo = rewindTo;
    step.plots = std::move(plots);
    done_.push_back(std::move(step));
}

void History::forgetRun()
{
    for (std::vector<Step>* steps : {&done_, &undone_}) {
        for (Step& step : *steps) {
            step.rewindTo.reset();
            std::erase_if(step.forward, isAction);
            step.runValues = {};
        }
        std::erase_if(*steps, changesNothing);
    }
}

void History::clear()
{
    open_.reset();
    done_.clear();
    undone_.clear();
}

} // namespace volery
