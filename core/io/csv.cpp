#include "volery/io/csv.h"

#include "volery/base/spelling.h"

#include <array>
#include <charconv>
#include <cmath>

namespace volery {
namespace {

void appendDigits(std::string& row, auto number)
{
    std::array<char, 32> digits;
    row.append(digits.data(),
               std::to_chars(digits.begin(), digits.end(), number).ptr - digits.data());
}

} // namespace

std::string csvCell(std::string_view text)
{
    const bool isFormula = trimmed(text).find_first_of("=+-@") == 0;
    if (!isFormula && trimmed(text) == text && text.find_first_of(",;\"\r\n") == std::string::npos)
        return std::string(text);
    std::string cell = isFormula ? "\"'" : "\"";
    for (const char letter : text)
        cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

void appendNumber(std::string& row, double number)
{
    // A count should read 100000, though 1e+05 is shorter.
    if (number >= 1 && number < 0x1p53 && number == std::floor(number))
        appendDigits(row, static_cast<std::int64_t>(number));
    else
        appendDigits(row, number);
}

void appendNumber(std::string& row, std::int64_t number)
{
    appendDigits(row, number);
}

void appendCell(std::string& row, const std::optional<double>& number, char separator)
{
    row += separator;
    if (number)
        appendNumber(row, *number);
}

} // namespace volery
