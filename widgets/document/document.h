#pragma once

#include "volery/scenario/file.h"
#include "widgets/document/playback.h"

namespace volery {

/// The open scenario. Each edit changes both the set-up, which Reset and Save use, and the run in
/// progress; if either refuses it, neither changes.
class Document : public QObject {
    Q_OBJECT

public:
    Document(const Schemas& schemas, Playback& playback);

    const Schemas& schemas() const { return schemas_; }

    /// What the run would start from now.
    const Scenario& setUp() const { return setUp_; }

    /// The values in force: the run's, with its ramps and events, and with edits that are on their
    /// way to it.
    const Scenario& inForce() const { return *inForce_; }

    /// `then` is called once the run has made the edit, and not at all if it is refused.
    void edit(const Edit& edit, std::function<void()> then = {});
    void set(const std::string& path, Value value);
    void reset();

    /// The view is saved with the set-up, but has no bearing on the run and never counts as a
    /// modification. It also follows the run's own ramps and events on `view`.
    const ViewSettings& view() const { return view_; }
    void setView(const ViewSettings& view);

    /// Takes the place of the open scenario once it has started; if it cannot, nothing changes.
    /// An example is opened as a copy: like a scenario without a `file`, it needs a name to be
    /// saved.
    void open(LoadedScenario loaded, const std::filesystem::path& file);

    /// Throws RunError.
    void saveAs(const std::filesystem::path& file);

    const std::filesystem::path& file() const { return file_; }
    bool isModified() const;

    /// Whether another program has written the file since it was opened or saved.
    bool hasFileChanged() const;

signals:
    /// Another scenario has taken the place of the open one.
    void opened();

    /// The set-up, the values in force or the file.
    void changed();
    void viewChanged();

    void refused(const QString& reason);
    void warned(const QString& text);
    void failed(const QString& text);

private:
    void settleOldestEdit(const std::optional<InputError>& refusal);
    void adopt(const LoadedScenario& loaded, const std::filesystem::path& file);
    void followRun();
    void applyPendingEdits(Scenario& scenario) const;
    void updateInForce();
    void show(const ViewSettings& view);

    const Schemas& schemas_;
    Playback& playback_;

    Scenario setUp_;
    Scenario accepted_;        ///< The set-up without the edits that the run has yet to answer.
    std::deque<Edit> pending_; ///< Those edits.
    int resets_ = 0;           ///< Tells an answer from before the last reset from one after it.
    int opening_ = 0;          ///< Scenarios that have yet to start.

    std::shared_ptr<const Scenario> running_;
    std::shared_ptr<const Scenario> inForce_;
    ViewSettings view_;

    std::filesystem::path file_;
    std::optional<std::filesystem::file_time_type> fileWritten_;
    Scenario saved_;
};

} // namespace volery
