#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

namespace volery {

/// Takes words, numbers and signs off the front of a text, each with the blanks before it.
class Scanner {
public:
    explicit Scanner(std::string_view text)
        : rest_(text)
    {
    }

    std::string_view rest()
    {
        const auto isBlank
            = [](char sign) { return sign == ' ' || (sign >= '\t' && sign <= '\r'); };
        while (!rest_.empty() && isBlank(rest_.front()))
            rest_.remove_prefix(1);
        return rest_;
    }

    bool isAtEnd() { return rest().empty(); }

    bool take(char sign)
    {
        const bool found = rest().starts_with(sign);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    void skipLine() { rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size())); }

    /// Up to `most` letters; none if something else comes next.
    std::string_view word(std::size_t most = std::string_view::npos)
    {
        const auto isLetter
            = [](char sign) { return (sign | 0x20) >= 'a' && (sign | 0x20) <= 'z'; };
        const std::string_view start = rest().substr(0, most);
        const std::string_view letters(start.begin(), std::ranges::find_if_not(start, isLetter));
        rest_.remove_prefix(letters.size());
        return letters;
    }

    /// Always finite.
    std::optional<double> number()
    {
        const std::string_view text = rest().substr(rest().starts_with('+') ? 1 : 0);
        double value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || !(value > -1e100 && value < 1e100))
            return {};
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    /// One that does not run straight into another, as in "1.000.5" or "1-2".
    std::optional<double> separateNumber()
    {
        const std::string_view before = rest_;
        const std::optional<double> value = number();
        if (rest_.substr(0, 1).find_first_of(".+-") == std::string_view::npos)
            return value;
        rest_ = before;
        return {};
    }

private:
    std::string_view rest_;
};

} // namespace volery
