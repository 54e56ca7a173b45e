#include "widgets/document/document.h"

#include "volery/io/examples.h"
#include "volery/scenario/editing.h"
#include "widgets/document/full_names.h"

#include <algorithm>

namespace volery {

namespace {

std::optional<std::filesystem::file_time_type> lastWritten(const std::filesystem::path& file)
{
    std::error_code absent;
    const auto time = last_write_time(file, absent);
    return absent ? std::nullopt : std::optional(time);
}

} // namespace

namespace {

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
    , running_(std::make_shared<Scenario>())
    , inForce_(running_)
{
    playback.setSpeed(view_.speed);
    connect(&playback, &Playback::snapshotChanged, this, &Document::followRun);
}

void Document::edit(const Edit& edit, std::function<void()> then)
{
    try {
        if (opening_ > 0)
            throw InputError("Another scenario is being opened.");
        Scenario edited = setUp_;
        applyEdit(edited, schemas_, edit);
        if (!edited.events.empty() || !edited.ramps.empty())
            validate(edited, schemas_); // They must still fit, or the saved file would not open.
        setUp_ = std::move(edited);
    } catch (const InputError& error) {
        emit refused(error.what());
        emit changed(); // The control that made the edit springs back.
        return;
    }
    pending_.push_back(edit);
    playback_.apply(edit, [this, resets = resets_, then = std::move(then)](const auto& refusal) {
        if (resets != resets_)
            return;
        settleOldestEdit(refusal);
        if (then && !refusal)
            then();
    });
    updateInForce();
}

void Document::set(const std::string& path, Value value)
{
    edit(SetValues{{{path, std::move(value)}}});
}

void Document::reset()
{
    if (opening_ > 0)
        return;
    const auto report = [this](const std::optional<InputError>& refusal) {
        if (refusal)
            emit failed(tr("The run cannot start again: %1").arg(refusal->what()));
    };
    try {
        playback_.load(setUp_, report);
    } catch (const InputError& error) {
        report(error);
        return;
    }
    // The new run starts with every edit so far, whatever the old one makes of them.
    ++resets_;
    accepted_ = setUp_;
    pending_.clear();
    show(setUp_.view);
}

void Document::setView(const ViewSettings& view)
{
    setUp_.view = accepted_.view = saved_.view = view;
    show(view);
}

void Document::open(LoadedScenario loaded, const std::filesystem::path& file)
{
    const auto report = [this, source = loaded.source](const InputError& error) {
        emit failed(source.file.empty() ? error.what() : source.locate(error).what());
        if (!playback_.snapshot() && !source.file.empty())
            reset(); // With no earlier scenario to keep, the default flock plays.
    };
    try {
        loaded.scenario = withFullNames(std::move(loaded.scenario), schemas_);
        playback_.load(loaded.scenario, [this, loaded, file, report](const auto& refusal) {
            --opening_;
            if (refusal)
                report(*refusal);
            else
                adopt(loaded, file);
        });
        ++opening_;
    } catch (const InputError& error) {
        report(error);
    }
}

void Document::saveAs(const std::filesystem::path& file)
{
    saveScenario(setUp_, file, schemas_);
    file_ = file;
    fileWritten_ = lastWritten(file_);
    saved_ = setUp_;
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

// The run can refuse what the set-up allows: more agents than fit in memory, say, or a value that
// clashes with one that an event has set.
void Document::settleOldestEdit(const std::optional<InputError>& refusal)
{
    const Edit answered = std::move(pending_.front());
    pending_.pop_front();
    try {
        if (!refusal)
            applyEdit(accepted_, schemas_, answered);
    } catch (const InputError& error) {
        emit refused(error.what()); // It relied on an earlier edit that the run has refused.
    }
    if (refusal) {
        setUp_ = accepted_;
        applyPendingEdits(setUp_);
        emit refused(refusal->what());
    }
    followRun();
    updateInForce();
}

void Document::adopt(const LoadedScenario& loaded, const std::filesystem::path& file)
{
    setUp_ = accepted_ = saved_ = loaded.scenario;
    file_ = isExample(file) ? std::filesystem::path() : file;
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

    ViewSettings view = view_;
    const auto follow = [&](auto... settings) {
        const auto copy = [&](auto setting) {
            if (running_->view.*setting != before->view.*setting)
                view.*setting = running_->view.*setting;
        };
        (copy(settings), ...);
    };
    using View = ViewSettings;
    follow(&View::colourBy, &View::centre, &View::width, &View::follow, &View::followAgent,
           &View::azimuth, &View::elevation, &View::fromAbove, &View::showAgents, &View::agentSize,
           &View::tailSteps, &View::showFields, &View::fieldMaximum, &View::speed);
    show(view);
    updateInForce();
}

void Document::applyPendingEdits(Scenario& scenario) const
{
    for (const Edit& edit : pending_) {
        try {
            applyEdit(scenario, schemas_, edit);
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
        applyPendingEdits(*expected);
        inForce_ = std::move(expected);
    }
    emit changed();
}

void Document::show(const ViewSettings& view)
{
    if (view == view_)
        return;
    view_ = view;
    playback_.setSpeed(view.speed);
    playback_.setTrackSteps(view.tailSteps);
    emit viewChanged();
}

} // namespace volery
