// How an EditSession starts a run: by opening a scenario, or by a reset.

#include "volery/scenario/difference.h"
#include "volery/scenario/lists.h"
#include "volery/session/edit_session.h"

#include <algorithm>

namespace volery {

namespace {

std::string withFileAndLine(const Source& source, const InputError& error)
{
    return source.file.empty() ? error.what() : source.locate(error).what();
}

} // namespace

EditSession::EditSession(const Schemas& schemas, EditableRun& run, Signals listeners)
    : schemas_(schemas)
    , run_(run)
    , signals_(std::move(listeners))
    , running_(std::make_shared<Scenario>())
    , inForce_(running_)
    , history_(schemas)
{
    reserveIdsOf(setUp_);
}

void EditSession::open(const OpenedFile& opened, const std::function<void()>& onOpened)
{
    if (opened.refusal) {
        failToOpen(opened.loaded.source, *opened.refusal);
        return;
    }
    try {
        start(opened.loaded, opened.loaded.scenario, opened.state, onOpened);
    } catch (const InputError& error) {
        failToOpen(opened.loaded.source, error);
    }
}

/// `startable` is the scenario less the start regions that have proved to have no free space. Each
/// such refusal leads to another try, and the regions are put back into the run once it has begun.
void EditSession::start(const LoadedScenario& loaded, const Scenario& startable,
                        const Snapshot& from, const std::function<void()>& onOpened)
{
    const auto reply = [=, this](const LiveRunner::Answer& answer) {
        --opening_;
        if (!answer.refusal) {
            adopt(loaded, onOpened);
            if (const auto& groups = loaded.scenario.groups; startable.groups != groups)
                editRun({replacing({groups.begin(), groups.end()}, startable, schemas_)});
            return;
        }
        Scenario freer = startable;
        const auto blocked = std::ranges::find_if(freer.groups, [&](const Group& group) {
            return group.region && answer.refusal->path() == "group." + group.name + ".region";
        });
        if (blocked == freer.groups.end() || startable.recorded) {
            failToOpen(loaded.source, *answer.refusal);
            return;
        }
        blocked->region.reset();
        LoadedScenario withWarning = loaded;
        withWarning.warnings.push_back(
            withFileAndLine(loaded.source, *answer.refusal)
            + " The group has started anywhere, and the run cannot be reset until that is mended.");
        start(withWarning, freer, {}, onOpened);
    };
    run_.load(startable, reply, from);
    ++opening_;
}

void EditSession::adopt(const LoadedScenario& loaded, const std::function<void()>& onOpened)
{
    setUp_ = accepted_ = loaded.scenario;
    running_ = std::make_shared<Scenario>(loaded.scenario);
    history_.clear();
    editLog_ = EditLog(setUp_);
    deferred_.clear();
    gesture_.reset();
    unusedIds_.clear();
    reserveIdsOf(setUp_);
    for (const Event& event : setUp_.events)
        reserveIdsOf(event.edit);
    onOpened();
    signals_.setUpChanged();
    updateInForce();
    for (const std::string& warning : loaded.warnings)
        signals_.warned(warning);
}

void EditSession::failToOpen(const Source& source, const InputError& error)
{
    signals_.failed(withFileAndLine(source, error));
    if (!run_.snapshot() && !source.file.empty())
        reset(); // With no earlier scenario to keep, the default flock plays.
}

bool EditSession::reset()
{
    if (isOpening())
        return false;
    const auto reply = [this](const LiveRunner::Answer& answer) {
        if (answer.refusal)
            signals_.failed(std::string("The run cannot start again: ") + answer.refusal->what());
        else
            editLog_ = EditLog(accepted_);
    };
    try {
        run_.load(setUp_, reply, {});
    } catch (const InputError& error) {
        reply({error});
        return false;
    }
    // The new run starts with every pending edit, so the old run's answers no longer matter.
    ++resets_;
    for (const Request& request : std::exchange(pending_, {}))
        accept(request, nullptr);
    accepted_ = setUp_;
    history_.closeStep(accepted_);
    history_.forgetRun();
    runDeferred();
    return true;
}

void EditSession::reserveIdsOf(const Scenario& scenario)
{
    for (const ItemKind kind : itemKinds) {
        withList(scenario, kind, [&](const auto& list) {
            unusedIds_[kind] = std::max(unusedIds_[kind], list.empty() ? 0 : list.back().id + 1);
        });
    }
}

void EditSession::reserveIdsOf(const Edit& edit)
{
    const auto reserve = [this]<typename T>(const T& item) {
        unusedIds_[kindOf<T>] = std::max(unusedIds_[kindOf<T>], item.id + 1);
    };
    if (const auto* insertion = std::get_if<InsertItems>(&edit)) {
        for (const Item& item : insertion->items)
            std::visit(reserve, item);
    }
}

} // namespace volery
