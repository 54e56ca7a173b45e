#pragma once

#include "volery/session/edit_session.h"
#include "widgets/document/file_state.h"
#include "widgets/document/playback.h"
#include "widgets/document/presentation.h"
#include "widgets/document/selection.h"

namespace volery {

/// The open scenario, as the window sees it. It owns the parts that hold the state, and turns their
/// changes into Qt signals.
class Document : public QObject {
    Q_OBJECT

public:
    enum class Opened { AsSaved, AsRecovered };

    Document(const Schemas& schemas, Playback& playback);

    EditSession& session() { return session_; }
    Presentation& presentation() { return presentation_; }
    FileState& fileState() { return fileState_; }
    Selection& selection() { return selection_; }
    const Selection& selection() const { return selection_; }

    /// As `EditSession::open`. A recovered scenario counts as modified until it is saved.
    void open(OpenedFile opened, Opened how = Opened::AsSaved);
    void open(LoadedScenario loaded, const std::filesystem::path& file);

    /// Starts the run again, and goes back to the set-up's view.
    void reset();

    // Shorthands for what most widgets need of the parts, which explain them.
    const Schemas& schemas() const { return session_.schemas(); }
    const Scenario& setUp() const { return session_.setUp(); }
    const Scenario& setUpHere() const { return session_.setUpHere(); }
    const Scenario& inForce() const { return session_.inForce(); }
    Scenario presented(Scenario scenario) const { return session_.presented(std::move(scenario)); }
    const ViewSettings& view() const { return presentation_.view(); }
    void setView(const ViewSettings& view) { presentation_.setView(view); }
    const std::filesystem::path& file() const { return fileState_.path(); }
    const SourceText& sourceText() const { return fileState_.sourceText(); }
    bool wouldSaveOverRun() const { return fileState_.wouldSaveOverRun(); }
    bool isModified() const { return fileState_.isModified(); }
    ItemId newId(ItemKind kind) { return session_.newId(kind); }
    void whenSettled(std::function<void()> work) { session_.whenSettled(std::move(work)); }

    // Each of these makes one undo step, which `text` names in the Edit menu.
    bool edit(Edits edits, const QString& text = {}, std::function<void()> then = {});
    bool edit(Edit edit, const QString& text = {}, std::function<void()> then = {});
    bool set(const std::string& path, Value value, const QString& text = {});
    void editPlots(std::vector<Plot> plots, const QString& text);
    void toggle(const QString& text, History::Toggle change);
    void beginGesture(const QString& text) { session_.beginGesture(text.toStdString()); }
    void endGesture() { session_.endGesture(); }
    void cancelGesture() { session_.cancelGesture(); }

    /// A goal that the program added because the behaviour needed one. The user's first goal
    /// replaces it, unless it has been edited.
    const std::optional<Marker>& defaultGoal() const { return defaultGoal_; }
    void setDefaultGoal(const Marker& goal) { defaultGoal_ = goal; }

signals:
    /// The run is still the old scenario's, and will stay so if the new one is refused.
    void aboutToOpen();
    void opened();
    void saved();

    /// Anything that Save would write, except the view. Ramps and events do not change it.
    void setUpChanged();
    void viewChanged();

    /// Any of `inForce()` may have changed. While a ramp runs, that is so at every frame.
    void inForceChanged();

    // One part of `inForce()` has changed. These and `inForceChanged` also follow a refused edit,
    // so that the control that made it goes back to the value in force.
    void behaviourChanged();
    void worldChanged();
    void wallSettingsChanged();
    void rampsChanged();
    void backgroundChanged();

    /// The run has answered every edit.
    void caughtUp();

    // Messages for the user, from the mildest. Any widget may emit them.
    void remarked(const QString& text);
    void refused(const QString& reason);
    void warned(const QString& text);
    void failed(const QString& text);

private:
    EditSession::Signals sessionSignals();

    /// For the parts of `inForce()` that differ from `before`, or for all if that is null.
    void emitChanges(const Scenario* before);

    EditSession session_;
    Presentation presentation_;
    FileState fileState_;
    Selection selection_;
    std::optional<Marker> defaultGoal_;
};

} // namespace volery
