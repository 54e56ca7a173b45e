#include "volery/scenario/refusal.h"

#include "volery/base/spelling.h"
#include "volery/scenario/toml_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace volery {
namespace {

/// Keeps a message readable when the input is not.
std::string shortened(std::string text, std::size_t longest)
{
    if (text.size() <= longest)
        return text;
    const auto insideCharacter = [&](std::size_t at) { return (text[at] & 0xc0) == 0x80; };
    while (longest > 0 && insideCharacter(longest))
        --longest;
    return text.substr(0, longest) + "...";
}

std::string shown(const Value& value)
{
    return shortened(inlineToml(value), 60);
}

} // namespace

Refusal::Refusal(const std::string& reason, const std::string& path)
    : InputError(path.empty() ? reason : fmt::format("{}: {}", shortened(path, 200), reason), path)
    , reason_(reason)
{
}

Refusal Refusal::under(std::string_view parent) const
{
    return Refusal(reason_, joinedPath(parent, path()));
}

Refusal Refusal::elsewhere(const std::string& path, const std::string& preface) const
{
    return Refusal(preface + what(), path);
}

Refusal wrongValue(std::string_view allowed, const Value& given)
{
    return Refusal(fmt::format("must be {}, not {}.", allowed, shown(given)));
}

Refusal unknownName(std::string_view thing, std::string_view word,
                    const std::vector<std::string>& names, const std::string& path)
{
    const std::string allowed
        = names.empty() ? "There are none." : fmt::format("Allowed: {}.", listed(names, "or"));
    return Refusal(fmt::format("unknown {} {}.{} {}", thing, shown({std::string(word)}),
                               suggestion(word, names), allowed),
                   path);
}

std::string listed(const std::vector<std::string>& names, std::string_view conjunction)
{
    constexpr std::size_t most = 40;
    std::string text;
    for (std::size_t index = 0; index < std::min(names.size(), most); ++index) {
        if (index > 0)
            text += index + 1 == names.size() ? fmt::format(" {} ", conjunction) : ", ";
        text += names[index];
    }
    if (names.size() > most)
        text += fmt::format(" {} {} more", conjunction, names.size() - most);
    return text;
}

std::string joinedPath(std::string_view parent, std::string_view child)
{
    std::string path(parent);
    if (!parent.empty() && !child.empty())
        path += '.';
    return path += child;
}

} // namespace volery
