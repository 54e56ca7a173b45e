#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace volery {

// A part of a path or of a metric's name may stand in double or single quotes, as in
// `wall."a=b".width`. Within double quotes, `\"` and `\\` mean those characters. A quote mark that
// does not enclose whole parts is an ordinary character.

/// `wall."a=b".width` becomes `wall.a=b.width`.
std::string unquoted(std::string_view path);

/// The pieces between those separators that are not within quotes. Quotes are kept.
std::vector<std::string_view> splitOutsideQuotes(std::string_view text, char separator);

} // namespace volery
