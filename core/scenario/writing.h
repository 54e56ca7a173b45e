#pragma once

#include "volery/scenario/file.h"

namespace volery {

/// `toToml`, but it calls `reportProgress`, and so may be interrupted.
std::string toTomlWithProgress(const Scenario& scenario, const SourceText& original);

} // namespace volery
