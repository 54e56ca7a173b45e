#include "widgets/document/history.h"

#include "volery/scenario/difference.h"
#include "volery/scenario/editing.h"

#include <ranges>

namespace volery {

namespace {

std::size_t bytesOf(const State& state)
{
    constexpr std::size_t commonColumns = 13;
    std::size_t numbers = state.agents.count * (commonColumns + state.agents.own.size());
    for (const Field& field : state.fields)
        numbers += field.values.size();
    return numbers * sizeof(float);
}

void dropActions(History::Step& step)
{
    step.rewindTo.reset();
    std::erase_if(step.forward, isAction);
}

bool isVoid(const History::Step& step)
{
    return step.forward.empty() && step.runValues.changes.empty();
}

} // namespace

History::History(const Schemas& schemas)
    : schemas_(schemas)
{
}

void History::note(int gesture, const QString& text, const Edits& edits, const RunValues& runValues,
                   const Scenario& setUp, const Snapshot& rewindTo)
{
    // A rewind undoes nothing that came before its state.
    if (open_ && (open_->gesture != gesture || (rewindTo && !open_->step.rewindTo)))
        close(setUp);
    if (!open_)
        open_ = Open{gesture, setUp, {.text = text, .rewindTo = rewindTo}};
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
    if (std::optional<Step> step = withdraw(setUp)) {
        undone_.clear();
        keep(std::move(*step));
    }
}

std::optional<History::Step> History::withdraw(const Scenario& setUp)
{
    if (!open_)
        return std::nullopt;
    Open open = *std::exchange(open_, std::nullopt);
    open.step.backward = editsBetween(setUp, open.before, schemas_);
    if (!open.step.rewindTo)
        open.step.forward = editsBetween(open.before, setUp, schemas_);
    return isVoid(open.step) ? std::nullopt : std::optional(std::move(open.step));
}

void History::markUndone()
{
    undone_.push_back(std::move(done_.back()));
    undone_.back().rewindTo.reset();
    done_.pop_back();
}

void History::markRedone(const Snapshot& rewindTo)
{
    Step step = std::move(undone_.back());
    undone_.pop_back();
    step.rewindTo = rewindTo;
    keep(std::move(step));
}

void History::forgetRun()
{
    for (std::vector<Step>* steps : {&done_, &undone_}) {
        for (Step& step : *steps) {
            dropActions(step);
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

// The newest step is kept whatever it takes.
void History::keep(Step step)
{
    std::size_t bytes = step.rewindTo ? bytesOf(*step.rewindTo) : 0;
    for (Step& older : std::views::reverse(done_)) {
        bytes += older.rewindTo ? bytesOf(*older.rewindTo) : 0;
        if (bytes > mostBytes)
            dropActions(older);
    }
    std::erase_if(done_, isVoid);
    done_.push_back(std::move(step));
}

} // namespace volery
