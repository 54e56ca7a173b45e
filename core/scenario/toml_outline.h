#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace volery {

// toml++ drops comments, so where they stand in a file is found here. All views are of that file's
// text, which must be valid TOML.

struct TomlComment {
    /// `Opening` follows an array's opening bracket, and `Closing` comes before its closing one.
    enum class Place { Above, Beside, Below, Opening, Closing };

    Place place = Place::Above;
    std::string_view text; ///< From its `#` on. Empty for a blank line among comments.
};

/// A table's header, a key with its value, or an element of an array.
struct TomlNode {
    enum class Kind { Header, ListHeader, Plain, Array, InlineTable };

    Kind kind = Kind::Plain;
    std::string_view key;  ///< As written, with any dots and quotes. An element has none.
    std::string_view text; ///< Of the value, or of the whole header.
    std::vector<TomlNode> parts;
    std::vector<TomlComment> comments;

    bool isHeader() const { return kind == Kind::Header || kind == Kind::ListHeader; }
};

struct TomlOutline {
    std::vector<std::string_view> firstComments; ///< Set off from the rest by a blank line.
    std::vector<TomlNode> statements;
    std::vector<std::string_view> lastComments;
};

TomlOutline outlineOfToml(std::string_view text);

/// Arrays and inline tables that have comments within are spread over several lines.
std::string tomlOfOutline(const TomlOutline& outline);

} // namespace volery
