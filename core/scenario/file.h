#pragma once

#include "volery/base/error.h"
#include "volery/scenario/scenario.h"

#include <filesystem>
#include <memory>
#include <string_view>

namespace volery {

/// A file as it was read, kept for the sake of its comments. Null if there was none.
using SourceText = std::shared_ptr<const std::string>;

/// Remembers where each value of a scenario was written.
struct Source {
    std::string file;
    std::map<std::string, int> lines; ///< By folded full path; 0 if set from elsewhere.
    SourceText text;

    /// `error` with "FILE:LINE: " in front, the line being that of its path or the nearest above.
    InputError locate(const InputError& error) const;

    /// Calls `action`, and locates an InputError that it throws.
    template <typename Action>
    decltype(auto) locatingErrors(const Action& action) const
    {
        try {
            return action();
        } catch (const InputError& error) {
            throw locate(error);
        }
    }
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

/// As `parseScenario`, for the values in force in the middle of a run. Its ramps are not tried from
/// step 0, since their early values need not fit with what events have set since.
Scenario parseScenarioInForce(std::string_view toml, const std::string& fileName,
                              const Schemas& schemas);

/// TOML that reads back as an equal scenario, with the comments of the `original` that it was read
/// from. It calls `reportProgress`.
std::string toToml(const Scenario& scenario, const SourceText& original = {});

/// Replaces `file` atomically. Throws RunError, and then leaves an existing file as it was.
void saveScenario(Scenario scenario, const std::filesystem::path& file, const Schemas& schemas,
                  const SourceText& original = {});

} // namespace volery
