#pragma once

#include "volery/run/live_runner.h"

#include <functional>

namespace volery {

/// What an `EditSession` needs of a run. The requests mean what they do in `LiveRunner`. Each gets
/// exactly one reply, in the order asked, on the session's thread and after the call has returned.
class EditableRun {
public:
    using Reply = std::function<void(const LiveRunner::Answer& answer)>;

    virtual ~EditableRun() = default;

    virtual void load(Scenario scenario, Reply reply, Snapshot from) = 0;
    virtual void apply(Edits edits, Event::Origin origin, LiveRunner::Place place, Reply reply) = 0;
    virtual void rewind(const Moment& moment, std::shared_ptr<const Future> future,
                        LiveRunner::Rest rest, Reply reply)
        = 0;

    /// Whether a `load` has yet to be answered.
    virtual bool isLoading() const = 0;

    /// The newest. Null until the first run starts.
    virtual const Snapshot& snapshot() const = 0;
    virtual const Extent& extent() const = 0;
};

} // namespace volery
