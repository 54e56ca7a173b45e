#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace volery {

/// What one run of a sweep came to. Only a failure for lack of memory depends on the machine.
struct RunResult {
    enum class Status { Ok, Timeout, Failed };

    std::int64_t run = 0;
    Status status = Status::Ok;
    std::string error; ///< On one line.
    std::int64_t steps = 0;
    std::optional<double> stopTime; ///< When the stop condition came true.
    std::string hash;
    std::vector<std::optional<double>> readings;

    /// Those of a kind that no earlier result of the journal has. Each is on one line.
    std::vector<std::string> warnings;

    /// "ok", "timeout" or "error: REASON".
    std::string statusText() const;
    bool operator==(const RunResult&) const = default;
};

/// Fields between tabs, the last of them a checksum. There is no line break.
std::string toLine(const RunResult& result);

/// Nothing if the line is torn or damaged.
std::optional<RunResult> parseResult(std::string_view line);

/// With a blank for each tab, line break or other control character.
std::string onOneLine(std::string text);

} // namespace volery
