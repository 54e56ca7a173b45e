#pragma once

#include "volery/run/frame_source.h"
#include "volery/run/keyframes.h"

namespace volery {

struct SortedEvents {
    std::vector<Event> own; ///< The scenario's.
    std::vector<Event> log; ///< The user's.
};

/// A timeline plays a step's own events before its logged ones. So that the order stays, an own
/// event that follows a logged one in its step counts as logged.
SortedEvents sortedByOrigin(std::span<const Event> events);

struct Future {
    std::vector<Event> events;
    std::int64_t lastStep = 0;
    std::vector<Keyframe> pinned;
};

/// The past of a run and, once it has gone back, its future: a log of the edits made along the
/// way, and keyframes to replay them from. The scenario's own events are not in the log, and
/// outlast a branch. A source that is not editable needs neither, since it jumps to any step.
class Timeline {
public:
    /// `source` must be at its start, must outlive the timeline, and moves only through it.
    Timeline(FrameSource& source, const Schemas& schemas,
             std::size_t budget = Keyframes::usualBudget);

    /// Goes to the state of a checkpoint of the source's scenario.
    void resume(State state);

    Moment now() const { return {source_.state().step, editsMade_}; }
    Moment end() const;
    Extent extent();

    /// With the edits of that step made.
    Moment momentAt(std::int64_t step) const;

    bool holds(const Moment& moment) const;

    /// Whether an event or a logged edit comes before the next step.
    bool hasEditDue() const;

    /// Makes the edits that the log has for this step, and then the step; as
    /// `FrameSource::advance`.
    bool advance(const std::stop_token& stop = {});

    /// Makes and logs edits, all or none. Returns the future that they cut off, or null.
    std::shared_ptr<const Future> apply(const Edits& edits,
                                        Event::Origin origin = Event::Origin::Editing);

    /// Jumps to the best place to replay `target` from, which is `leadIn` steps or more before it.
    /// False if that is where the run is.
    bool approach(const Moment& target, std::int64_t leadIn = 0);

    /// Makes the logged edits up to `target`, whose step the run must have reached.
    void arrive(const Moment& target);

    /// Cuts the timeline off here, and puts a future in place that was once cut off here. Returns
    /// the one that it replaces, or null.
    std::shared_ptr<const Future> graft(const Future* future);

    /// Gives up the present state, which an interrupted step may have left half made.
    void returnToKeyframe() { restore(keyframes_.before(now())); }

    /// The whole run, with the log among its events, and the present state.
    Checkpoint checkpoint() const;

    /// The same with the nearest state that leads to `step` as it is sampled, before its edits.
    Checkpoint checkpointBefore(std::int64_t step) const;

    const Keyframes& keyframes() const { return keyframes_; }

private:
    void restore(const Keyframe& keyframe);
    Checkpoint checkpointOf(State state, std::size_t editsMade) const;
    std::size_t editsBefore(std::int64_t step) const;
    std::shared_ptr<const Future> cut();
    void markLog();

    FrameSource& source_;
    const Schemas& schemas_;
    std::vector<Event> log_;
    std::size_t editsMade_ = 0;
    std::int64_t lastStep_ = 0;
    Keyframes keyframes_;

    std::vector<EventMark> ownMarks_; ///< Of the scenario's events.
    std::vector<EventMark> logMarks_;
    std::shared_ptr<const std::vector<EventMark>> marks_; ///< Both; null when out of date.
};

} // namespace volery
