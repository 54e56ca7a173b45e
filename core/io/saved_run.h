#pragma once

#include "volery/run/recorder.h"
#include "volery/scenario/scenario.h"

#include <filesystem>

namespace volery {

/// Where the run is saved for a file that cannot hold it: FILE.run.toml.
std::filesystem::path savedRunOf(const std::filesystem::path& file);

/// The `runText` that goes with the output `file`. A comment marks that of an unfinished run.
std::string savedRunText(const Scenario& run, const State& last, Completion completion,
                         const Schemas& schemas, const std::filesystem::path& file);

/// As `savedRunText`, for a run that has no result yet.
std::string unfinishedRunText(const Scenario& run, const Schemas& schemas,
                              const std::filesystem::path& file);

/// Whether `text` starts as `runText` does.
bool isRunText(std::string_view text);

/// Whether the saved run of a finished run is somewhere in `bytes`.
bool holdsFinishedRun(std::string_view bytes);

} // namespace volery
