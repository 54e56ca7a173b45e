#include "volery/session/edit_session.h"

#include "volery/scenario/editing.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/paths.h"

#include <algorithm>

namespace volery {

namespace {

/// Returns the reason if they are refused, and `scenario` is then unchanged.
std::optional<InputError> tryEdits(Scenario& scenario, const Schemas& schemas, const Edits& edits)
{
    // One edit is all or none by itself, and needs no copy.
    const std::optional<Scenario> before
        = edits.size() > 1 ? std::optional(scenario) : std::nullopt;
    try {
        for (const Edit& edit : edits)
            applyEdit(scenario, schemas, edit);
        return std::nullopt;
    } catch (const InputError& error) {
        if (before)
            scenario = *before;
        return error;
    }
}

/// Removing a ramp leaves the run at the value that it had reached. For each ramp that `from` has
/// and `to` lacks, this adds the set-up's own value to `values`, so that undo restores that too.
void takeBackRamps(const Scenario& from, const Scenario& to, const Schemas& schemas,
                   RunValues& values)
{
    for (const Ramp& ramp : from.ramps) {
        if (!findItem(to.ramps, ramp.id)
            && std::ranges::count(to.ramps, ramp.path, &Ramp::path) == 0
            && namesValue(to, schemas, ramp.path))
            values.changes.try_emplace(ramp.path, Value{}, valueAt(to, schemas, ramp.path));
    }
}

} // namespace

bool EditSession::edit(Edits edits, const std::string& text, std::function<void()> then)
{
    Request request{.edits = std::move(edits),
                    .gesture = gesture_ ? *gesture_ : Gesture{++gestures_, text},
                    .then = std::move(then)};
    if (deferred_.empty() || isInTurn_)
        return submit(std::move(request));
    // If it went first, a waiting undo would take back this edit and not the one before it.
    deferred_.emplace_back([this, request = std::move(request)] { submit(request); });
    return true;
}

void EditSession::editRun(Edits edits)
{
    if (!isOpening())
        submit({.intent = Intent::RunOnly, .edits = std::move(edits)});
}

void EditSession::endGesture()
{
    gesture_.reset();
    runDeferred();
}

void EditSession::cancelGesture()
{
    if (gesture_)
        cancelledGesture_ = gesture_->number;
    endGesture();
}

void EditSession::whenSettled(std::function<void()> work)
{
    deferred_.push_back(std::move(work));
    runDeferred();
}

void EditSession::toggle(const std::string& text, History::Toggle change)
{
    whenSettled([this, text, change = std::move(change)] {
        history_.closeStep(accepted_);
        if (change() == History::Outcome::Made)
            history_.add({.text = text, .toggle = change});
    });
}

void EditSession::setPresentation(const std::function<void(Scenario&)>& change)
{
    change(setUp_);
    change(accepted_);
}

Scenario EditSession::presented(Scenario scenario) const
{
    scenario.view = setUp_.view;
    scenario.video = setUp_.video;
    scenario.plots = setUp_.plots;
    return scenario;
}

void EditSession::requestRetrace(Intent intent)
{
    endGesture();
    whenSettled([this, intent] {
        history_.closeStep(accepted_);
        if (const auto* step = intent == Intent::Undo ? history_.toUndo() : history_.toRedo())
            retrace(intent, *step);
    });
}

/// Goes through `step` backwards, or forwards for a redo.
void EditSession::retrace(Intent intent, const History::Step& step)
{
    const bool isForward = intent == Intent::Redo;
    if (const History::Toggle change = step.toggle) {
        // One that is impossible is passed, or the steps beyond it could never be reached.
        if (change() != History::Outcome::Cancelled)
            isForward ? history_.markRedone() : history_.markUndone();
        return;
    }
    const std::vector<Plot> plots = step.plots; // A listener may change the history meanwhile.
    if (submit({.intent = intent,
                .edits = isForward ? step.forward : step.backward,
                .rewindTo = step.rewindTo,
                .runValues = isForward ? step.runValues : step.runValues.reversed()})
        && plots != setUp_.plots)
        signals_.plotsRestored(plots);
}

bool EditSession::submit(Request request)
{
    request.plotsBefore = setUp_.plots;
    const bool isRunOnly = request.intent == Intent::RunOnly;
    try {
        if (isOpening())
            throw InputError("Another scenario is being opened.");
        if (!isRunOnly) {
            setUp_ = editedSetUp(request);
            reserveIdsOf(setUp_);
        }
    } catch (const InputError& error) {
        signals_.refused(error.what());
        return false;
    }

    const auto reply = [this, resets = resets_](const LiveRunner::Answer& answer) {
        if (resets == resets_)
            receive(answer);
    };
    if (const std::optional<History::Rewind>& back = request.rewindTo) {
        run_.rewind(back->moment, back->branch ? back->branch->future : nullptr,
                    request.intent == Intent::Redo ? LiveRunner::Rest::AfterEdits
                                                   : LiveRunner::Rest::AtMoment,
                    reply);
    } else {
        // Undo and redo go to the end, since in the past they would cut off later edits.
        run_.apply(request.forRun(), isRunOnly ? Event::Origin::Pointer : Event::Origin::Editing,
                   request.isFresh() ? LiveRunner::Place::Here : LiveRunner::Place::AtTheEnd,
                   reply);
    }
    pending_.push_back(std::move(request));
    if (!isRunOnly)
        signals_.setUpChanged();
    updateInForce();
    return true;
}

/// Whether an edit made now would drop later ones from the set-up. This is a forecast from the
/// newest snapshot, which `receive` corrects if the run has moved on.
bool EditSession::wouldBranch() const
{
    return pending_.empty() && !run_.isLoading() && !editLog_.isCurrentAt(run_.extent().now.edits);
}

const Scenario& EditSession::setUpHere() const
{
    return wouldBranch() ? editLog_.setUpAt(run_.extent().now.edits, schemas_) : setUp_;
}

/// Also fills in the request's `expectsBranch` and `runValues`. Throws InputError.
Scenario EditSession::editedSetUp(Request& request) const
{
    if (request.rewindTo && request.rewindTo->branch)
        return presented(request.rewindTo->branch->setUp);

    request.expectsBranch = request.intent == Intent::New && wouldBranch();
    Scenario edited = request.expectsBranch ? presented(setUpHere()) : setUp_;
    for (const Edit& edit : request.edits)
        applyEdit(edited, schemas_, edit);
    if (!edited.events.empty() || !edited.ramps.empty())
        validate(edited, schemas_); // They must still fit, or the saved file would not open.
    if (request.intent == Intent::Undo || request.intent == Intent::Cancel)
        takeBackRamps(setUp_, edited, schemas_, request.runValues);
    // If the edit ends a ramp, undo brings that ramp back, and the ramp then sets the run's value.
    if (request.intent == Intent::New && !edited.events.empty() && edited.ramps == setUp_.ramps)
        request.runValues = overwrittenBy(request.edits, inForce(), setUp_, schemas_);
    return edited;
}

void EditSession::receive(const LiveRunner::Answer& answer)
{
    const Request request = std::move(pending_.front());
    pending_.pop_front();
    if (!answer.refusal) {
        const bool branches
            = request.isFresh() && (answer.cut || !editLog_.isCurrentAt(answer.before.edits));
        if (branches)
            branch(request, answer);
        accept(request, &answer);
        if (branches || request.expectsBranch)
            rebuildSetUp();
    } else if (request.intent == Intent::New) {
        rebuildSetUp();
        signals_.refused(answer.refusal->what());
    } else if (request.intent != Intent::RunOnly) {
        // The set-up takes this undo or redo anyway, or the steps beyond it could never be reached.
        accept(request, nullptr);
        signals_.remarked(
            std::string("The set-up has changed, but the run cannot follow until it is reset. ")
            + answer.refusal->what());
    }

    if (run_.snapshot())
        running_ = run_.snapshot()->scenario;
    updateInForce();
    if (request.then && !answer.refusal) {
        const std::optional<Gesture> current = std::exchange(gesture_, request.gesture);
        runInTurn(request.then);
        gesture_ = current;
    }
    runDeferred();
}

/// The run has made `request` in its past. This keeps the old set-up and future for undo, and takes
/// the set-up back to that moment.
void EditSession::branch(const Request& request, const LiveRunner::Answer& answer)
{
    const Gesture gesture = request.intent == Intent::New
                              ? request.gesture
                              : Gesture{++gestures_, "Steer with the Pointer"};
    const auto left
        = std::make_shared<History::Branch>(History::Branch{accepted_, editLog_, answer.cut});
    history_.record(gesture.number, gesture.text, {}, {}, accepted_, request.plotsBefore,
                    History::Rewind{answer.before, left});
    if (!editLog_.isCurrentAt(answer.before.edits))
        accepted_ = presented(editLog_.setUpAt(answer.before.edits, schemas_));
    editLog_.cutAfter(answer.before.edits);
    if (answer.cutsEdits)
        signals_.remarked(
            "The run branches here, without the changes that came later. Undo brings them back.");
}

/// Enters `request` in the history, `accepted_` and the edit log. `answer` is null if the present
/// run has not made it.
void EditSession::accept(const Request& request, const LiveRunner::Answer* answer)
{
    if (request.intent == Intent::RunOnly)
        return;
    const History::Branch* restored = request.rewindTo ? request.rewindTo->branch.get() : nullptr;
    std::optional<History::Rewind> reversal;
    if (answer && !request.rewindTo && std::ranges::any_of(request.edits, isAction))
        reversal = {answer->before};
    if (answer && restored) {
        const History::Branch left{accepted_, editLog_, answer->cut};
        reversal = {request.rewindTo->moment, std::make_shared<History::Branch>(left)};
    }
    if (request.intent == Intent::New)
        history_.record(request.gesture.number, request.gesture.text, request.edits,
                        request.runValues, accepted_, request.plotsBefore, reversal);
    else if (request.intent == Intent::Undo)
        history_.markUndone(reversal, request.plotsBefore);
    else if (request.intent == Intent::Redo)
        history_.markRedone(reversal, request.plotsBefore);

    if (restored) {
        accepted_ = presented(restored->setUp);
        if (answer)
            editLog_ = restored->editLog;
    } else if (const auto error = tryEdits(accepted_, schemas_, request.edits)) {
        signals_.refused(error->what()); // It relied on an earlier edit that the run has refused.
    } else if (answer && request.rewindTo) {
        editLog_.cutAfter(answer->after.edits);
    } else {
        editLog_.record(answer ? answer->after.edits : editLog_.end(), request.edits, accepted_);
    }
}

/// Takes back a cancelled gesture and does deferred work, until the run has to be waited for again.
void EditSession::runDeferred()
{
    // The pointer's edits never reach the set-up, and may keep coming for ever.
    const auto isRunOnly = [](const Request& each) { return each.intent == Intent::RunOnly; };
    // Work that is having its turn may show a dialog, and answers then arrive in the midst of it.
    while (std::ranges::all_of(pending_, isRunOnly) && !gesture_ && !isInTurn_) {
        if (history_.openGesture() == cancelledGesture_) {
            if (const std::optional<History::Step> step = history_.takeOpenStep(accepted_))
                retrace(Intent::Cancel, *step);
        } else if (deferred_.empty()) {
            history_.closeStep(accepted_);
            break;
        } else {
            const std::function<void()> next = std::move(deferred_.front());
            deferred_.pop_front();
            runInTurn(next);
        }
    }
    if (!isAwaitingRun())
        signals_.caughtUp();
}

void EditSession::runInTurn(const std::function<void()>& work)
{
    const bool wasInTurn = std::exchange(isInTurn_, true);
    work();
    isInTurn_ = wasInTurn;
}

// Here and below, a pending edit that no longer fits is passed over. Its answer gives the reason.
void EditSession::rebuildSetUp()
{
    setUp_ = accepted_;
    for (const Request& request : pending_) {
        if (request.intent != Intent::RunOnly)
            tryEdits(setUp_, schemas_, request.edits);
    }
    signals_.setUpChanged();
}

void EditSession::updateInForce()
{
    const std::shared_ptr<const Scenario> before = std::exchange(inForce_, running_);
    if (!pending_.empty()) {
        auto expected = std::make_shared<Scenario>(*running_);
        for (const Request& request : pending_)
            tryEdits(*expected, schemas_, request.forRun());
        inForce_ = std::move(expected);
    }
    signals_.inForceChanged(*before);
}

void EditSession::followRun()
{
    const Snapshot& newest = run_.snapshot();
    if (newest && std::exchange(running_, newest->scenario) != newest->scenario)
        updateInForce();
}

} // namespace volery
