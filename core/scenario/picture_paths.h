#pragma once

#include "volery/scenario/scenario.h"

#include <filesystem>
#include <functional>

namespace volery {

// A file names its pictures relative to its own folder. In memory their paths stand alone, so a
// scenario means the same wherever it came from. These functions need a valid scenario.

/// For a scenario that has just been read from `file`.
void anchorPictures(Scenario& scenario, const Schemas& schemas, const std::filesystem::path& file);

/// For a scenario that is about to be written to `file`.
void relatePictures(Scenario& scenario, const Schemas& schemas, const std::filesystem::path& file);

/// Every picture that it names, in its events too.
std::vector<std::filesystem::path> picturesOf(Scenario scenario, const Schemas& schemas);

/// Those that can affect the result: all but the background.
std::vector<std::filesystem::path> parameterPicturesOf(Scenario scenario, const Schemas& schemas);

/// Puts what `rewrite` gives in the place of every picture's path.
void rewritePictures(
    Scenario& scenario, const Schemas& schemas,
    const std::function<std::filesystem::path(const std::filesystem::path&)>& rewrite);

/// Absolute and free of links, so that ".." means what it seems to.
std::filesystem::path resolvedPath(const std::filesystem::path& path);

} // namespace volery
