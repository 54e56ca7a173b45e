#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

/// The edits that turn the settings and items of `from` into those of `to`, and touch nothing that
/// is the same in both. The view, video, plots and events are left out. Undo and redo are made of
/// these. Both must have the same models.
Edits editsBetween(const Scenario& from, const Scenario& to, const Schemas& schemas);

/// Makes each of `items` take the place of the one with its id, which `scenario` must have.
SetValues replacing(const std::vector<Item>& items, const Scenario& scenario,
                    const Schemas& schemas);

/// `view`, with each setting that a run's ramps and events have changed from `before` to `after`.
ViewSettings followedView(ViewSettings view, const ViewSettings& before, const ViewSettings& after);

} // namespace volery
