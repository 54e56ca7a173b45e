#pragma once

#include "volery/scenario/value.h"

#include <string_view>

namespace volery {

/// The line that a value starts on, and the same for each of its elements or entries.
struct Lines {
    int line = 0;
    std::vector<Lines> parts; ///< Empty if all lie on the same line.

    const Lines& of(std::size_t part) const { return parts.empty() ? *this : parts[part]; }
};

struct TomlDocument {
    Value root;
    Lines lines;
};

/// Tables keep the order written, and `{}` becomes the empty value. Keys that `folded` makes equal
/// are one key. Throws InputError naming the file and line.
TomlDocument parseToml(std::string_view text, const std::string& fileName);

/// The position of the last character of the string that opens at `start`.
std::size_t endOfTomlString(std::string_view text, std::size_t start);

} // namespace volery
