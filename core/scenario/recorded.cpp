#include "volery/scenario/recorded.h"

#include "volery/scenario/keys.h"
#include "volery/scenario/spelling.h"

#include <fmt/core.h>

namespace volery {
namespace {

using namespace form;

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

/// Tables in a list, since as keys two files that differ only in case would be one.
struct Digests {
    using Entry = std::pair<std::string, std::string>;

    struct One {
        const char* nameKey = nullptr;

        Keys keysOf(Entry& entry) const
        {
            return {requiredKey(nameKey, entry.first, Text{}),
                    requiredKey("sha256", entry.second, Hexadecimal{{}, 64})};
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
    Value write(const std::map<std::string, std::string>& digests) const
    {
        return ListOf<One>{one}.write(digests);
    }
};

Keys keysOf(Provenance& provenance)
{
    return {
        optionalKey("version", provenance.version, Text{}),
        requiredKey("engine_revision", provenance.engineRevision, Whole{{0, 1e9}}),
        requiredKey("step", provenance.step, Whole{limits::wholeNumber}),
        optionalKey("hash", provenance.hash, Hexadecimal{{}, 16}),
        optionalKey("pictures", provenance.pictures, Digests{{"file"}}),
        optionalKey("plugins", provenance.plugins, Digests{{"name"}}),
    };
}

} // namespace

Provenance readRecorded(const Value& table)
{
    Provenance provenance;
    readKeys([&] { return keysOf(provenance); }, table);
    return provenance;
}

Value writeRecorded(const Provenance& provenance)
{
    return {writeKeys(keysOf(onlyToRead(provenance)))};
}

} // namespace volery
