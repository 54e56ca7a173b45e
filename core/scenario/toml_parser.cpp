#include "volery/scenario/toml_parser.h"

#include "volery/base/error.h"
#include "volery/base/memory.h"
#include "volery/base/progress.h"
#include "volery/base/spelling.h"
#include "volery/base/stray_bytes.h"
#include "volery/scenario/long_toml.h"
#include "volery/scenario/ranges.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>

namespace volery {
namespace {

class Parser {
public:
    Parser(std::string_view text, const std::string& fileName)
        : text_(text)
        , fileName_(fileName)
    {
    }

    TomlDocument parse() const
    {
        if (isOverFileLimit(text_))
            throw InputError(fmt::format("{}: the file is larger than the limit of {} MB.",
                                         fileName_, limits::fileBytes >> 20));
        checkSize();
        if (constexpr std::size_t slowToParse = 1 << 20; text_.size() > slowToParse)
            reportProgress("Reading the file", 0);
        try {
            const toml::table root = toml::parse(text_);
            return convert({{"", &root, {}}}, 0);
        } catch (const toml::parse_error& error) {
            const int line = static_cast<int>(error.source().begin.line);
            const bool atValue
                = error.description().find("determine value type") != std::string_view::npos;
            refuse(line, fmt::format("this is not valid TOML. {}.{}{}", error.description(),
                                     atValue ? " Text needs straight quotes, as in \"wrap\"." : "",
                                     quote(line)));
        }
    }

private:
    /// One place where a key or list element is written.
    struct Mention {
        std::string_view key;
        const toml::node* node;
        toml::source_position position;
    };
    using Mentions = std::vector<Mention>;

    [[noreturn]] void refuse(std::ptrdiff_t line, const std::string& reason) const
    {
        throw InputError(fmt::format("{}:{}: {}", fileName_, line, reason));
    }

    [[noreturn]] void refuseNesting(std::ptrdiff_t line) const
    {
        refuse(line, fmt::format("values and dotted keys may be nested at most {} deep.",
                                 limits::nesting));
    }

    /// The text of a line to show under a message, unless it is unfit for that.
    std::string quote(int line) const
    {
        std::string_view rest = text_;
        for (int passed = 1; passed < line; ++passed)
            rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
        rest = rest.substr(0, rest.find_first_of("\r\n"));
        const auto isControl = [](unsigned char byte) { return byte < ' ' && byte != '\t'; };
        if (rest.empty() || rest.size() > 200 || std::ranges::any_of(rest, isControl))
            return {};
        return fmt::format("\n    {}", rest);
    }

    /// toml++ recurses for each part of a dotted key, and a long one overflows its stack. It also
    /// takes a hundred times the room of a densely written file.
    void checkSize() const
    {
        constexpr double bytesPerElement = 180;
        constexpr double bytesPerKey = 350;
        double bytes = 0;
        int brackets = 0;
        int dots = 0;
        for (std::size_t at = 0; at < text_.size(); ++at) {
            const char letter = text_[at];
            bytes += letter == ',' || letter == '[' ? bytesPerElement
                   : letter == '='                  ? bytesPerKey * (dots + 1)
                                                    : 0;
            if (letter == '"' || letter == '\'')
                at = endOfTomlString(text_, at);
            else if (letter == '#')
                at = std::min(text_.find('\n', at), text_.size()) - 1;
            else if (letter == '[' || letter == '{')
                ++brackets;
            else if (letter == ']' || letter == '}')
                --brackets;
            else if (letter == '.')
                ++dots;
            else if (letter == '=' || letter == ',' || letter == '\n')
                dots = 0;
            if (std::max(brackets, dots) > limits::nesting)
                refuseNesting(std::ranges::count(text_.substr(0, at), '\n') + 1);
        }
        requireMemory(bytes, fileName_ + ": its values", {});
    }

