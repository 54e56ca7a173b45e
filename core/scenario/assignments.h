#pragma once

#include "volery/scenario/scenario.h"

#include <string_view>

namespace volery {

/// The same assignments with each table opened up, so that `walls = { enabled = false }` becomes
/// `"walls.enabled" = false`. A region that names its shape stays one value.
std::vector<Assignment> flattened(const std::vector<Assignment>& assignments);

/// "PATH=VALUE" as typed on a command line: VALUE as in TOML, except that text needs no quotes.
/// A name in PATH may be quoted. Throws InputError if there is no "="; the path and value are
/// checked when the edit is made.
Assignment parseAssignment(std::string_view text, const Scenario& scenario, const Schemas& schemas);

/// A number, flag, list or table as typed, or else the text itself.
Value parseValue(std::string_view text);

} // namespace volery
