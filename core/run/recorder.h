#pragma once

namespace volery {

class Runner;
struct State;

/// Takes something from a run.
class Recorder {
public:
    virtual ~Recorder() = default;

    /// Called at every step, sampled or not, before any `record` of that step.
    virtual void observe(const State& /*state*/) { }

    /// Metrics are computed only if a recorder asks `runner` for its sample.
    virtual void record(Runner& runner) = 0;

    /// Completes the output. Whoever made the recorder calls it, once the run has ended.
    virtual void finish() { }
};

} // namespace volery
