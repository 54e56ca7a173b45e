#include "volery/run/timeline.h"

#include "volery/base/error.h"
#include "volery/run/event_marks.h"
#include "volery/run/event_origins.h"
#include "volery/run/provenance.h"

#include <fmt/core.h>

#include <algorithm>

namespace volery {

Timeline::Timeline(Runner& runner, const Schemas& schemas, std::size_t budget)
    : runner_(runner)
    , schemas_(schemas)
    , keyframes_(budget)
{
    SortedEvents events = sortedByOrigin(runner.setUp().events);
    log_ = std::move(events.log);
    if (!log_.empty()) {
        State start = runner.state();
        start.events = std::make_shared<std::vector<Event>>(std::move(events.own));
        runner.restore(std::move(start));
        lastStep_ = log_.back().step;
        markLog();
    }
    if (runner.setUp().recorded)
        lastStep_ = runner.setUp().recorded->step;
    for (const Event& event : *runner.state().events)
        addMark(ownMarks_, event, schemas);
    keyframes_.pin(now(), runner.state());
}

void Timeline::resume(State state)
{
    const SortedEvents done = sortedByOrigin(std::span(*state.events).first(state.eventsDone));
    editsMade_ = done.log.size();
    state.events = runner_.state().events;
    state.eventsDone = done.own.size();
    lastStep_ = std::max(lastStep_, state.step);
    runner_.restore(std::move(state));
    keyframes_.pin(now(), runner_.state());
}

Moment Timeline::end() const
{
    return momentAt(lastStep_);
}

Extent Timeline::extent()
{
    if (!marks_) {
        auto marks = std::make_shared<std::vector<EventMark>>();
        std::ranges::merge(ownMarks_, logMarks_, std::back_inserter(*marks), {},
                           &EventMark::firstStep, &EventMark::firstStep);
        marks_ = std::move(marks);
    }
    return {now(), end(), marks_};
}

Moment Timeline::momentAt(std::int64_t step) const
{
    return {step, editsBefore(step + 1)};
}

std::size_t Timeline::editsBefore(std::int64_t step) const
{
    return std::ranges::lower_bound(log_, step, {}, &Event::step) - log_.begin();
}

bool Timeline::holds(const Moment& moment) const
{
    return moment.edits >= editsBefore(moment.step) && moment <= momentAt(moment.step);
}

bool Timeline::hasEditDue() const
{
    return runner_.state().dueEvent() != nullptr || now() < momentAt(now().step);
}

bool Timeline::advance(const std::stop_token& stop)
{
    arrive(momentAt(now().step));
    if (!runner_.advance(stop))
        return false;
    lastStep_ = std::max(lastStep_, now().step);
    keyframes_.offer(now(), runner_.state());
    return true;
}

void Timeline::arrive(const Moment& target)
{
    for (; editsMade_ < target.edits; ++editsMade_) {
        const Event& event = log_[editsMade_];
        try {
            runner_.simulation().apply(event.edit);
        } catch (const InputError& error) {
            throw InputError(fmt::format("The change at step {} cannot be made again. {}",
                                         event.step, error.what()));
        }
    }
}

std::shared_ptr<const Future> Timeline::apply(const Edits& edits, Event::Origin origin)
{
    Simulation& simulation = runner_.simulation();
    // One edit is all or none by itself.
    const Snapshot before = edits.size() > 1 ? simulation.snapshot() : nullptr;
    try {
        for (const Edit& edit : edits)
            simulation.apply(edit);
    } catch (...) {
        if (before)
            simulation.restore(*before);
        throw;
    }

    std::shared_ptr<const Future> future = cut();
    for (const Edit& edit : edits)
        addMark(logMarks_, log_.emplace_back(Event{now().step, edit, origin}), schemas_);
    editsMade_ = log_.size();
    marks_.reset();
    return future;
}

bool Timeline::approach(const Moment& target, std::int64_t leadIn)
{
    const std::int64_t early = std::max<std::int64_t>(0, target.step - leadIn);
    const Keyframe keyframe = keyframes_.before(std::min(target, momentAt(early)));
    if (keyframe.moment <= now() && now() <= target)
        return false;
    if (now() == end())
        keyframes_.bookmark(now(), runner_.state());
    runner_.restore(*keyframe.state);
    editsMade_ = keyframe.moment.edits;
    return true;
}

void Timeline::returnToKeyframe()
{
    const Keyframe& keyframe = keyframes_.before(now());
    runner_.restore(*keyframe.state);
    editsMade_ = keyframe.moment.edits;
}

std::shared_ptr<const Future> Timeline::graft(const Future* future)
{
    std::shared_ptr<const Future> replaced = cut();
    if (!future)
        return replaced;
    lastStep_ = future->lastStep;
    log_.insert(log_.end(), future->events.begin(), future->events.end());
    for (const Keyframe& keyframe : future->pinned)
        keyframes_.pin(keyframe.moment, *keyframe.state);
    markLog();
    return replaced;
}

std::shared_ptr<const Future> Timeline::cut()
{
    if (editsMade_ == log_.size() && now().step == lastStep_)
        return nullptr;
    const auto later = log_.begin() + static_cast<std::ptrdiff_t>(editsMade_);
    auto future = std::make_shared<Future>(
        Future{{later, log_.end()}, lastStep_, keyframes_.cutAfter(now())});
    log_.resize(editsMade_);
    lastStep_ = now().step;
    markLog();
    return future;
}

void Timeline::markLog()
{
    logMarks_.clear();
    for (const Event& event : log_)
        addMark(logMarks_, event, schemas_);
    marks_.reset();
}

Checkpoint Timeline::checkpoint() const
{
    return checkpointOf(runner_.state(), editsMade_);
}

Checkpoint Timeline::checkpointBefore(std::int64_t step) const
{
    const Moment arrival{step, editsBefore(step)};
    const auto leadsThere = [&](const Moment& moment, const State& state) {
        return moment <= arrival && (moment.step < step || !isAmidEvents(state));
    };
    const Keyframe* keyframe = &keyframes_.before(arrival);
    if (!leadsThere(keyframe->moment, *keyframe->state))
        keyframe = &keyframes_.before(momentAt(step - 1));
    if (leadsThere(now(), runner_.state()) && keyframe->moment <= now())
        return checkpoint();
    return checkpointOf(*keyframe->state, keyframe->moment.edits);
}

// Within a step, the scenario's own events come first, as they do when an edit is made.
Checkpoint Timeline::checkpointOf(State state, std::size_t editsMade) const
{
    Scenario run = runner_.setUp();
    run.recorded.reset();
    run.events.clear();
    std::ranges::merge(*state.events, log_, std::back_inserter(run.events), {}, &Event::step,
                       &Event::step);
    state.events = std::make_shared<std::vector<Event>>(run.events);
    state.eventsDone += editsMade;
    return {std::move(run), std::move(state)};
}

} // namespace volery
