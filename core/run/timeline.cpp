#include "volery/run/timeline.h"

#include "volery/base/error.h"
#include "volery/run/event_marks.h"
#include "volery/run/provenance.h"

#include <fmt/core.h>

#include <algorithm>

namespace volery {

SortedEvents sortedByOrigin(std::span<const Event> events)
{
    SortedEvents sorted;
    for (const Event& event : events) {
        const bool followsLogged = !sorted.log.empty() && sorted.log.back().step == event.step;
        (event.origin != Event::Origin::Scenario || followsLogged ? sorted.log : sorted.own)
            .push_back(event);
    }
    return sorted;
}

Timeline::Timeline(FrameSource& source, const Schemas& schemas, std::size_t budget)
    : source_(source)
    , schemas_(schemas)
    , keyframes_(budget)
{
    SortedEvents events = sortedByOrigin(source.setUp().events);
    log_ = std::move(events.log);
    if (!log_.empty()) {
        State start = source.state();
        start.events = std::make_shared<std::vector<Event>>(std::move(events.own));
        source.restore(std::move(start));
        lastStep_ = log_.back().step;
        markLog();
    }
    if (source.setUp().recorded)
        lastStep_ = source.setUp().recorded->step;
    lastStep_ = source.lastStep().value_or(lastStep_);
    for (const Event& event : *source.state().events)
        addMark(ownMarks_, event, schemas);
    keyframes_.pin(now(), source.state());
}

void Timeline::resume(State state)
{
    const SortedEvents done = sortedByOrigin(std::span(*state.events).first(state.eventsDone));
    editsMade_ = done.log.size();
    state.events = source_.state().events;
    state.eventsDone = done.own.size();
    lastStep_ = std::max(lastStep_, state.step);
    source_.restore(std::move(state));
    keyframes_.pin(now(), source_.state());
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
    return source_.state().dueEvent() != nullptr || now() < momentAt(now().step);
}

bool Timeline::advance(const std::stop_token& stop)
{
    arrive(momentAt(now().step));
    if (!source_.advance(stop))
        return false;
    lastStep_ = std::max(lastStep_, now().step);
    if (source_.isEditable())
        keyframes_.offer(now(), source_.state());
    return true;
}

void Timeline::arrive(const Moment& target)
{
    for (; editsMade_ < target.edits; ++editsMade_) {
        const Event& event = log_[editsMade_];
        try {
            source_.apply({&event.edit, 1});
        } catch (const InputError& error) {
            throw InputError(fmt::format("The change at step {} cannot be made again. {}",
                                         event.step, error.what()));
        }
    }
}

std::shared_ptr<const Future> Timeline::apply(const Edits& edits, Event::Origin origin)
{
    source_.apply(edits);
    std::shared_ptr<const Future> future = cut();
    for (const Edit& edit : edits)
        addMark(logMarks_, log_.emplace_back(Event{now().step, edit, origin}), schemas_);
    editsMade_ = log_.size();
    marks_.reset();
    return future;
}

bool Timeline::approach(const Moment& target, std::int64_t leadIn)
{
    const std::int64_t step = std::min(target.step, source_.lastStep().value_or(target.step));
    const std::int64_t early = std::max<std::int64_t>(0, step - leadIn);
    if (!source_.isEditable()) {
        if (early <= now().step && now() <= target)
            return false;
        source_.seek(early, {});
        source_.markSample();
        return true;
    }
    const Keyframe keyframe = keyframes_.before(std::min(target, momentAt(early)));
    if (keyframe.moment <= now() && now() <= target)
        return false;
    if (now() == end())
        keyframes_.bookmark(now(), source_.state());
    restore(keyframe);
    return true;
}

void Timeline::restore(const Keyframe& keyframe)
{
    source_.restore(*keyframe.state);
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
    if (!source_.isEditable() || (editsMade_ == log_.size() && now().step == lastStep_))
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
    return checkpointOf(source_.state(), editsMade_);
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
    if (leadsThere(now(), source_.state()) && keyframe->moment <= now())
        return checkpoint();
    return checkpointOf(*keyframe->state, keyframe->moment.edits);
}

// Within a step, the scenario's own events come first, as they do when an edit is made.
Checkpoint Timeline::checkpointOf(State state, std::size_t editsMade) const
{
    Scenario run = source_.setUp();
    run.recorded.reset();
    run.events.clear();
    std::ranges::merge(*state.events, log_, std::back_inserter(run.events), {}, &Event::step,
                       &Event::step);
    state.events = std::make_shared<std::vector<Event>>(run.events);
    state.eventsDone += editsMade;
    return {std::move(run), std::move(state)};
}

} // namespace volery
