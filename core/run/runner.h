#pragma once

#include "volery/engine/simulation.h"
#include "volery/metrics/meter.h"
#include "volery/run/checkpoint.h"
#include "volery/run/sample.h"

namespace volery {

/// Steps a simulation, times it and measures it: the one way in which the command line, the window
/// and sweeps run a scenario. For use by one thread at a time.
class Runner {
public:
    /// Throws InputError if the scenario cannot start or a metric is unknown.
    Runner(Scenario scenario, const Catalogue& catalogue, const std::vector<std::string>& metrics,
           int threads = 0, MetricsOf owners = MetricsOf::UsedBehaviours);

    /// Goes on from the checkpoint's state, just as the run that made it would.
    Runner(Checkpoint checkpoint, const Catalogue& catalogue,
           const std::vector<std::string>& metrics, int threads = 0,
           MetricsOf owners = MetricsOf::UsedBehaviours);

    const Scenario& setUp() const { return setUp_; } ///< As given, with its events.
    Simulation& simulation() { return simulation_; }
    const State& state() const { return simulation_.state(); }
    const std::vector<std::string>& metricNames() const { return meter_.names(); }

    Checkpoint checkpoint() const { return {setUp_, state()}; }

    /// Measures these from now on. Names are as `findMetric` gives them.
    void measure(std::vector<std::string> metrics);

    /// As `Simulation::advance`.
    bool advance(const std::stop_token& stop = {});

    /// Goes back to an earlier state of this run. Its step counts as sampled.
    void restore(State earlier);

    /// Measures the current step; a second call at the same step gives the same sample.
    const Sample& sample();

    /// Makes this step a sample, whether or not anyone asks for its readings: the next flow starts
    /// here.
    void markSample() { meter_.mark(state()); }
    void markSample(const State& earlier) { meter_.mark(earlier); }

    std::int64_t agentSteps() const { return agentSteps_; }
    double stepSeconds() const { return stepSeconds_; } ///< Wall time in stepping alone.

private:
    Scenario setUp_;
    Simulation simulation_;
    Meter meter_;
    std::optional<Sample> sample_;
    std::int64_t agentSteps_ = 0;
    double stepSeconds_ = 0;
};

} // namespace volery
