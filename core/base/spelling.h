#pragma once

#include <algorithm>
#include <charconv>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace volery {

/// A form in which keys and choices that mean the same are equal: letter case, `-` against `_`
/// and American against British spelling make no difference.
std::string folded(std::string_view word);

/// Without the blanks at either end.
std::string_view trimmed(std::string_view text);

/// `max_turn_rate` as "max turn rate".
std::string inWords(std::string_view key);
std::string capitalised(std::string words);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Nothing unless all of `text` is such a number. Unlike TOML, this takes ".5", "5." and "007".
template <typename Number>
std::optional<Number> asNumber(std::string_view text)
{
    Number number{};
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && stop == text.end() ? std::optional(number) : std::nullopt;
}

/// The `name` of each of `things`.
template <typename Things>
std::vector<std::string> namesIn(const Things& things)
{
    std::vector<std::string> names;
    names.reserve(things.size());
    for (const auto& thing : things)
        names.emplace_back(thing.name);
    return names;
}

/// Appends it, unless it is there already.
inline void addOnce(std::vector<std::string>& names, const std::string& name)
{
    if (std::ranges::find(names, name) == names.end())
        names.push_back(name);
}

/// The first of `things` whose name is `word`, or else is so once both are folded.
template <typename Things, typename NameOf = std::identity>
auto findSpelled(Things& things, std::string_view word, const NameOf& nameOf = {})
{
    const auto exact = std::ranges::find(things, word, nameOf);
    if (exact != things.end())
        return exact;
    return std::ranges::find(things, folded(word),
                             [&](const auto& thing) { return folded(std::invoke(nameOf, thing)); });
}

/// ` Did you mean "NAME"?` for the closest of `names`, or nothing if none is close.
std::string suggestion(std::string_view word, const std::vector<std::string>& names);

} // namespace volery
