#pragma once

#include "volery/scenario/toml_parser.h"

namespace volery {

/// Whether `text` is over `limits::fileBytes` and is not a run. A run grows for as long as it is
/// played, so only memory limits it. It is known by a `[recorded]` or an `[[event]]` within the
/// limit.
bool isOverFileLimit(std::string_view text);

/// As `parseToml`, but a long list of events is read in pieces. That needs a fraction of the
/// memory, and can be interrupted.
TomlDocument parseLongToml(std::string_view text, const std::string& fileName);

} // namespace volery
