#pragma once

#include "volery/scenario/scenario.h"

#include <filesystem>

namespace volery {

// A file names its pictures relative to its own folder. In memory their paths stand alone, so a
// scenario means the same wherever it came from. These functions need a valid scenario.

/// For a scenario that has just been read from `file`.
void anchorPictures(Scenario& scenario, const Schemas& schemas, const std::filesystem::path& file);

/// For a scenario that is about to be written to `file`.
void relatePictures(Scenario& scenario, const Schemas& schemas, const std::filesystem::path& file);

/// Every picture that it names, in its events too.
std::vector<std::filesystem::path> picturesOf(Scenario scenario, const Schemas& schemas);

} // namespace volery
