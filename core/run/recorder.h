#pragma once

namespace volery {

class FrameSource;
struct State;

/// How far a run has got when its outputs are closed.
enum class Completion {
    Finished,
    Unfinished, ///< It was interrupted or failed, between two steps.
    MidStep,    ///< It failed within a step, so its last state is that of no step.
};

/// Is shown the steps of a run, to write or to measure them.
class Recorder {
public:
    virtual ~Recorder() = default;

    /// Called at every step, sampled or not, before any `record` of that step.
    virtual void observe(const State& /*state*/) { }

    /// Metrics are computed only if a recorder asks `source` for its sample.
    virtual void record(FrameSource& source) = 0;

    /// Called when the user has edited a wall, an obstacle or an exit of the live run.
    virtual void noticeLayoutEdit() { }

    /// Completes the output. Whoever made the recorder calls it, once the run has ended.
    virtual void finish(Completion /*completion*/) { }
};

} // namespace volery
