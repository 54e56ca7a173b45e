#include "volery/scenario/dry_run.h"

#include "volery/base/progress.h"
#include "volery/scenario/checks.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/events.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/place.h"
#include "volery/scenario/vocabulary.h"

#include <fmt/core.h>

namespace volery {
namespace {

/// Most rules are linear in the values, so what holds at both ends of a ramp's straight stretch
/// holds all along. But a corner can pass through an edge, and rounded counts can add up unevenly.
bool canFailMidway(const Ramp& ramp, const Scenario& scenario)
{
    const std::string& path = ramp.path;
    return ramp.between == Ramp::Between::Linear
        && (path.find(".points.") != std::string::npos || path.find(".holes.") != std::string::npos
            || (scenario.capacity && path.ends_with(".count")));
}

/// Where in its event's table the fault at `path` was written, as nearly as can be told.
std::string keyAtFault(const Edit& edit, const std::string& path)
{
    const auto* set = std::get_if<SetValues>(&edit);
    if (!set || set->assignments.size() == 1)
        return std::string(keyOf(edit));
    const auto assignment = std::ranges::find_if(set->assignments, [&](const Assignment& written) {
        return folded('.' + path + '.').find(folded('.' + written.path + '.')) != std::string::npos;
    });
    return joinedPath(keyOf(edit), assignment == set->assignments.end() ? "" : assignment->path);
}

} // namespace

DryRun::DryRun(Scenario setUp, const Schemas& schemas)
    : scenario_(std::move(setUp))
    , schemas_(schemas)
{
    scenario_.events.clear();
    for (const Ramp& ramp : scenario_.ramps)
        nextChanges_.emplace(0, itemInPath(scenario_, ramp.path, &index_));
}

std::vector<ItemReference> DryRun::play(const Event& event)
{
    const std::string path = fmt::format("event.{}", eventsPlayed_++);
    if (event.step < std::max<std::int64_t>(step_, 0))
        throw Refusal("events must be in order of step, from 0.", path + ".step");
    rampTo(event.step);
    std::set<Owner> owners;
    try {
        owners = applyEdit(scenario_, schemas_, event.edit, index_);
    } catch (const Refusal& refusal) {
        throw refusal.elsewhere(joinedPath(path, keyAtFault(event.edit, refusal.path())),
                                fmt::format("at step {}, ", event.step));
    }

    // Even a ramp that has reached its last point sets its value again after an edit nearby.
    std::vector<ItemReference> items;
    for (const Owner& owner : owners) {
        const Ramp* ramp = owner && owner->kind == ItemKind::Ramp
                             ? findItem(scenario_.ramps, owner->id)
                             : nullptr;
        nextChanges_.emplace(step_ + 1, ramp ? itemInPath(scenario_, ramp->path, &index_) : owner);
        if (owner && (ramp || owner->kind != ItemKind::Ramp))
            items.push_back(*owner);
    }
    return items;
}

void DryRun::finish()
{
    std::int64_t last = step_ + 1;
    for (const Ramp& ramp : scenario_.ramps)
        last = std::max(last, ramp.points.back().step);
    rampTo(last);
}

std::set<std::int64_t> DryRun::stepsToTry(RampIds ramps, std::int64_t last) const
{
    constexpr std::int64_t mostTriedMidway = 4096;
    const std::int64_t first = step_ + 1;
    std::set<std::int64_t> steps{first, last};
    for (const ItemId id : ramps) {
        const Ramp& ramp = itemWithId(scenario_.ramps, id);
        for (auto point = std::ranges::lower_bound(ramp.points, first, {}, &Ramp::Point::step);
             point != ramp.points.end() && point->step <= last; ++point)
            steps.insert({std::max(first, point->step - 1), point->step});
        if (canFailMidway(ramp, scenario_)) {
            const std::int64_t from = ramp.points.front().step;
            const std::int64_t to = ramp.points.back().step;
            const std::int64_t stride = (to - from) / mostTriedMidway + 1;
            for (auto step = std::max(from, first); step < std::min(to, last); step += stride)
                steps.insert(step);
        }
    }
    return steps;
}

/// Each item is ramped by itself, at the steps of its own ramps, since no rule compares two of
/// them. Groups are the exception: their counts add up, and they fall back on the settings.
void DryRun::rampTo(std::int64_t last)
{
    if (last <= step_)
        return;
    std::map<Owner, std::vector<ItemId>> due;
    while (!nextChanges_.empty() && nextChanges_.begin()->first <= last) {
        const Owner owner = nextChanges_.extract(nextChanges_.begin()).value().second;
        if (std::vector<ItemId> ramps = index_.rampsOn(scenario_, owner); !ramps.empty())
            due[owner] = std::move(ramps);
    }

    const auto drivesCount
        = [&](ItemId id) { return itemWithId(scenario_.ramps, id).path.ends_with(".count"); };
    const bool joinsGroups = std::ranges::any_of(due, [&](const auto& entry) {
        return !entry.first || std::ranges::any_of(entry.second, drivesCount);
    });
    std::vector<ItemId> joined;
    std::size_t done = 0;
    for (const auto& [owner, ramps] : due) {
        reportProgress("Checking ramps", done++, due.size());
        if (joinsGroups && (!owner || owner->kind == ItemKind::Group))
            joined.insert(joined.end(), ramps.begin(), ramps.end());
        else
            rampTogether(ramps, last);
    }
    if (joinsGroups) {
        std::ranges::sort(joined);
        rampTogether(joined, last);
    }
    step_ = last;
    for (const auto& [owner, ramps] : due)
        awaitChange(owner);
}

void DryRun::rampTogether(RampIds ramps, std::int64_t last)
{
    const std::set<std::int64_t> steps = stepsToTry(ramps, last);
    std::size_t done = 0;
    for (const std::int64_t step : steps) {
        reportProgress("Checking a ramp's steps", done++, steps.size());
        try {
            applyRamps(scenario_, schemas_, step, ramps, index_);
        } catch (const Refusal& refusal) {
            throw refusal.elsewhere(pathOf(rampAtFault(ramps, refusal.path(), step)) + ".points",
                                    fmt::format("at step {}, ", step));
        }
    }
}

void DryRun::awaitChange(const Owner& owner)
{
    for (const ItemId id : index_.rampsOn(scenario_, owner)) {
        const std::vector<Ramp::Point>& points = itemWithId(scenario_.ramps, id).points;
        if (step_ < points.back().step)
            nextChanges_.emplace(std::max(step_, points.front().step) + 1, owner);
    }
}

/// The ramp that drives `path`, or else the first without which the step would pass.
const Ramp& DryRun::rampAtFault(RampIds ramps, const std::string& path, std::int64_t step) const
{
    const auto drivesPath = [&](ItemId id) { return itemWithId(scenario_.ramps, id).path == path; };
    const auto passesWithout = [&](ItemId id) {
        Scenario trial = scenario_;
        ItemIndex trialIndex;
        std::vector<ItemId> others(ramps.begin(), ramps.end());
        std::erase(others, id);
        try {
            applyRamps(trial, schemas_, step, others, trialIndex);
            return true;
        } catch (const Refusal&) {
            return false;
        }
    };
    auto id = std::ranges::find_if(ramps, drivesPath);
    if (id == ramps.end())
        id = std::ranges::find_if(ramps, passesWithout);
    return itemWithId(scenario_.ramps, id == ramps.end() ? ramps.front() : *id);
}

void forEachStage(const Scenario& scenario, const Schemas& schemas,
                  const std::function<void(const Scenario&)>& visit)
{
    forEachChange(scenario, schemas,
                  [&](const Scenario& stage, std::span<const ItemReference>) { visit(stage); });
}

void forEachChange(
    const Scenario& scenario, const Schemas& schemas,
    const std::function<void(const Scenario&, std::span<const ItemReference>)>& visit)
{
    std::vector<ItemReference> all;
    for (const ItemKind kind : itemKinds) {
        withList(scenario, kind, [&](const auto& list) {
            for (const auto& item : list)
                all.push_back({kind, item.id});
        });
    }
    visit(scenario, all);
    if (scenario.events.empty())
        return;
    DryRun dryRun(scenario, schemas);
    for (std::size_t done = 0; done < scenario.events.size(); ++done) {
        reportProgress("Checking events", done, scenario.events.size());
        const std::vector<ItemReference> items = dryRun.play(scenario.events[done]);
        visit(dryRun.now(), items);
    }
}

Scenario validatedSetUp(Scenario scenario, const Schemas& schemas)
{
    recheckKeys(settingKeys(scenario, schemas));
    ItemIndex names;
    const Context context{.scenario = scenario, .schemas = schemas, .index = &names};
    for (const ItemKind kind : itemKinds) {
        checkList(scenario, kind);
        withList(scenario, kind, [&](auto& list) {
            for (std::size_t done = 0; done < list.size(); ++done) {
                reportProgress("Checking items", done, list.size());
                within(pathOf(list[done]), [&] { recheckKeys(keysOf(list[done], context)); });
            }
        });
    }
    for (std::size_t index = 0; index < scenario.plots.size(); ++index)
        within(fmt::format("plot.{}", index), [&] { recheckKeys(keysOf(scenario.plots[index])); });
    checkSetUp(scenario, schemas);
    return scenario;
}

void validate(const Scenario& scenario, const Schemas& schemas)
{
    DryRun dryRun(validatedSetUp(scenario, schemas), schemas);
    for (std::size_t done = 0; done < scenario.events.size(); ++done) {
        reportProgress("Checking events", done, scenario.events.size());
        dryRun.play(scenario.events[done]);
    }
    dryRun.finish();
}

} // namespace volery
