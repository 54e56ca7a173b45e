#pragma once

#include "volery/scenario/file.h"
#include "widgets/document/history.h"
#include "widgets/document/opened_file.h"
#include "widgets/document/playback.h"
#include "widgets/document/selection.h"

namespace volery {

/// The open scenario. Each edit changes both the set-up, which Reset and Save use, and the run in
/// progress; if either refuses it, neither changes. An edit in the timeline's past cuts off the
/// later ones in both.
class Document : public QObject {
    Q_OBJECT

public:
    enum class Opened { AsSaved, AsRecovered };

    Document(const Schemas& schemas, Playback& playback);

    const Schemas& schemas() const { return schemas_; }

    /// What the run would start from now.
    const Scenario& setUp() const { return setUp_; }

    /// What an edit made now would change: the set-up, less any edits later on the timeline.
    const Scenario& setUpHere() const;

    /// The values in force: the run's, with its ramps and events, and with edits that are on their
    /// way to it.
    const Scenario& inForce() const { return *inForce_; }

    /// One step of the history, which `text` names there. False if the set-up refuses it; the run
    /// answers later. `then` is called once the run has made it, and its edits join the step.
    bool edit(Edits edits, const QString& text = {}, std::function<void()> then = {});
    bool edit(Edit edit, const QString& text = {}, std::function<void()> then = {});
    bool set(const std::string& path, Value value, const QString& text = {});

    /// Changes the run alone, and leaves no trace in the set-up or the history.
    void editRun(Edits edits);

    /// Whether the run has yet to answer an edit.
    bool isAwaitingRun() const { return !pending_.empty() || !deferred_.empty(); }

    /// Calls `work` once the run has answered all edits so far, and no gesture is in progress.
    void whenSettled(std::function<void()> work);

    /// An id that no item of this kind has, has had or will get from an event.
    ItemId newId(ItemKind kind);

    /// All edits until the gesture ends are one step. Cancelling takes them back.
    void beginGesture(const QString& text);
    void endGesture();
    void cancelGesture();

    /// Values are put back at the present step, while undoing an action or a branch rewinds the
    /// run.
    void undo();
    void redo();
    const History& history() const { return history_; }

    void reset();

    /// A goal that the program has added for want of one. While it is untouched, the user's own
    /// takes its place.
    const std::optional<Marker>& standInGoal() const { return standInGoal_; }
    void setStandInGoal(const Marker& goal) { standInGoal_ = goal; }

    Selection& selection() { return selection_; }
    const Selection& selection() const { return selection_; }

    /// The view is saved with the set-up, but has no bearing on the run and never counts as a
    /// modification. It also follows the run's own ramps and events on `view`.
    const ViewSettings& view() const { return view_; }
    void setView(const ViewSettings& view);

    /// One step of the history that leaves the run alone. It is made in its turn among the edits.
    void toggle(const QString& text, History::Toggle change);

    /// Such a step. Plots that name what the scenario lacks are refused.
    void editPlots(std::vector<Plot> plots, const QString& text);

    /// For plots that follow from the last edit, and are undone with it.
    bool setPlots(std::vector<Plot> plots);

    /// They are saved with the set-up, and are no step of the history.
    void setVideo(const VideoSettings& video);

    /// `scenario` with this document's view, video settings and plots.
    Scenario presented(Scenario scenario) const;

    /// Takes the place of the open scenario once it has started; if it cannot, nothing changes.
    /// A group whose start region has no free space starts anywhere, with a warning, so that this
    /// can be mended.
    /// An example is opened as a copy: like a scenario without a `file`, it needs a name to be
    /// saved. A recovered one counts as modified until it is saved.
    void open(LoadedScenario loaded, const std::filesystem::path& file,
              Opened how = Opened::AsSaved);

    /// The same, with the slow part done. A checkpoint opens as a recorded run, at its state.
    void open(const OpenedFile& opened, Opened how = Opened::AsSaved);

