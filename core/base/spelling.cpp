#include "volery/base/spelling.h"

#include <QString>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace volery {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> britishSpellings{{
    {"behavior", "behaviour"},
    {"center", "centre"},
    {"color", "colour"},
    {"neighbor", "neighbour"},
    {"polariz", "polaris"},
}};

std::string lowerCase(std::string_view word)
{
    if (std::ranges::any_of(word, [](unsigned char byte) { return byte > 0x7f; })) {
        // Composing first makes an accent the same however the keyboard encoded it.
        return QString::fromUtf8(QByteArrayView(word))
            .normalized(QString::NormalizationForm_C)
            .toCaseFolded()
            .toStdString();
    }
    std::string result(word);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

/// The fewest letters to add, drop, replace or swap with the next, to turn `a` into `b`.
std::size_t typingDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> twoAbove = row;
    for (std::size_t i = 0; i <= a.size(); ++i) {
        twoAbove.swap(above);
        above.swap(row);
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const std::size_t replaced = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, replaced});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::string folded(std::string_view word)
{
    std::string result = lowerCase(word);
    std::ranges::replace(result, '-', '_');
    for (const auto& [american, british] : britishSpellings) {
        for (auto at = result.find(american); at != std::string::npos;
             at = result.find(american, at + british.size()))
            result.replace(at, american.size(), british);
    }
    return result;
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string inWords(std::string_view key)
{
    std::string words(key);
    std::ranges::replace(words, '_', ' ');
    return words;
}

std::string capitalised(std::string words)
{
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z')
        words[0] = static_cast<char>(words[0] - 'a' + 'A');
    return words;
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> pieces;
    for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        pieces.push_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& names)
{
    constexpr std::size_t longestCompared = 100;
    const std::string typed = folded(word.substr(0, longestCompared));
    const std::string* nearest = nullptr;
    std::size_t least = std::string::npos;
    for (const std::string& name : names) {
        const std::string candidate = folded(name.substr(0, longestCompared));
        const std::size_t distance = typingDistance(typed, candidate);
        const bool mistyped = distance <= (std::max(typed.size(), candidate.size()) + 1) / 3;
        const bool partOfIt
            = std::min(typed.size(), candidate.size()) >= 3
           && (candidate.find(typed) != std::string::npos || typed.starts_with(candidate));
        if ((mistyped || partOfIt) && distance < least) {
            least = distance;
            nearest = &name;
        }
    }
    return nearest ? fmt::format(" Did you mean \"{}\"?", *nearest) : std::string();
}

} // namespace volery
