#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace volery {

/// In hexadecimal. Nothing if it is not a file that can be read.
std::optional<std::string> sha256OfFile(const std::filesystem::path& file);
std::string sha256OfText(std::string_view text);

} // namespace volery
