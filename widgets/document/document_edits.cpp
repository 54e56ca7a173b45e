// The way of an edit: into the set-up at once, to the run, and with its answer into the history.

#include "volery/scenario/editing.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/paths.h"
#include "widgets/document/document.h"

namespace volery {

namespace {

void applyEdits(Scenario& scenario, const Schemas& schemas, const Edits& edits)
{
    // One edit is all or none by itself.
    const std::optional<Scenario> before
        = edits.size() > 1 ? std::optional(scenario) : std::nullopt;
    try {
        for (const Edit& edit : edits)
            applyEdit(scenario, schemas, edit);
    } catch (const InputError&) {
        if (before)
            scenario = *before;
        throw;
    }
}

/// A ramp leaves the run with the value that it had reached, which the set-up never had.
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

bool Document::edit(Edits edits, const QString& text, std::function<void()> then)
{
    Request request{.edits = std::move(edits),
                    .gesture = gesture_ ? *gesture_ : Gesture{++gestures_, text},
                    .then = std::move(then)};
    if (deferred_.empty() || hasTurn_)
        return submit(std::move(request));
    // An undo that is waiting must not take this edit for the one that it means.
    deferred_.emplace_back([this, request = std::move(request)] { submit(request); });
    return true;
}

bool Document::edit(Edit edit, const QString& text, std::function<void()> then)
{
    return this->edit(Edits{std::move(edit)}, text, std::move(then));
}

bool Document::set(const std::string& path, Value value, const QString& text)
{
    return edit(SetValues{{{path, std::move(value)}}}, text);
}

void Document::editRun(Edits edits)
{
    if (opening_ == 0)
        submit({.intent = Intent::RunOnly, .edits = std::move(edits)});
}

ItemId Document::newId(ItemKind kind)
{
    return unusedIds_[kind]++;
}

void Document::reserveIdsOf(const Scenario& scenario)
{
    for (const ItemKind kind : itemKinds) {
        withList(scenario, kind, [&](const auto& list) {
            unusedIds_[kind] = std::max(unusedIds_[kind], list.empty() ? 0 : list.back().id + 1);
        });
    }
}

void Document::reserveIdsOf(const Edit& edit)
{
    const auto reserve = [this]<typename T>(const T& item) {
        unusedIds_[kindOf<T>] = std::max(unusedIds_[kindOf<T>], item.id + 1);
    };
    if (const auto* insertion = std::get_if<InsertItems>(&edit)) {
        for (const Item& item : insertion->items)
            std::visit(reserve, item);
    }
}

void Document::beginGesture(const QString& text)
{
    gesture_ = Gesture{++gestures_, text};
}

void Document::endGesture()
{
    gesture_.reset();
    runDeferred();
    emit changed();
}

void Document::cancelGesture()
{
    if (gesture_)
        cancelled_ = gesture_->number;
    endGesture();
}

void Document::whenSettled(std::function<void()> work)
{
    deferred_.push_back(std::move(work));
    runDeferred();
}

void Document::undo()
{
    endGesture();
    whenSettled([this] {
        history_.close(accepted_);
        if (const History::Step* last = history_.toUndo())
            retrace(Intent::Undo, *last);
    });
}

void Document::redo()
{
    endGesture();
    whenSettled([this] {
        history_.close(accepted_);
        if (const History::Step* next = history_.toRedo())
            retrace(Intent::Redo, *next);
    });
}

void Document::toggle(const QString& text, History::Toggle change)
{
    whenSettled([this, text, change = std::move(change)] {
        history_.close(accepted_);
        if (!change())
            return;
        history_.add({.text = text, .toggle = change});
        emit changed();
    });
}

void Document::retrace(Intent intent, const History::Step& step)
{
    const bool isForward = intent == Intent::Redo;
    if (const History::Toggle change = step.toggle) {
        if (isForward)
            history_.markRedone();
        else
            history_.markUndone();
        change();
        emit changed();
        return;
    }
    std::vector<Plot> plots = step.plots;
    const bool isSubmitted
        = submit({.intent = intent,
                  .edits = isForward ? step.forward : step.backward,
                  .rewindTo = step.rewindTo,
                  .runValues = isForward ? step.runValues : step.runValues.reversed()});
    try {
        if (isSubmitted && plots != setUp_.plots)
            showPlots(std::move(plots));
    } catch (const InputError&) {
        return; // They had yet to follow an earlier edit, and the present ones serve better.
    }
}

bool Document::submit(Request request)
{
    request.plotsBefore = setUp_.plots;
    try {
        if (opening_ > 0)
            throw InputError("Another scenario is being opened.");
        if (request.intent != Intent::RunOnly) {
            setUp_ = editedSetUp(request);
            reserveIdsOf(setUp_);
        }
    } catch (const InputError& error) {
        emit refused(error.what());
        emit changed(); // The control that made the edit springs back.
        return false;
    }

    const auto reply = [this, resets = resets_](const LiveRunner::Answer& answer) {
        if (resets == resets_)
            settleOldest(answer);
    };
    if (const std::optional<History::Return>& back = request.rewindTo) {
        playback_.rewind(back->moment, back->branch ? back->branch->future : nullptr,
                         request.intent == Intent::Redo ? LiveRunner::Rest::AfterEdits
                                                        : LiveRunner::Rest::AtMoment,
                         reply);
    } else {
        // The history's steps follow on from the last edit, wherever the run has been dragged to.
        const bool isNew = request.intent == Intent::New || request.intent == Intent::RunOnly;
        playback_.apply(request.forRun(),
                        request.intent == Intent::RunOnly ? Event::Origin::Pointer
                                                          : Event::Origin::Editing,
                        isNew ? LiveRunner::Place::Here : LiveRunner::Place::AtTheEnd, reply);
    }
    pending_.push_back(std::move(request));
    updateInForce();
    return true;
}

bool Document::wouldBranch() const
{
    return pending_.empty() && !playback_.isLoading()
        && !editLog_.holdsAt(playback_.extent().now.edits);
}

const Scenario& Document::setUpHere() const
{
    return wouldBranch() ? editLog_.setUpAt(playback_.extent().now.edits, schemas_) : setUp_;
}

Scenario Document::editedSetUp(Request& request) const
{
    if (request.rewindTo && request.rewindTo->branch)
        return presented(request.rewindTo->branch->setUp);

    request.expectsBranch = request.intent == Intent::New && wouldBranch();
    Scenario edited = request.expectsBranch ? presented(setUpHere()) : setUp_;
    for (const Edit& edit : request.edits)
        applyEdit(edited, schemas_, edit);
    if (!edited.events.empty() || !edited.ramps.empty())
        validate(edited, schemas_); // They must still fit, or the file would not open.
    if (request.intent == Intent::Undo || request.intent == Intent::Cancel)
        takeBackRamps(setUp_, edited, schemas_, request.runValues);
    // A ramp that the edit ends comes back with its own values.
    if (request.intent == Intent::New && !edited.events.empty() && edited.ramps == setUp_.ramps)
        request.runValues = overwrittenBy(request.edits, inForce(), setUp_, schemas_);
    return edited;
}

// The run can refuse what the set-up allows: more agents than fit in memory, say, or a value that
// clashes with one that an event has set.
void Document::settleOldest(const LiveRunner::Answer& answer)
{
    const Request request = std::move(pending_.front());
    pending_.pop_front();
    if (!answer.refusal) {
        // Only the answer tells exactly where on the timeline the edit has landed.
        const bool branches = (request.intent == Intent::New || request.intent == Intent::RunOnly)
                           && (answer.cut || !editLog_.holdsAt(answer.before.edits));
        if (branches)
            branch(request, answer);
        accept(request, &answer);
        if (branches || request.expectsBranch) {
            setUp_ = accepted_;
            applyPending(setUp_, false);
        }
    } else if (request.intent == Intent::New) {
        setUp_ = accepted_;
        applyPending(setUp_, false);
        emit refused(answer.refusal->what());
    } else if (request.intent != Intent::RunOnly) {
        // Or it would stand in the way of all the steps beyond it.
        accept(request, nullptr);
        emit remarked(tr("The set-up has changed, but the run cannot follow until it is reset. %1")
                          .arg(answer.refusal->what()));
    }

    followRun();
    if (request.then && !answer.refusal) {
        updateInForce();
        const std::optional<Gesture> other = std::exchange(gesture_, request.gesture);
        const bool hadTurn = std::exchange(hasTurn_, true);
        request.then();
        hasTurn_ = hadTurn;
        gesture_ = other;
    }
    runDeferred();
    updateInForce();
}

void Document::branch(const Request& request, const LiveRunner::Answer& made)
{
    const Gesture gesture = request.intent == Intent::New
                              ? request.gesture
                              : Gesture{++gestures_, tr("Steer with the Pointer")};
    const auto left
        = std::make_shared<History::Branch>(History::Branch{accepted_, editLog_, made.cut});
    history_.note(gesture.number, gesture.text, {}, {}, accepted_, request.plotsBefore,
                  History::Return{made.before, left});
    if (!editLog_.holdsAt(made.before.edits))
        accepted_ = presented(editLog_.setUpAt(made.before.edits, schemas_));
    editLog_.cutAfter(made.before.edits);
    if (made.cutsEdits)
        emit remarked(tr(
            "The run branches here, without the changes that came later. Undo brings them back."));
}

/// `made` is null if the run has not made it.
void Document::accept(const Request& request, const LiveRunner::Answer* made)
{
    if (request.intent == Intent::RunOnly)
        return;
    std::optional<History::Return> back;
    if (made && !request.rewindTo && std::ranges::any_of(request.edits, isAction))
        back = {made->before};
    if (made && request.rewindTo && request.rewindTo->branch) {
        back = {request.rewindTo->moment,
                std::make_shared<History::Branch>(History::Branch{accepted_, editLog_, made->cut})};
    }
    if (request.intent == Intent::New)
        history_.note(request.gesture.number, request.gesture.text, request.edits,
                      request.runValues, accepted_, request.plotsBefore, back);
    else if (request.intent == Intent::Undo)
        history_.markUndone(back, request.plotsBefore);
    else if (request.intent == Intent::Redo)
        history_.markRedone(back, request.plotsBefore);

    if (request.rewindTo && request.rewindTo->branch) {
        accepted_ = presented(request.rewindTo->branch->setUp);
        if (made)
            editLog_ = request.rewindTo->branch->editLog;
        return;
    }
    try {
        applyEdits(accepted_, schemas_, request.edits);
        if (made && request.rewindTo)
            editLog_.cutAfter(made->after.edits);
        else
            editLog_.note(made ? made->after.edits : editLog_.end(), request.edits, accepted_);
    } catch (const InputError& error) {
        emit refused(error.what()); // It relied on an earlier edit that the run has refused.
    }
}

bool Document::isSetUpSettled() const
{
    return std::ranges::all_of(
        pending_, [](const Request& request) { return request.intent == Intent::RunOnly; });
}

void Document::runDeferred()
{
    while (isSetUpSettled() && !gesture_) {
        if (history_.openGesture() == cancelled_) {
            if (const std::optional<History::Step> step = history_.withdraw(accepted_))
                retrace(Intent::Cancel, *step);
            continue;
        }
        if (deferred_.empty()) {
            history_.close(accepted_);
            return;
        }
        const std::function<void()> next = std::move(deferred_.front());
        deferred_.pop_front();
        const bool hadTurn = std::exchange(hasTurn_, true);
        next();
        hasTurn_ = hadTurn;
    }
}

void Document::applyPending(Scenario& scenario, bool isTheRun) const
{
    for (const Request& request : pending_) {
        try {
            if (isTheRun)
                applyEdits(scenario, schemas_, request.forRun());
            else if (request.intent != Intent::RunOnly)
                applyEdits(scenario, schemas_, request.edits);
        } catch (const InputError&) {
            continue; // Its answer, when it comes, gives the reason.
        }
    }
}

void Document::updateInForce()
{
    inForce_ = running_;
    if (!pending_.empty()) {
        auto expected = std::make_shared<Scenario>(*running_);
        applyPending(*expected, true);
        inForce_ = std::move(expected);
    }
    selection_.keepWithin(*inForce_);
    emit changed();
}

} // namespace volery
