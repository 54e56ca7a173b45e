#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

// What was read from a file of an earlier `format` is changed so that it means what it did then.
// In format 1, walls did not block sight unless the file said so.

/// `document` is what the settings of `scenario` were read from.
void migrateSettings(Scenario& scenario, const Value& document, int format);

/// Those of an event, or of a sweep.
void migrateAssignments(std::span<Assignment> assignments, int format);

} // namespace volery
