#include "volery/base/stray_bytes.h"

#include <QByteArrayView>

#include <algorithm>
#include <bit>

namespace volery {
namespace {

// U+10FE80 to U+10FEFF are these two bytes, then BA or BB, then one that holds the last six bits.
constexpr std::string_view standInPrefix = "\xF4\x8F";
constexpr std::size_t standInLength = 4;

bool startsWithStandIn(std::string_view text)
{
    return text.size() >= standInLength && text.starts_with(standInPrefix)
        && (text[2] == '\xBA' || text[2] == '\xBB');
}

} // namespace

std::string escapedStrayBytes(std::string_view bytes)
{
    std::string text;
    while (!bytes.empty()) {
        const auto first = static_cast<unsigned char>(bytes.front());
        const std::string_view character = bytes.substr(0, std::max(std::countl_one(first), 1));
        // A true stand-in is escaped byte by byte, so that it too comes back as it was.
        if (first < 0x80
            || (QByteArrayView(character).isValidUtf8() && !startsWithStandIn(bytes))) {
            text += character;
            bytes.remove_prefix(character.size());
        } else {
            text += standInPrefix;
            text
                += {static_cast<char>(0xB8 | first >> 6), static_cast<char>(0x80 | (first & 0x3F))};
            bytes.remove_prefix(1);
        }
    }
    return text;
}

std::string restoredStrayBytes(std::string_view text)
{
    std::string bytes;
    while (!text.empty()) {
        const bool isStandIn = startsWithStandIn(text);
        bytes
            += isStandIn ? static_cast<char>((text[2] & 3) << 6 | (text[3] & 0x3F)) : text.front();
        text.remove_prefix(isStandIn ? standInLength : 1);
    }
    return bytes;
}

} // namespace volery
