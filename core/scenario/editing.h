#pragma once

#include "volery/scenario/item_index.h"

#include <span>

namespace volery {

/// Changes `scenario`, or throws InputError and leaves it as it was. Setting a path ends any ramp
/// that drives it. Actions are checked against the scenario, and change nothing.
void applyEdit(Scenario& scenario, const Schemas& schemas, const Edit& edit);

/// The same, for one of many edits: it costs no more in a large scenario than in a small one.
/// Returns what it has inserted or set a value of.
std::set<Owner> applyEdit(Scenario& scenario, const Schemas& schemas, const Edit& edit,
                          ItemIndex& index);

/// Whether it acts on the agents, and not on the scenario's values.
bool isAction(const Edit& edit);

/// Sets every ramped path to its value at `step`, as a whole. Returns whether anything changed.
bool applyRamps(Scenario& scenario, const Schemas& schemas, std::int64_t step);

/// The same, for the ramps with these ids alone.
bool applyRamps(Scenario& scenario, const Schemas& schemas, std::int64_t step,
                std::span<const ItemId> ramps, ItemIndex& index);

/// Throws InputError, with the path at fault, unless every value is allowed and all fit together.
void validate(const Scenario& scenario, const Schemas& schemas);

/// The same without playing ramps and events. Returns it with each value as reading would leave it.
Scenario validatedSetUp(Scenario scenario, const Schemas& schemas);

} // namespace volery
