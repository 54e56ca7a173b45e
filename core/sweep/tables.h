#pragma once

#include "volery/sweep/folder.h"

namespace volery {

/// Writes runs.csv and summary.csv from the journal, in run order, so that their bytes do not
/// depend on the order in which the runs finished. What has not been run has no row. Throws
/// RunError.
void writeTables(const SweepFolder& folder);

} // namespace volery
