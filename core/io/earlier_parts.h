#pragma once

#include "volery/io/outputs.h"

namespace volery {

/// Makes way for a resumed run's `file`: what it would replace, complete or not, gets the next free
/// number, as in order.1.csv, and keeps its saved run. Returns what to tell the user. Throws
/// RunError.
std::vector<std::string> setEarlierPartsAside(const std::filesystem::path& file,
                                              const Outputs& outputs);

} // namespace volery
