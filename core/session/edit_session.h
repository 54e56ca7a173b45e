#pragma once

#include "volery/session/editable_run.h"
#include "volery/session/history.h"
#include "volery/session/opened_file.h"

namespace volery {

/// Edits a scenario while it runs, with undo. It needs no window and no event loop, and belongs to
/// one thread.
///
/// An edit changes two things: the set-up, which a reset starts from and a save writes, and the run
/// in progress. The run may be busy on another thread, and may refuse what the set-up allows (a
/// wall that leaves no room for the agents, say). So an edit takes three stages:
///
/// 1. `submit` tries it on the set-up. If it fits, `setUp()` and `inForce()` show it at once, it is
///    sent to the run, and it waits in `pending_`.
/// 2. The run makes or refuses its requests in order, and answers each. An answer also says where
///    on the timeline the edit was made, and which future it cut off if that was in the past.
/// 3. `receive` takes the oldest pending request. If the run made it, it enters `accepted_`, the
///    `History` and the `EditLog`. If not, the set-up is rebuilt from `accepted_` and the requests
///    that are still pending, so a refusal leaves no trace.
///
/// Undo and redo are requests of the same kind. They wait in `deferred_` until all earlier edits
/// are answered, because only then is it known which edit was the last. Later edits queue behind
/// them.
class EditSession {
public:
    /// Called from within the session's functions and the run's replies.
    struct Signals {
        using Message = std::function<void(const std::string& text)>;

        std::function<void()> setUpChanged = [] {};

        /// `inForce()` has been worked out afresh. It may equal `before`.
        std::function<void(const Scenario& before)> inForceChanged = [](const Scenario&) {};

        /// `isAwaitingRun()` is false again.
        std::function<void()> caughtUp = [] {};

        /// An undo or redo has brought back the set-up that these plots went with.
        std::function<void(const std::vector<Plot>& plots)> plotsRestored = [](const auto&) {};

        Message refused = [](const std::string&) {};  ///< An edit was not made.
        Message remarked = [](const std::string&) {}; ///< An edit was made, with a side effect.
        Message warned = [](const std::string&) {};   ///< About a scenario that has been opened.
        Message failed = [](const std::string&) {};   ///< An `open` or a `reset` did not happen.
    };

    /// `run` must give no reply once the session is gone.
    EditSession(const Schemas& schemas, EditableRun& run, Signals listeners);

    const Schemas& schemas() const { return schemas_; }

    /// What the run would start from now.
    const Scenario& setUp() const { return setUp_; }

    /// The set-up at each place on the timeline.
    const EditLog& editLog() const { return editLog_; }

    /// What an edit made now would change: the set-up, less any edits later on the timeline.
    const Scenario& setUpHere() const;

    /// The run's values, as its ramps and events have left them, plus the unanswered edits.
    const Scenario& inForce() const { return *inForce_; }

    /// Replaces the scenario and calls `onOpened` once the new run has started; if it cannot start,
    /// nothing changes. A group whose start region has no free space starts anywhere, with a
    /// warning, so that the user can mend it.
    void open(
        OpenedFile opened, const std::function<void()>& onOpened = [] {});
    bool isOpening() const { return opening_ > 0; }

    /// Starts the run again from the set-up. False while another scenario is being opened.
    bool reset();

    /// Call it whenever the run has a new snapshot.
    void followRun();

    /// Makes one undo step, named `text`. False if the set-up refuses it; the run answers later.
    /// `then` is called once the run has made it, and any edits that `then` makes join the step.
    bool edit(Edits edits, const std::string& text = {}, std::function<void()> then = {});

    /// Changes the run alone, as steering with the pointer does. It is no undo step unless it cuts
    /// off a future.
    void editRun(Edits edits);

    /// An id that no item of this kind has, has had or will get from an event.
    ItemId newId(ItemKind kind) { return unusedIds_[kind]++; }

