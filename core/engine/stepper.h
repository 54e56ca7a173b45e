#pragma once

#include "volery/engine/deposits.h"
#include "volery/engine/life_cycle.h"
#include "volery/engine/movement.h"
#include "volery/engine/neighbourhood.h"

#include <stop_token>

namespace volery {

/// Takes a state one step on. It keeps buffers between steps, and nothing that affects a result.
class Stepper {
public:
    /// If `stop` is requested while agents steer, the state stays as it was and the result is
    /// false.
    bool step(State& state, const Workers& workers, const std::stop_token& stop);

    /// What the next step does with one agent.
    struct Probe {
        AgentId id = 0;
        int row = -1; ///< In the state that was given, or -1 if no such agent is alive.
        Explanation explanation;
        Vec3 afterContact;      ///< Its velocity, once it has met walls, obstacles and edges.
        Vec3 afterContest;      ///< And once it has been held back, if cells are exclusive.
        bool isRemoved = false; ///< By what it meets.
    };

    /// Fills in the probes, whose `id`s must be set and distinct. One sort serves them all.
    void tryOut(const State& state, std::span<Probe> probes);

private:
    /// What one chunk has to report, kept apart so that reports combine in chunk order.
    struct Report {
        std::vector<Casualty> casualties;
        Requests requests;
    };

    /// False if the agents are left in their order.
    bool sort(State& state, const Workers& workers);
    void steer(const State& state, const View& view, Agents& next, int begin, int end,
               Explanation* explanation) const;
    void tryContest(const State& state, const View& view);
    std::span<const Report> reports(const State& state) const;
    bool steerAndMove(State& state, const Workers& workers, const std::stop_token& stop);
    void removeTheDead(State& state, const Workers& workers);
    void react(State& state, const Workers& workers);
    void grantRequests(State& state, const Workers& workers);

    Neighbourhood neighbourhood_;
    Agents next_;
    std::vector<std::vector<float>> nextFields_;
    std::vector<Report> reports_;
    std::vector<int> dead_;
    Exclusion exclusion_;
    Deposits deposits_;
    BirthQueue births_;
    State sorted_; ///< For probes, which must leave their state in its order. It has no fields.
};

} // namespace volery
