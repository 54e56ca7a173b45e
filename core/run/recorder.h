#pragma once

namespace volery {

class Runner;
struct State;

/// How far a run has got when its outputs are closed.
enum class Completion {
    Finished,
    Unfinished, ///< It was interrupted or failed, between two steps.
    MidStep,    ///< It failed within a step, so its last state is that of no step.
};

/// Takes something from a run.
class Recorder {
public:
    virtual ~Recorder() = default;

    /// Called at every step, sampled or not, before any `record` of that step.
    virtual void observe(const State& /*state*/) { }

    /// Metrics are computed only if a recorder asks `runner` for its sample.
    virtual void record(Runner& runner) = 0;

    /// Completes the output. Whoever made the recorder calls it, once the run has ended.
    virtual void finish(Completion /*completion*/) { }
};

} // namespace volery
