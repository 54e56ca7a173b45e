#pragma once

#include "volery/scenario/item_index.h"

#include <functional>
#include <span>

namespace volery {

/// Plays a scenario's ramps and events on a copy, without agents, so that a fault in one of them
/// shows before the run. A Refusal's path is that of the ramp or event.
class DryRun {
public:
    /// `setUp` must be valid. Its events are not played until they are given to `play`.
    DryRun(Scenario setUp, const Schemas& schemas);

    /// With the ramps and events so far applied.
    const Scenario& now() const { return scenario_; }

    ItemIndex& index() { return index_; }

    /// Ramps up to the event's step, and makes its edit. Events must come in order. Returns the
    /// items that it has inserted or set a value of.
    std::vector<ItemReference> play(const Event& event);

    /// Ramps on until no value changes any more.
    void finish();

private:
    using RampIds = std::span<const ItemId>;

    void rampTo(std::int64_t last);
    void rampTogether(RampIds ramps, std::int64_t last);
    std::set<std::int64_t> stepsToTry(RampIds ramps, std::int64_t last) const;
    const Ramp& rampAtFault(RampIds ramps, const std::string& path, std::int64_t step) const;
    void awaitChange(const Owner& owner);

    Scenario scenario_;
    const Schemas& schemas_;
    ItemIndex index_;
    std::set<std::pair<std::int64_t, Owner>> nextChanges_; ///< When ramps may next change each.
    std::int64_t step_ = -1; ///< The last whose ramps have been applied.
    int eventsPlayed_ = 0;
};

/// Calls `visit` with a valid scenario as it starts, and as each of its events leaves it.
void forEachStage(const Scenario& scenario, const Schemas& schemas,
                  const std::function<void(const Scenario&)>& visit);

/// The same, with the items that are new or changed: all at the start, and then those that the
/// event inserts or sets a value of. Looking at no others keeps the cost of a long run linear.
void forEachChange(
    const Scenario& scenario, const Schemas& schemas,
    const std::function<void(const Scenario&, std::span<const ItemReference>)>& visit);

} // namespace volery
