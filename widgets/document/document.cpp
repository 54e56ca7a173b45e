#include "widgets/document/document.h"

namespace volery {

Document::Document(const Schemas& schemas, Playback& playback)
    : session_(schemas, playback, sessionSignals())
    , presentation_(*this, playback)
    , fileState_(*this)
{
    connect(&playback, &Playback::snapshotChanged, this, [this] {
        presentation_.followRun();
        session_.followRun();
    });
}

EditSession::Signals Document::sessionSignals()
{
    return {.setUpChanged = [this] { emit setUpChanged(); },
            .inForceChanged = [this](const Scenario& before) { emitChanges(&before); },
            .caughtUp = [this] { emit caughtUp(); },
            .plotsRestored =
                [this](const auto& plots) {
                    presentation_.setPlots(plots, Presentation::IfRefused::StaySilent);
                },
            .refused =
                [this](const std::string& reason) {
                    emit refused(QString::fromStdString(reason));
                    emitChanges(nullptr);
                },
            .remarked = [this](const auto& text) { emit remarked(QString::fromStdString(text)); },
            .warned = [this](const auto& text) { emit warned(QString::fromStdString(text)); },
            .failed = [this](const auto& text) { emit failed(QString::fromStdString(text)); }};
}

void Document::emitChanges(const Scenario* before)
{
    const auto differs = [&](auto part) { return !before || before->*part != inForce().*part; };
    selection_.keepWithin(inForce());
    if (differs(&Scenario::behaviour))
        emit behaviourChanged();
    if (differs(&Scenario::world))
        emit worldChanged();
    if (differs(&Scenario::wallSettings))
        emit wallSettingsChanged();
    if (differs(&Scenario::ramps))
        emit rampsChanged();
    if (differs(&Scenario::background))
        emit backgroundChanged();
    emit inForceChanged();
}

void Document::open(LoadedScenario loaded, const std::filesystem::path& file)
{
    open(prepareToOpen(std::move(loaded), file, schemas()));
}

void Document::open(OpenedFile opened, Opened how)
{
    if (!opened.refusal)
        emit aboutToOpen();
    const auto saved = how == Opened::AsSaved
                         ? std::make_shared<Scenario>(std::move(opened.copyAsSaved))
                         : nullptr;
    const auto onOpened = [this, saved, path = opened.file, text = opened.loaded.source.text] {
        fileState_.noteOpened(path, text, saved);
        selection_.set({});
        defaultGoal_.reset();
        presentation_.noteOpened();
        emit this->opened();
    };
    session_.open(std::move(opened), onOpened);
}

void Document::reset()
{
    if (session_.reset())
        presentation_.setView(setUp().view);
}

bool Document::edit(Edits edits, const QString& text, std::function<void()> then)
{
    return session_.edit(std::move(edits), text.toStdString(), std::move(then));
}

bool Document::edit(Edit edit, const QString& text, std::function<void()> then)
{
    return this->edit(Edits{std::move(edit)}, text, std::move(then));
}

bool Document::set(const std::string& path, Value value, const QString& text)
{
    return edit(SetValues{{{path, std::move(value)}}}, text);
}

void Document::editPlots(std::vector<Plot> plots, const QString& text)
{
    // Each call swaps the plots on show with `other`, which all copies of the toggle share.
    toggle(text, [this, other = std::make_shared<std::vector<Plot>>(std::move(plots))] {
        std::vector<Plot> shown = setUp().plots;
        const History::Outcome outcome
            = *other == shown ? History::Outcome::Impossible : presentation_.setPlots(*other);
        if (outcome == History::Outcome::Made)
            *other = std::move(shown);
        return outcome;
    });
}

void Document::toggle(const QString& text, History::Toggle change)
{
    session_.toggle(text.toStdString(), std::move(change));
}

} // namespace volery
