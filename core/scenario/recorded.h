#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

// The table `[recorded]`. It describes a run and is no part of it, so no path leads there.

/// Throws a Refusal.
Provenance readRecorded(const Value& table);

Value writeRecorded(const Provenance& provenance);

} // namespace volery
