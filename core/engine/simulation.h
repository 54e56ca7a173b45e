#pragma once

#include "volery/behaviour/loader/catalogue.h"
#include "volery/engine/state.h"
#include "volery/engine/workers.h"

#include <stop_token>

namespace volery {

/// One run of a scenario. For use by one thread at a time.
class Simulation {
public:
    /// Places the agents at step 0. Throws InputError, with the path at fault, if the scenario
    /// cannot start. `catalogue` must outlive the simulation; 0 threads means one per core.
    Simulation(Scenario scenario, const Catalogue& catalogue, int threads = 0);

    /// Goes on from a state of an earlier simulation with the same catalogue, just as that one
    /// would.
    Simulation(State state, const Catalogue& catalogue, int threads = 0);
    ~Simulation();

    /// Applies the events due at this step, moves every agent once, and applies the next step's
    /// ramps. If `stop` is requested meanwhile, nobody moves and the result is false. An event that
    /// is refused throws InputError, and stays due. Slow work for events and ramps comes before
    /// anyone moves, so a WorkInterrupted leaves a state that the run can go on from.
    bool advance(const std::stop_token& stop = {});

    /// Makes an edit now, just as an event at this step would. Throws InputError if it is refused,
    /// and then nothing has changed. A new `count` adds or removes the group's agents to match,
    /// new `agents` replace them, and a change between 2D and 3D places all agents afresh.
    void apply(const Edit& edit);

    /// Goes back to a state of this run, or of another with the same catalogue.
    void restore(State state);

    /// Sets `State::startLinkDistance`.
    void fixLinkDistance(double distance);

    const State& state() const;
    Snapshot snapshot() const;
    const Workers& workers() const;

    /// Warnings that have arisen since the last call. None is given twice.
    std::vector<std::string> takeWarnings();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace volery
