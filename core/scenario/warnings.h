#pragma once

#include "volery/scenario/file.h"

namespace volery {

/// What a valid scenario holds that will have no effect, each with its file and line.
std::vector<std::string> warningsAbout(const Scenario& scenario, const Schemas& schemas,
                                       const Source& source);

} // namespace volery
