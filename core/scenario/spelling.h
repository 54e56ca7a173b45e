#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace volery {

/// A form in which keys and choices that mean the same are equal: letter case, `-` against `_`
/// and American against British spelling make no difference.
std::string folded(std::string_view word);

/// ` Did you mean "NAME"?` for the closest of `names`, or nothing if none is close.
std::string suggestion(std::string_view word, const std::vector<std::string>& names);

} // namespace volery
