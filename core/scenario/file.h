#pragma once

#include "volery/scenario/error.h"
#include "volery/scenario/scenario.h"

#include <filesystem>
#include <string_view>

namespace volery {

/// Remembers where each value of a scenario was written.
struct Source {
    std::string file;
    std::map<std::string, int> lines; ///< By folded full path; 0 if set from elsewhere.

    /// `error` with "FILE:LINE: " in front, the line being that of its path or the nearest above.
    InputError locate(const InputError& error) const;
};

struct LoadedScenario {
    Scenario scenario;
    Source source;
    std::vector<std::string> warnings;
};

/// Reads and validates a scenario. Throws InputError naming the file, line and cause.
LoadedScenario loadScenario(const std::filesystem::path& file, const Schemas& schemas);
LoadedScenario parseScenario(std::string_view toml, const std::string& fileName,
                             const Schemas& schemas);

/// TOML that reads back as an equal scenario.
std::string toToml(const Scenario& scenario);

/// Replaces `file` atomically. Throws RunError, and then leaves an existing file as it was.
void saveScenario(Scenario scenario, const std::filesystem::path& file, const Schemas& schemas);

} // namespace volery
