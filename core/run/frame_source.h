#pragma once

#include "volery/metrics/meter.h"
#include "volery/run/checkpoint.h"
#include "volery/run/sample.h"

#include <span>
#include <stop_token>

namespace volery {

class Catalogue;

/// Gives the states of a run, step by step, to recorders, the timeline and replays, and measures
/// them. The `Runner` simulates them. A recording holds them all from the start, and overrides only
/// `state`, `workers`, `lastStep`, `seek` and `makeStep`. For use by one thread at a time.
class FrameSource {
public:
    virtual ~FrameSource() = default;

    const Scenario& setUp() const { return setUp_; } ///< As given, with its events.
    virtual const State& state() const = 0;
    Snapshot snapshot() const { return std::make_shared<const State>(state()); }
    Checkpoint checkpoint() const { return {setUp_, state()}; }

    /// Threads that metrics and writers may use between steps.
    virtual const Workers& workers() const = 0;

    /// Those that have arisen since the last call.
    virtual std::vector<std::string> takeWarnings() { return {}; }

    /// Of a recording. A simulation has none.
    virtual std::optional<std::int64_t> lastStep() const { return std::nullopt; }
    bool isAtEnd() const { return state().step == lastStep(); }

    /// Makes one step, as `Simulation::advance` does. False if it is stopped or at its end.
    bool advance(const std::stop_token& stop = {});

    /// Goes to `step`, before that step's events, and says whether it got there. A simulation steps
    /// there, so it only goes forwards. A source that is not editable must jump either way.
    virtual bool seek(std::int64_t step, const std::stop_token& stop) = 0;

    /// Goes back to an earlier state of this run. Its step counts as sampled.
    void restore(State earlier);

    virtual bool isEditable() const { return false; }

    /// Makes edits before the next step, all or none. Throws InputError if they are refused.
    virtual void apply(std::span<const Edit> edits);

    const std::vector<std::string>& metricNames() const { return meter_.names(); }

    /// Measures these from now on. Names are as `findMetric` gives them.
    void measure(std::vector<std::string> metrics);

    /// Measures the current step; a second call at the same step gives the same sample.
    const Sample& sample();

    /// Makes this step a sample, whether or not anyone asks for its readings: the next flow starts
    /// here.
    void markSample() { meter_.mark({state().time, state().zones}); }
    void markSample(const SampleTotals& earlier) { meter_.mark(earlier); }

    std::int64_t agentSteps() const { return agentSteps_; }
    double stepSeconds() const { return stepSeconds_; } ///< Wall time in stepping alone.

protected:
    explicit FrameSource(Scenario setUp);

private:
    /// The work of `advance`. It is never called at the end.
    virtual bool makeStep(const std::stop_token& stop) = 0;

    /// The work of `restore`. By default it seeks the state's step.
    virtual void adopt(State&& earlier) { seek(earlier.step, {}); }

    Scenario setUp_;
    Meter meter_{std::vector<std::string>()};
    std::optional<Sample> sample_;
    std::int64_t agentSteps_ = 0;
    double stepSeconds_ = 0;
};

// These choose the kind of source for a scenario, so that no caller has to. They throw InputError
// if it cannot start or a metric is unknown. `catalogue` must outlive the source, and 0 threads
// means one per core.

std::unique_ptr<FrameSource> openFrameSource(Scenario scenario, const Catalogue& catalogue,
                                             const std::vector<std::string>& metrics = {},
                                             int threads = 0,
                                             MetricsOf owners = MetricsOf::UsedBehaviours);

/// Goes on from the checkpoint's state, just as the run that made it would.
std::unique_ptr<FrameSource> openFrameSource(Checkpoint checkpoint, const Catalogue& catalogue,
                                             const std::vector<std::string>& metrics = {},
                                             int threads = 0);

} // namespace volery