    /// `written` is the set-up as it was saved.
    void noteSaved(const std::filesystem::path& file, Scenario written);

    const std::filesystem::path& file() const { return file_; }
    const SourceText& sourceText() const { return sourceText_; }
    bool isModified() const;

    /// Whether the file holds a recorded run, whose history the set-up no longer has.
    bool wouldSaveOverRun() const { return saved_ && saved_->recorded && !setUp_.recorded; }

    /// Whether another program has written the file since it was opened or saved.
    bool hasFileChanged() const;

signals:
    /// The run is still the old one's, and will stay so if the other scenario is refused.
    void aboutToOpen();

    /// Another scenario has taken the place of the open one.
    void opened();

    /// The set-up, the values in force, the history or the file.
    void changed();
    void viewChanged();

    void refused(const QString& reason);
    void remarked(const QString& text); ///< In passing, about an edit that was made.
    void warned(const QString& text);
    void failed(const QString& text);

private:
    enum class Intent { New, RunOnly, Undo, Redo, Cancel };

    struct Gesture {
        int number = 0;
        QString text;
    };

    struct Request {
        Intent intent = Intent::New;
        Edits edits;
        std::optional<History::Return>
            rewindTo; ///< If set, the run goes back there in place of making the edits.
        Gesture gesture;
        std::function<void()> then;
        RunValues runValues;
        bool expectsBranch = false;
        std::vector<Plot> plotsBefore;

        Edits forRun() const { return intent == Intent::New ? edits : runValues.after(edits); }
    };

    // In document_edits.cpp.
    void reserveIdsOf(const Scenario& scenario);
    void reserveIdsOf(const Edit& edit);
    void retrace(Intent intent, const History::Step& step);
    bool submit(Request request);
    void settleOldest(const LiveRunner::Answer& answer);
    bool wouldBranch() const;
    Scenario editedSetUp(Request& request) const;
    void accept(const Request& request, const LiveRunner::Answer* made);
    void branch(const Request& request, const LiveRunner::Answer& made);
    bool isSetUpSettled() const;
    void runDeferred();
    void applyPending(Scenario& scenario, bool isTheRun) const;
    void updateInForce();

    /// `start` is the scenario less the start regions that have proved to have no free space.
    void begin(const LoadedScenario& loaded, const Scenario& start,
               const std::filesystem::path& file, Opened how, const Snapshot& from = {});
    void adopt(const LoadedScenario& loaded, const std::filesystem::path& file, Opened how);
    void failToOpen(const Source& source, const InputError& error);
    void followRun();
    void showPlots(std::vector<Plot> plots); ///< Throws InputError.
    void show(const ViewSettings& view);

    const Schemas& schemas_;
    Playback& playback_;

    Scenario setUp_;
    Scenario accepted_;           ///< The set-up without the edits that the run has yet to answer.
    std::deque<Request> pending_; ///< Those edits.
    int resets_ = 0;              ///< Tells an answer from before the last reset from one after it.
    int opening_ = 0;             ///< Scenarios that have yet to start.

    History history_;
    EditLog editLog_; ///< Of `accepted_`.
    std::optional<Gesture> gesture_;
    int gestures_ = 0;
    int cancelled_ = 0;                          ///< The last gesture that was.
    std::deque<std::function<void()>> deferred_; ///< What waits until all is settled.
    bool hasTurn_ = false;                       ///< Edits made now belong before those.
    std::map<ItemKind, ItemId> unusedIds_;
    Selection selection_;
    std::optional<Marker> standInGoal_;

    std::shared_ptr<const Scenario> running_;
    std::shared_ptr<const Scenario> inForce_;
    ViewSettings view_;

    std::filesystem::path file_;
    SourceText sourceText_;
    std::optional<std::filesystem::file_time_type> fileWritten_;
    std::optional<Scenario> saved_ = Scenario{};
};

} // namespace volery
