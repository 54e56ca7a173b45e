#pragma once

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

    /// Why an agent is about to move as it will, from the code that will move it. Nothing if no
    /// such agent is alive.
    static std::optional<Explanation> explain(State state, AgentId id);

private:
    /// What one chunk has to report, kept apart so that reports combine in chunk order.
    struct Report {
        std::vector<Casualty> casualties;
        Requests requests;
    };

    void sort(State& state, const Workers& workers);
    void steer(const State& state, const View& view, int begin, int end, Explanation* explanation);
    bool steerAndMove(State& state, const Workers& workers, const std::stop_token& stop);
    void removeTheDead(State& state, const Workers& workers);
    void react(State& state, const Workers& workers);
    void grantRequests(State& state);

    Neighbourhood neighbourhood_;
    Agents next_;
    std::vector<std::vector<float>> nextFields_;
    std::vector<Report> reports_;
    std::vector<int> dead_;
    Nursery nursery_;
};

} // namespace volery
