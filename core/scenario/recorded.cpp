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
struct PictureDigests {
    using Entry = std::pair<std::string, std::string>;

    struct One {
        static Keys keysOf(Entry& entry)
        {
            return {requiredKey("file", entry.first, Text{}),
                    requiredKey("sha256", entry.second, Hexadecimal{{}, 64})};
        }
        static Entry read(const Value& table)
        {
            Entry entry;
            readKeys([&] { return keysOf(entry); }, table);
            return entry;
        }
        static Value write(Entry entry) { return {writeKeys(keysOf(entry))}; }
    };

    static std::map<std::string, std::string> read(const Value& value)
    {
        const std::vector<Entry> entries = ListOf<One>{}.read(value);
        return {entries.begin(), entries.end()};
    }
    static Value write(const std::map<std::string, std::string>& digests)
    {
        return ListOf<One>{}.write(digests);
    }
};

Keys keysOf(Provenance& provenance)
{
    return {
        optionalKey("version", provenance.version, Text{}),
        requiredKey("engine_revision", provenance.engineRevision, Whole{{0, 1e9}}),
        requiredKey("step", provenance.step, Whole{limits::wholeNumber}),
        optionalKey("hash", provenance.hash, Hexadecimal{{}, 16}),
        optionalKey("pictures", provenance.pictures, PictureDigests{}),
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
