#include "volery/base/quoting.h"

#include "volery/base/spelling.h"

namespace volery {
namespace {

bool startsWithEscape(std::string_view text, char quote)
{
    return quote == '"' && (text.starts_with("\\\"") || text.starts_with("\\\\"));
}

/// The length, with its quotes, of the quoted part that `text` starts with, or 0. The part must be
/// followed by a dot, a separator or nothing.
std::size_t quotedLength(std::string_view text, char separator)
{
    if (!text.starts_with('"') && !text.starts_with('\''))
        return 0;
    const char quote = text.front();
    std::size_t at = 1;
    while (at < text.size() && text[at] != quote)
        at += startsWithEscape(text.substr(at), quote) ? 2 : 1;
    if (at >= text.size())
        return 0;
    const std::string_view rest = trimmed(text.substr(at + 1));
    return rest.empty() || rest.front() == '.' || rest.front() == separator ? at + 1 : 0;
}

} // namespace

std::string unquoted(std::string_view path)
{
    std::string bare;
    for (std::size_t at = 0; at < path.size();) {
        const bool startsPart = at == 0 || path[at - 1] == '.';
        const std::size_t length = startsPart ? quotedLength(path.substr(at), '.') : 0;
        if (length == 0) {
            bare += path[at++];
            continue;
        }
        for (std::size_t inner = at + 1; inner < at + length - 1; ++inner) {
            inner += startsWithEscape(path.substr(inner), path[at]) ? 1 : 0;
            bare += path[inner];
        }
        at += length;
    }
    return bare;
}

std::vector<std::string_view> splitOutsideQuotes(std::string_view text, char separator)
{
    std::vector<std::string_view> pieces;
    std::size_t start = 0;
    bool startsPart = true;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        const std::size_t length = startsPart ? quotedLength(text.substr(at), separator) : 0;
        if (letter == separator) {
            pieces.push_back(text.substr(start, at - start));
            start = at + 1;
        }
        startsPart = letter == '.' || letter == separator || (startsPart && letter == ' ');
        at += std::max<std::size_t>(length, 1);
    }
    pieces.push_back(text.substr(start));
    return pieces;
}

} // namespace volery
