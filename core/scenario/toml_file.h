#pragma once

#include "volery/scenario/value.h"

#include <filesystem>

namespace volery {

/// Stands for a line end in the tag of a long run's video. TOML has no other use for it.
inline constexpr char recordSeparator = '\x1e';
std::string withLineEnds(std::string text);

// What scenario files and sweep files have in common.

/// As UTF-8, and no longer than is needed to see that it is too large. Throws InputError.
std::string readTomlText(const std::filesystem::path& file);

/// The `format` of `document`, which is the newest if it names none. Throws a Refusal unless this
/// program reads it. Call it first: a newer file may well have keys that are unknown here, but its
/// format is the cause.
int checkFormat(const Value& document);

} // namespace volery
