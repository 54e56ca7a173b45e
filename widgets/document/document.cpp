#include "widgets/document/document.h"

#include "volery/io/examples.h"
#include "volery/plots/plot_plan.h"
#include "volery/run/provenance.h"
#include "volery/scenario/difference.h"

#include <algorithm>

namespace volery {

namespace {

std::optional<std::filesystem::file_time_type> lastWritten(const std::filesystem::path& file)
{
    std::error_code absent;
    const auto time = last_write_time(file, absent);
    return absent ? std::nullopt : std::optional(time);
}

std::string located(const Source& source, const InputError& error)
{
    return source.file.empty() ? error.what() : source.locate(error).what();
}

bool isExample(const std::filesystem::path& file)
{
    return std::ranges::any_of(examples(), [&](const Example& example) {
        std::error_code missing;
        return std::filesystem::equivalent(example.file, file, missing);
    });
}

} // namespace

Document::Document(const Schemas& schemas, Playback& playback)
    : schemas_(schemas)
    , playback_(playback)
    , history_(schemas)
    , running_(std::make_shared<Scenario>())
    , inForce_(running_)
{
    reserveIdsOf(setUp_);
    playback.setSpeed(view_.speed);
    connect(&playback, &Playback::snapshotChanged, this, &Document::followRun);
}

void Document::reset()
{
    if (opening_ > 0)
        return;
    const auto report = [this](const LiveRunner::Answer& answer) {
        if (answer.refusal)
            emit failed(tr("The run cannot start again: %1").arg(answer.refusal->what()));
        else
            editLog_ = EditLog(accepted_);
    };
    try {
        playback_.load(setUp_, report);
    } catch (const InputError& error) {
        report({error});
        return;
    }
    // The new run starts with every edit so far, whatever the old one makes of them.
    ++resets_;
    for (const Request& request : std::exchange(pending_, {}))
        accept(request, nullptr);
    accepted_ = setUp_;
    history_.close(accepted_);
    history_.forgetRun();
    show(setUp_.view);
    runDeferred();
    emit changed();
}

void Document::setView(const ViewSettings& view)
{
    setUp_.view = accepted_.view = view;
    if (saved_)
        saved_->view = view;
    show(view);
}

void Document::editPlots(std::vector<Plot> plots, const QString& text)
{
    // Copies of the toggle share the plots that are out of force.
    toggle(text, [this, other = std::make_shared<std::vector<Plot>>(std::move(plots))] {
        std::vector<Plot> shown = setUp_.plots;
        if (*other == shown || !setPlots(*other))
            return false;
        *other = std::move(shown);
        return true;
    });
}

bool Document::setPlots(std::vector<Plot> plots)
{
    try {
        showPlots(std::move(plots));
        return true;
    } catch (const InputError& error) {
        emit refused(error.what());
        return false;
    }
}

void Document::showPlots(std::vector<Plot> plots)
{
    if (opening_ > 0)
        throw InputError("Another scenario is being opened.");
    Scenario planned = setUp_;
    planned.plots = std::move(plots);
    playback_.setPlotPlan(PlotPlan(planned, schemas_));
    setUp_.plots = accepted_.plots = planned.plots;
    emit changed();
}

void Document::setVideo(const VideoSettings& video)
{
    setUp_.video = accepted_.video = video;
    emit changed();
}

Scenario Document::presented(Scenario scenario) const
{
    scenario.view = setUp_.view;
    scenario.video = setUp_.video;
    scenario.plots = setUp_.plots;
    return scenario;
}

void Document::open(LoadedScenario loaded, const std::filesystem::path& file, Opened how)
{
    open(prepareToOpen(std::move(loaded), file, schemas_), how);
}

void Document::open(const OpenedFile& opened, Opened how)
{
    if (opened.refusal) {
        failToOpen(opened.loaded.source, *opened.refusal);
        return;
    }
    try {
        begin(opened.loaded, opened.loaded.scenario, opened.file, how, opened.state);
    } catch (const InputError& error) {
        failToOpen(opened.loaded.source, error);
    }
}

void Document::begin(const LoadedScenario& loaded, const Scenario& start,
                     const std::filesystem::path& file, Opened how, const Snapshot& from)
{
    const auto reply = [=, this](const LiveRunner::Answer& answer) {
        --opening_;
        if (!answer.refusal) {
            adopt(loaded, file, how);
            if (start.groups != loaded.scenario.groups)
                editRun({replacing({loaded.scenario.groups.begin(), loaded.scenario.groups.end()},
                                   start, schemas_)});
            return;
        }
        Scenario freer = start;
        const auto blocked = std::ranges::find_if(freer.groups, [&](const Group& group) {
            return group.region && answer.refusal->path() == "group." + group.name + ".region";
        });
        if (blocked == freer.groups.end() || start.recorded) {
            failToOpen(loaded.source, *answer.refusal);
            return;
        }
        blocked->region.reset();
        LoadedScenario withWarning = loaded;
        withWarning.warnings.push_back(
            located(loaded.source, *answer.refusal)
            + " The group has started anywhere, and the run cannot be reset until that is mended.");
        begin(withWarning, freer, file, how);
    };
    emit aboutToOpen();
    playback_.load(start, reply, from);
    ++opening_;
}

void Document::failToOpen(const Source& source, const InputError& error)
{
    emit failed(QString::fromStdString(located(source, error)));
    if (!playback_.snapshot() && !source.file.empty())
        reset(); // With no earlier scenario to keep, the default flock plays.
}

void Document::noteSaved(const std::filesystem::path& file, Scenario written)
{
    file_ = file;
    fileWritten_ = lastWritten(file_);
    saved_ = std::move(written);
    emit changed();
}

bool Document::hasFileChanged() const
{
    const auto written = lastWritten(file_);
    return written && written != fileWritten_;
}

bool Document::isModified() const
{
    return setUp_ != saved_;
}

void Document::adopt(const LoadedScenario& loaded, const std::filesystem::path& file, Opened how)
{
    setUp_ = accepted_ = loaded.scenario;
    saved_ = how == Opened::AsSaved ? std::optional(setUp_) : std::nullopt;
    history_.clear();
    editLog_ = EditLog(setUp_);
    deferred_.clear();
    gesture_.reset();
    unusedIds_.clear();
    reserveIdsOf(setUp_);
    for (const Event& event : setUp_.events)
        reserveIdsOf(event.edit);
    selection_.set({});
    standInGoal_.reset();
    file_ = isExample(file) ? std::filesystem::path() : file;
    sourceText_ = loaded.source.text;
    fileWritten_ = lastWritten(file_);
    running_ = std::make_shared<Scenario>(loaded.scenario);
    show(loaded.scenario.view);
    emit opened();
    updateInForce();
    for (const std::string& warning : loaded.warnings)
        emit warned(QString::fromStdString(warning));
}

void Document::followRun()
{
    if (!playback_.snapshot())
        return;

    const std::shared_ptr<const Scenario> before
        = std::exchange(running_, playback_.snapshot()->scenario);
    if (running_ == before)
        return;

    show(followedView(view_, before->view, running_->view));
    updateInForce();
}

void Document::show(const ViewSettings& view)
{
    if (view == view_)
        return;
    view_ = view;
    playback_.setSpeed(view.speed);
    playback_.setTailSteps(view.tailSteps);
    emit viewChanged();
}

} // namespace volery
