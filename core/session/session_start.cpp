// How an EditSession starts a run: by opening a scenario, or by a reset.

#include "volery/scenario/difference.h"
#include "volery/scenario/lists.h"
#include "volery/session/edit_session.h"

#include <algorithm>
#include <utility>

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

void EditSession::open(OpenedFile opened, const std::function<void()>& onOpened)
{
    if (opened.refusal) {
        failToOpen(opened.loaded.source, *opened.refusal);
        return;
    }
    const auto shared = std::make_shared<OpenedFile>(std::move(opened));
    start(shared, std::move(shared->copyToRun), onOpened);
}

/// `startable` is the scenario less the start regions that have proved to have no free space. Each
/// such refusal leads to another try, and the regions are put back into the run once it has begun.
void EditSession::start(const std::shared_ptr<OpenedFile>& opened, Scenario startable,
                        const std::function<void()>& onOpened)
{
    const auto reply = [=, this, groups = startable.groups](const LiveRunner::Answer& answer) {
        --opening_;
        if (!answer.refusal) {
            adopt(*opened, onOpened);
            if (groups != setUp_.groups) {
                Scenario started = *running_;
                started.groups = groups;
                editRun(
                    {replacing({setUp_.groups.begin(), setUp_.groups.end()}, started, schemas_)});
            }
            return;
        }
        LoadedScenario& loaded = opened->loaded;
        const auto blocked = std::ranges::find_if(groups, [&](const Group& group) {
            return group.region && answer.refusal->path() == "group." + group.name + ".region";
        });
        if (blocked == groups.end() || loaded.scenario.recorded) {
            failToOpen(loaded.source, *answer.refusal);
            return;
        }
        loaded.warnings.push_back(
            withFileAndLine(loaded.source, *answer.refusal)
            + " The group has started anywhere, and the run cannot be reset until that is mended.");
        Scenario freer = loaded.scenario;
        freer.groups = groups;
        freer.groups[blocked - groups.begin()].region.reset();
        start(opened, std::move(freer), onOpened);
    };
    run_.load(std::move(startable), reply, std::move(opened->state));
    ++opening_;
}

void EditSession::adopt(OpenedFile& opened, const std::function<void()>& onOpened)
{
    setUp_ = std::move(opened.loaded.scenario);
    accepted_ = std::move(opened.copyToEdit);
    editLog_ = std::move(opened.editLog);
    history_.clear();
    deferred_.clear();
    gesture_.reset();

    // As in a snapshot, the running scenario has no events.
    std::vector<Event> events = std::exchange(setUp_.events, {});
    running_ = std::make_shared<Scenario>(setUp_);
    setUp_.events = std::move(events);

    unusedIds_.clear();
    reserveIdsOf(setUp_);
    const auto reserve = [this]<typename T>(const T& item) {
        unusedIds_[kindOf<T>] = std::max(unusedIds_[kindOf<T>], item.id + 1);
    };
    for (const Event& event : setUp_.events) {
        if (const auto* insertion = std::get_if<InsertItems>(&event.edit)) {
            for (const Item& item : insertion->items)
                std::visit(reserve, item);
        }
    }
    onOpened();
    signals_.setUpChanged();
    updateInForce();
    for (const std::string& warning : opened.loaded.warnings)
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
    run_.load(setUp_, reply, {});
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

} // namespace volery
