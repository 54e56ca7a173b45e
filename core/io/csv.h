#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace volery {

/// A user's text as one cell: quoted where needed, and with an apostrophe in front if a
/// spreadsheet would take it for a formula.
std::string csvCell(std::string_view text);

/// Appends the fewest digits that read back exactly, whatever the locale.
void appendNumber(std::string& row, double number);
void appendNumber(std::string& row, std::int64_t number);

/// Appends the separator, and then the number if there is one.
void appendCell(std::string& row, const std::optional<double>& number, char separator = ',');

} // namespace volery
