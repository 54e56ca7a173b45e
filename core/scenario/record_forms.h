#pragma once

#include "volery/base/spelling.h"
#include "volery/scenario/keys.h"

#include <fmt/core.h>

#include <map>

// The forms of what scenarios and sweeps alike keep under `[recorded]`.
namespace volery::form {

struct Hexadecimal : Text {
    std::size_t digits = 0;

    std::string read(const Value& value) const
    {
        const std::string text = Text::read(value);
        if (text.size() != digits
            || text.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos)
            throw wrongValue(fmt::format("{} hexadecimal digits", digits), value);
        return folded(text);
    }
};

/// A text for each name. They are tables in a list, since as keys two files that differ only in
/// case would be one.
template <typename TextForm>
struct TextsByName {
    using Entry = std::pair<std::string, std::string>;

    struct One {
        const char* nameKey = nullptr;
        const char* textKey = nullptr;
        TextForm text;

        Keys keysOf(Entry& entry) const
        {
            return {requiredKey(nameKey, entry.first, Text{}),
                    requiredKey(textKey, entry.second, text)};
        }
        Entry read(const Value& table) const
        {
            Entry entry;
            readKeys([&] { return keysOf(entry); }, table);
            return entry;
        }
        Value write(Entry entry) const { return {writeKeys(keysOf(entry))}; }
    };

    One one;

    std::map<std::string, std::string> read(const Value& value) const
    {
        const std::vector<Entry> entries = ListOf<One>{one}.read(value);
        return {entries.begin(), entries.end()};
    }
    Value write(const std::map<std::string, std::string>& texts) const
    {
        return ListOf<One>{one}.write(texts);
    }
};

inline TextsByName<Hexadecimal> digestsBy(const char* nameKey)
{
    return {{nameKey, "sha256", {{}, 64}}};
}

} // namespace volery::form
