#pragma once

#include "volery/scenario/scenario.h"

#include <functional>

namespace volery {

/// Plays a scenario's ramps and events on a copy, without agents, so that a fault in one of them
/// shows before the run. A Refusal's path is that of the ramp or event.
class Rehearsal {
public:
    /// `setUp` must be valid. Its events are not played until they are given to `play`.
    Rehearsal(Scenario setUp, const Schemas& schemas);

    /// With the ramps and events so far applied.
    const Scenario& now() const { return scenario_; }

    /// Ramps up to the event's step, and makes its edit. Events must come in order.
    void play(const Event& event);

    /// Ramps on until no value changes any more.
    void finish();

private:
    std::vector<std::int64_t> stepsToTry(std::int64_t last) const;
    void rampTo(std::int64_t last);
    const Ramp& rampAtFault(const std::string& path, std::int64_t step) const;

    Scenario scenario_;
    const Schemas& schemas_;
    std::int64_t step_ = -1; ///< The last whose ramps have been applied.
    int eventsPlayed_ = 0;
};

/// Calls `visit` with a valid scenario as it starts, and as each of its events leaves it.
void forEachStage(const Scenario& scenario, const Schemas& schemas,
                  const std::function<void(const Scenario&)>& visit);

} // namespace volery