    /// Several mentions are one key in several spellings, such as [[wall]] and [[Wall]].
    TomlDocument convert(const Mentions& mentions, int depth) const
    {
        const Mention& first = mentions.front();
        const int line = static_cast<int>(first.position.line);
        if (depth > limits::nesting)
            refuseNesting(line);
        for (std::size_t index = 1; index < mentions.size(); ++index) {
            const Mention& other = mentions[index];
            if (!(first.node->is_table() && other.node->is_table())
                && !(first.node->is_array_of_tables() && other.node->is_array_of_tables()))
                refuse(other.position.line,
                       fmt::format("\"{}\" is given twice: see \"{}\" on line {}.", other.key,
                                   first.key, line));
        }
        TomlDocument result{{}, {line, {}}};
        if (first.node->is_table())
            convertEntries(partsOf(mentions), depth, result);
        else if (first.node->is_array())
            convertElements(partsOf(mentions), depth, result);
        else
            result.root = plainValue(first);
        const auto onSameLine
            = [&](const Lines& part) { return part.line == line && part.parts.empty(); };
        if (std::ranges::all_of(result.lines.parts, onSameLine))
            result.lines.parts = std::vector<Lines>();
        return result;
    }

    static Mentions partsOf(const Mentions& mentions)
    {
        Mentions parts;
        for (const Mention& mention : mentions) {
            if (const auto* table = mention.node->as_table()) {
                for (const auto& [key, node] : *table)
                    parts.push_back({key.str(), &node, key.source().begin});
            } else {
                for (const toml::node& node : *mention.node->as_array())
                    parts.push_back({mention.key, &node, node.source().begin});
            }
        }
        if (mentions.size() > 1 || mentions.front().node->is_table())
            std::ranges::sort(
                parts, [](const Mention& a, const Mention& b) { return a.position < b.position; });
        return parts;
    }

    void convertEntries(const Mentions& parts, int depth, TomlDocument& result) const
    {
        std::map<std::string, Mentions> byKey;
        std::vector<const Mentions*> inOrder;
        for (const Mention& part : parts) {
            Mentions& mentions = byKey[folded(part.key)];
            if (mentions.empty())
                inOrder.push_back(&mentions);
            mentions.push_back(part);
        }
        Value::Table table;
        for (const Mentions* mentions : inOrder) {
            auto [value, lines] = convert(*mentions, depth + 1);
            table.push_back({restoredStrayBytes(mentions->front().key), std::move(value)});
            result.lines.parts.push_back(std::move(lines));
        }
        if (!table.empty())
            result.root.data = std::move(table);
    }

    void convertElements(const Mentions& parts, int depth, TomlDocument& result) const
    {
        Value::List list;
        list.reserve(parts.size());
        for (const Mention& part : parts) {
            if (depth == 1)
                reportProgress("Reading the file", list.size(), parts.size());
            auto [value, lines] = convert({part}, depth + 1);
            list.push_back(std::move(value));
            result.lines.parts.push_back(std::move(lines));
        }
        result.root.data = std::move(list);
    }

    Value plainValue(const Mention& mention) const
    {
        if (const auto* flag = mention.node->as_boolean())
            return {flag->get()};
        if (const auto* integer = mention.node->as_integer())
            return {static_cast<double>(integer->get())};
        if (const auto* number = mention.node->as_floating_point())
            return {number->get()};
        if (const auto* text = mention.node->as_string())
            return {restoredStrayBytes(text->get())};
        refuse(mention.position.line,
               fmt::format("{}: no key takes a date or time. Put quotes round it to make it text.",
                           mention.key));
    }

    std::string_view text_;
    const std::string& fileName_;
};

} // namespace

TomlDocument parseToml(std::string_view text, const std::string& fileName)
{
    return Parser(text, fileName).parse();
}

std::size_t endOfTomlString(std::string_view text, std::size_t start)
{
    const char quote = text[start];
    const std::string triple(3, quote);
    const bool manyLines = text.substr(start).starts_with(triple);
    for (std::size_t at = start + (manyLines ? 3 : 1); at < text.size(); ++at) {
        if (quote == '"' && text[at] == '\\')
            ++at;
        else if (!manyLines && (text[at] == quote || text[at] == '\n'))
            return at;
        else if (manyLines && text.substr(at).starts_with(triple))
            return std::min(text.find_first_not_of(quote, at), text.size()) - 1;
    }
    return text.size();
}

} // namespace volery
