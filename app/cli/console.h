#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace volery {

/// To standard output, which holds nothing but a command's result. Throws RunError if that fails.
void printResult(std::string_view text);

/// To standard error, as it is.
void printNote(std::string_view text);

void printWarnings(const std::vector<std::string>& warnings);

} // namespace volery
