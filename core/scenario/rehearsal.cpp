#include "volery/scenario/rehearsal.h"

#include "volery/scenario/checks.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/events.h"
#include "volery/scenario/lists.h"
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

Rehearsal::Rehearsal(Scenario setUp, const Schemas& schemas)
    : scenario_(std::move(setUp))
    , schemas_(schemas)
{
    scenario_.events.clear();
}

void Rehearsal::play(const Event& event)
{
    const std::string path = fmt::format("event.{}", eventsPlayed_++);
    if (event.step < std::max<std::int64_t>(step_, 0))
        throw Refusal("events must be in order of step, from 0.", path + ".step");
    rampTo(event.step);
    try {
        applyEdit(scenario_, schemas_, event.edit);
    } catch (const Refusal& refusal) {
        throw refusal.elsewhere(joinedPath(path, keyAtFault(event.edit, refusal.path())),
                                fmt::format("at step {}, ", event.step));
    }
}

void Rehearsal::finish()
{
    std::int64_t last = step_ + 1;
    for (const Ramp& ramp : scenario_.ramps)
        last = std::max(last, ramp.points.back().step);
    rampTo(last);
}

std::vector<std::int64_t> Rehearsal::stepsToTry(std::int64_t last) const
{
    constexpr std::int64_t mostTriedMidway = 4096;
    const std::int64_t first = step_ + 1;
    std::set<std::int64_t> steps{first, last};
    for (const Ramp& ramp : scenario_.ramps) {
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
    return {steps.begin(), steps.end()};
}

void Rehearsal::rampTo(std::int64_t last)
{
    if (last <= step_)
        return;
    for (const std::int64_t step : stepsToTry(last)) {
        try {
            applyRamps(scenario_, schemas_, step);
        } catch (const Refusal& refusal) {
            throw refusal.elsewhere(pathOf(rampAtFault(refusal.path(), step)) + ".points",
                                    fmt::format("at step {}, ", step));
        }
    }
    step_ = last;
}

/// The ramp that drives `path`, or else the first without which the step would pass.
const Ramp& Rehearsal::rampAtFault(const std::string& path, std::int64_t step) const
{
    const std::vector<Ramp>& ramps = scenario_.ramps;
    const auto passesWithout = [&](const Ramp& ramp) {
        Scenario trial = scenario_;
        std::erase(trial.ramps, ramp);
        try {
            applyRamps(trial, schemas_, step);
            return true;
        } catch (const Refusal&) {
            return false;
        }
    };
    auto ramp = std::ranges::find(ramps, path, &Ramp::path);
    if (ramp == ramps.end())
        ramp = std::ranges::find_if(ramps, passesWithout);
    return ramp == ramps.end() ? ramps.front() : *ramp;
}

void forEachStage(const Scenario& scenario, const Schemas& schemas,
                  const std::function<void(const Scenario&)>& visit)
{
    visit(scenario);
    if (scenario.events.empty())
        return;
    Rehearsal rehearsal(scenario, schemas);
    for (const Event& event : scenario.events) {
        rehearsal.play(event);
        visit(rehearsal.now());
    }
}

void validate(const Scenario& scenario, const Schemas& schemas)
{
    Scenario copy = scenario;
    recheckKeys(settingKeys(copy, schemas));
    for (const ItemKind kind : itemKinds) {
        checkList(copy, kind);
        withList(copy, kind, [&](auto& list) {
            for (auto& item : list)
                within(pathOf(item), [&] { recheckKeys(keysOf(item, {copy, schemas})); });
        });
    }
    for (std::size_t index = 0; index < copy.plots.size(); ++index)
        within(fmt::format("plot.{}", index), [&] { recheckKeys(keysOf(copy.plots[index])); });
    checkSetUp(copy, schemas);

    Rehearsal rehearsal(std::move(copy), schemas);
    for (const Event& event : scenario.events)
        rehearsal.play(event);
    rehearsal.finish();
}

} // namespace volery