    /// All edits until the gesture ends are one undo step. Cancelling takes them back.
    void beginGesture(const std::string& text) { gesture_ = Gesture{++gestures_, text}; }
    void endGesture();
    void cancelGesture();

    /// Old values are put back by a new edit at the end of the timeline. An action on the agents,
    /// or an edit that cut off a future, is undone by rewinding the run.
    void undo() { requestRetrace(Intent::Undo); }
    void redo() { requestRetrace(Intent::Redo); }
    const History& history() const { return history_; }

    /// Makes an undo step that leaves the run alone, after the edits that were asked for before it.
    void toggle(const std::string& text, History::Toggle change);

    /// Whether any edit, undo or redo has yet to be answered.
    bool isAwaitingRun() const { return !pending_.empty() || !deferred_.empty(); }

    /// Calls `work` once the run has answered all edits so far, and no gesture is in progress.
    void whenSettled(std::function<void()> work);

    /// The view, the video settings and the plots are stored in the set-up, but no step depends on
    /// them. `change` sets them directly, with no request, no undo step and no signal.
    void setPresentation(const std::function<void(Scenario&)>& change);

    /// `scenario` with the set-up's view, video settings and plots.
    Scenario presented(Scenario scenario) const;

private:
    enum class Intent { New, RunOnly, Undo, Redo, Cancel };

    struct Gesture {
        int number = 0;
        std::string text;
    };

    struct Request {
        Intent intent = Intent::New;
        Edits edits;
        /// If set, the run goes back there, and `edits` are for the set-up alone.
        std::optional<History::Rewind> rewindTo;
        Gesture gesture;
        std::function<void()> then;
        RunValues runValues;
        bool expectsBranch = false; ///< The run was in the past when this was submitted.
        std::vector<Plot> plotsBefore;

        bool isFresh() const { return intent == Intent::New || intent == Intent::RunOnly; }
        Edits forRun() const { return intent == Intent::New ? edits : runValues.after(edits); }
    };

    // In session_start.cpp.
    void start(const std::shared_ptr<OpenedFile>& opened, Scenario startable,
               const std::function<void()>& onOpened);
    void adopt(OpenedFile& opened, const std::function<void()>& onOpened);
    void failToOpen(const Source& source, const InputError& error);
    void reserveIdsOf(const Scenario& scenario);

    void requestRetrace(Intent intent);
    void retrace(Intent intent, const History::Step& step);
    bool submit(Request request);
    bool wouldBranch() const;
    Scenario editedSetUp(Request& request) const;
    void receive(const LiveRunner::Answer& answer);
    void branch(const Request& request, const LiveRunner::Answer& answer);
    void accept(const Request& request, const LiveRunner::Answer* answer);
    void runDeferred();
    void runInTurn(const std::function<void()>& work);
    void rebuildSetUp();
    void updateInForce();

    const Schemas& schemas_;
    EditableRun& run_;
    Signals signals_;

    Scenario accepted_;           ///< The set-up without the edits that the run has yet to answer.
    std::deque<Request> pending_; ///< Those edits.
    Scenario setUp_;              ///< `accepted_` with `pending_`.
    std::shared_ptr<const Scenario> running_; ///< That of the run's newest snapshot.
    std::shared_ptr<const Scenario> inForce_; ///< `running_` with `pending_`.
    std::deque<std::function<void()>> deferred_;
    bool isInTurn_ = false; ///< Edits now come from earlier work, so they go ahead of `deferred_`.
    int resets_ = 0;        ///< Tells an answer from before the last reset from one after it.
    int opening_ = 0;       ///< Scenarios that have yet to start.

    History history_;
    EditLog editLog_; ///< Of `accepted_`.
    std::optional<Gesture> gesture_;
    int gestures_ = 0; ///< How many have begun. An edit outside a gesture counts as one.
    int cancelledGesture_ = 0;
    std::map<ItemKind, ItemId> unusedIds_;
};

} // namespace volery
