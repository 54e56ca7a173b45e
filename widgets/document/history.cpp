#include "widgets/document/history.h"

#include "volery/scenario/difference.h"
#include "volery/scenario/editing.h"

#include <ranges>

namespace volery {

namespace {

bool branches(const History::Step& step)
{
    return step.rewindTo && step.rewindTo->branch;
}

bool isVoid(const History::Step& step)
{
    return !step.toggle && !step.rewindTo && step.forward.empty() && step.runValues.changes.empty();
}

} // namespace

History::History(const Schemas& schemas)
    : schemas_(schemas)
{
}

void History::note(int gesture, const QString& text, const Edits& edits, const RunValues& runValues,
                   const Scenario& setUp, const std::vector<Plot>& plots,
                   const std::optional<Return>& rewindTo)
{
    // A rewind undoes nothing that came before its moment.
    if (open_
        && (open_->gesture != gesture || (rewindTo && (rewindTo->branch || !open_->step.rewindTo))))
        close(setUp);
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

void History::close(const Scenario& setUp)
{
    if (std::optional<Step> step = withdraw(setUp))
        add(std::move(*step));
}

void History::add(Step step)
{
    undone_.clear();
    done_.push_back(std::move(step));
}

std::optional<History::Step> History::withdraw(const Scenario& setUp)
{
    if (!open_)
        return std::nullopt;
    Open open = *std::exchange(open_, std::nullopt);
    // These edits serve once a reset has taken the branch away. A saved run's own set-up is that of
    // its step 0, and lacks all that was drawn since.
    bool isDifference = !open.step.rewindTo;
    if (branches(open.step)) {
        const EditLog& left = open.step.rewindTo->branch->editLog;
        if (!left.holdsAt(left.end()))
            open.before = left.setUpAt(left.end(), schemas_);
        // A difference cannot tell of an action, but only a difference tells of edits cut off.
        isDifference = !left.holdsAt(open.step.rewindTo->moment.edits)
                    || std::ranges::none_of(open.step.forward, isAction);
    }
    open.step.backward = editsBetween(setUp, open.before, schemas_);
    if (isDifference)
        open.step.forward = editsBetween(open.before, setUp, schemas_);
    return isVoid(open.step) ? std::nullopt : std::optional(std::move(open.step));
}

void History::markUndone(const std::optional<Return>& rewindTo, std::vector<Plot> plots)
{
    Step step = std::move(done_.back());
    done_.pop_back();
    // The timeline is cut off for good, and with it the moments at which later steps branched.
    if (step.rewindTo && !rewindTo) {
        for (Step& later : undone_)
            later.rewindTo.reset();
    }
    step.rewindTo = rewindTo;
    step.plots = std::move(plots);
    undone_.push_back(std::move(step));
    std::erase_if(undone_, isVoid);
}

void History::markRedone(const std::optional<Return>& rewindTo, std::vector<Plot> plots)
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
        std::erase_if(*steps, isVoid);
    }
}

void History::clear()
{
    open_.reset();
    done_.clear();
    undone_.clear();
}

} // namespace volery
