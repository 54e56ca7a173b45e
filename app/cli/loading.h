#pragma once

#include "volery/behaviour/loader/catalogue.h"
#include "volery/scenario/file.h"

namespace volery {

/// The installed behaviours, after a warning for each plugin that failed to load.
const Catalogue& loadCatalogue();

/// Loads a file or example, applies each "PATH=VALUE" of `settings` and prints the warnings.
LoadedScenario openScenario(const std::string& fileOrExample,
                            const std::vector<std::string>& settings, const Schemas& schemas);

} // namespace volery
