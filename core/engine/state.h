#pragma once

#include "volery/behaviour/field.h"
#include "volery/engine/agents.h"
#include "volery/scenario/scenario.h"

#include <memory>

namespace volery {

struct CompiledScenario;

/// What a zone has done so far.
struct ZoneTotals {
    std::int64_t exited = 0; ///< Agents that an exit has removed.
    double owed = 0;         ///< The fraction of an agent that a source has yet to add.
    std::int64_t madeAtStep = 0;
};

/// A simulation at one step: all that its future depends on.
struct State {
    std::int64_t step = 0;
    double time = 0;

    /// When `dt` was last set. Time is reckoned from there, so that rounding does not add up.
    std::int64_t dtSetAtStep = 0;
    double dtSetAtTime = 0;

    /// With the ramps and events so far applied, and no events of its own. A new pointer whenever
    /// it changes.
    std::shared_ptr<const Scenario> scenario;
    std::shared_ptr<const CompiledScenario> compiled; ///< Derived from `scenario`.

    std::shared_ptr<const std::vector<Event>> events; ///< Of the whole run.
    std::size_t eventsDone = 0;

    /// Under open edges it follows the flock, so that float positions stay precise. Else zero.
    Vec3 origin;
    Agents agents;
    std::vector<Field> fields;
    std::map<ItemId, ZoneTotals> zones; ///< Has an entry for every zone.

    std::int64_t capacity
        = 0; ///< Unless the scenario sets it, it follows the groups and the behaviour.
    std::int64_t nextId = 0;
    std::int64_t births = 0;
    std::int64_t deaths = 0;
    std::int64_t droppedBirths = 0;
    std::int64_t crushed = 0; ///< Those of the deaths that a wall or obstacle left no room.

    /// For scenarios that set none. The `Runner` fixes it at step 0, and no edit changes it.
    std::optional<double> startLinkDistance;

    /// The next event, if it belongs before this step advances; else null.
    const Event* dueEvent() const
    {
        const bool due = eventsDone < events->size() && (*events)[eventsDone].step <= step;
        return due ? &(*events)[eventsDone] : nullptr;
    }

    /// In world coordinates.
    Vec3 position(int row) const { return origin + widened(agents.position[row]); }
};

/// An immutable copy, for other threads.
using Snapshot = std::shared_ptr<const State>;

/// `metrics.link_distance` if the scenario sets it, else `startLinkDistance`. A state that no
/// `Runner` has seen has the behaviour's largest radius.
double linkDistance(const State& state);

/// The current behaviour's own metric of this name, over one group (an index) or all agents.
/// Nothing if it is undefined, or the behaviour has no such metric.
std::optional<double> behaviourMetric(const State& state, const std::string& name,
                                      std::optional<int> group);

/// Sixteen hexadecimal digits that depend on every agent, field and total, but not on row order.
std::string hashOf(const State& state);

} // namespace volery
