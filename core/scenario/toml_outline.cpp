#include "volery/scenario/toml_outline.h"

#include "volery/base/progress.h"
#include "volery/scenario/toml_parser.h"

#include <algorithm>
#include <utility>

namespace volery {
namespace {

using CommentLines = std::vector<std::string_view>;

void attachComments(TomlNode& node, TomlComment::Place place, const CommentLines& lines)
{
    for (const std::string_view line : lines)
        node.comments.push_back({place, line});
}

/// Takes the first `count` lines out of `lines`.
CommentLines takeFirstLines(CommentLines& lines, std::ptrdiff_t count)
{
    CommentLines taken(lines.begin(), lines.begin() + count);
    lines.erase(lines.begin(), lines.begin() + count);
    return taken;
}

CommentLines withoutLeadingBlanks(CommentLines lines)
{
    lines.erase(lines.begin(), std::ranges::find_if_not(lines, &std::string_view::empty));
    return lines;
}

class OutlineScanner {
public:
    explicit OutlineScanner(std::string_view text)
        : rest_(text)
    {
        if (constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
            rest_.starts_with(byteOrderMark))
            rest_.remove_prefix(byteOrderMark.size());
    }

    TomlOutline scan()
    {
        TomlOutline outline;
        CommentLines lines = withoutLeadingBlanks(commentLines());
        const auto lastBlank = std::find(lines.rbegin(), lines.rend(), std::string_view());
        outline.firstComments = takeFirstLines(lines, lines.rend() - lastBlank);
        for (const auto whole = double(rest_.size()); !rest_.empty();) {
            constexpr std::size_t statementsBetweenReports = 4096;
            if ((outline.statements.size() + 1) % statementsBetweenReports == 0)
                reportProgress("Keeping the comments", 1 - double(rest_.size()) / whole);
            TomlNode& node = outline.statements.emplace_back(next() == '[' ? header() : entry());
            attachComments(node, Above, withoutLeadingBlanks(std::move(lines)));
            endLine(node, Beside);
            lines = commentLines();
            // Comments that touch this line and not the next are about this one.
            if (const auto blank = std::ranges::find(lines, std::string_view());
                blank != lines.end() && !rest_.empty())
                attachComments(node, Below, takeFirstLines(lines, blank - lines.begin()));
        }
        while (!lines.empty() && lines.back().empty())
            lines.pop_back();
        outline.lastComments = withoutLeadingBlanks(std::move(lines));
        return outline;
    }

private:
    using enum TomlComment::Place;

    char next() const { return rest_.empty() ? '\0' : rest_.front(); }

    std::string_view take(std::size_t count)
    {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool skip(char letter) { return next() == letter && !take(1).empty(); }
    void skipBlanks() { take(rest_.find_first_not_of(" \t\r")); }
    std::string_view since(const char* start) const
    {
        return {start, static_cast<std::size_t>(rest_.data() - start)};
    }

    std::string_view comment()
    {
        const std::string_view text = take(rest_.find_first_of("\r\n"));
        skipBlanks();
        skip('\n');
        return text;
    }

    /// Passes the end of the line, if nothing but a comment is left of it.
    void endLine(TomlNode& node, TomlComment::Place place)
    {
        skipBlanks();
        if (next() == '#')
            node.comments.push_back({place, comment()});
        else
            skip('\n');
    }

    /// The whole lines of comments up to the next key or value, with blank ones as empty.
    CommentLines commentLines()
    {
        CommentLines lines;
        for (skipBlanks(); next() == '#' || next() == '\n'; skipBlanks())
            lines.push_back(comment());
        return lines;
    }

    void skipString() { take(endOfTomlString(rest_, 0) + 1); }

    std::string_view keyBefore(char end)
    {
        skipBlanks();
        const char* start = rest_.data();
        while (!rest_.empty() && next() != end) {
            if (next() == '"' || next() == '\'')
                skipString();
            else
                take(1);
        }
        const std::string_view key = since(start);
        take(1);
        return key.substr(0, key.find_last_not_of(" \t") + 1);
    }

    TomlNode header()
    {
        const char* start = rest_.data();
        take(1);
        const bool isOfList = skip('[');
        const std::string_view key = keyBefore(']');
        take(isOfList ? 1 : 0);
        return {isOfList ? TomlNode::Kind::ListHeader : TomlNode::Kind::Header, key, since(start)};
    }

    TomlNode entry()
    {
        const std::string_view key = keyBefore('=');
        skipBlanks();
        TomlNode node = value();
        node.key = key;
        return node;
    }

    TomlNode value()
    {
        const char* start = rest_.data();
        TomlNode node;
        if (skip('['))
            node = array();
        else if (skip('{'))
            node = inlineTable();
        else if (next() == '"' || next() == '\'')
            skipString();
        else
            take(rest_.find_first_of(" \t\r\n,]}#", 1));
        node.text = since(start);
        return node;
    }

    TomlNode array()
    {
        TomlNode node{TomlNode::Kind::Array};
        endLine(node, Opening);
        CommentLines lines = commentLines();
        while (!rest_.empty() && !skip(']')) {
            // A comma may also come first on a later line.
            if (!skip(',')) {
                attachComments(node.parts.emplace_back(value()), Above,
                               withoutLeadingBlanks(std::exchange(lines, {})));
                skipBlanks();
                skip(',');
            }
            endLine(node.parts.empty() ? node : node.parts.back(), Beside);
            std::ranges::copy(commentLines(), std::back_inserter(lines));
        }
        attachComments(node, Closing, withoutLeadingBlanks(std::move(lines)));
        return node;
    }

    TomlNode inlineTable()
    {
        TomlNode node{TomlNode::Kind::InlineTable};
        for (skipBlanks(); !rest_.empty() && !skip('}'); skipBlanks()) {
            if (!skip(','))
                node.parts.push_back(entry());
        }
        return node;
    }

    std::string_view rest_;
};

class OutlineWriter {
public:
    std::string write(const TomlOutline& outline)
    {
        for (const std::string_view line : outline.firstComments)
            out_.append(line) += '\n';
        for (const TomlNode& node : outline.statements)
            statement(node, {});
        if (!outline.lastComments.empty())
            blankLine();
        for (const std::string_view line : outline.lastComments)
            out_.append(line) += '\n';
        return std::move(out_);
    }

private:
    using enum TomlComment::Place;

    static bool hasCommentsWithin(const TomlNode& node)
    {
        return std::ranges::any_of(node.comments,
                                   [](const TomlComment& each) { return each.place >= Opening; })
            || std::ranges::any_of(node.parts, [](const TomlNode& part) {
                   return !part.comments.empty() || hasCommentsWithin(part);
               });
    }

    void blankLine()
    {
        if (!out_.empty() && !out_.ends_with("\n\n"))
            out_ += '\n';
    }

    /// True if there were any.
    bool ownLines(const TomlNode& node, TomlComment::Place place, const std::string& indent = {})
    {
        const std::size_t before = out_.size();
        for (const TomlComment& comment : node.comments) {
            if (comment.place == place)
                out_.append(comment.text.empty() ? "" : indent).append(comment.text) += '\n';
        }
        return out_.size() > before;
    }

    void endLine(const TomlNode& node, TomlComment::Place place)
    {
        for (const TomlComment& comment : node.comments) {
            if (comment.place == place)
                out_.append("  ").append(comment.text);
        }
        out_ += '\n';
    }

    void statement(const TomlNode& node, const std::string& parentKey)
    {
        if (node.isHeader())
            blankLine();
        ownLines(node, Above);
        // No comment may stand in an inline table, so each of its keys gets a line.
        if (node.kind == TomlNode::Kind::InlineTable && hasCommentsWithin(node)) {
            ownLines(node, Beside);
            for (const TomlNode& part : node.parts)
                statement(part, parentKey + std::string(node.key) + '.');
        } else {
            if (!node.isHeader())
                out_.append(parentKey).append(node.key) += " = ";
            value(node, {});
            endLine(node, Beside);
        }
        if (ownLines(node, Below))
            blankLine();
    }

    void value(const TomlNode& node, const std::string& indent)
    {
        if (node.kind != TomlNode::Kind::Array || !hasCommentsWithin(node)) {
            out_ += node.text;
            return;
        }
        const std::string deeper = indent + "  ";
        out_ += '[';
        endLine(node, Opening);
        for (const TomlNode& element : node.parts) {
            ownLines(element, Above, deeper);
            if (element.kind == TomlNode::Kind::InlineTable)
                commentsWithin(element, deeper);
            out_ += deeper;
            value(element, deeper);
            out_ += ',';
            endLine(element, Beside);
            ownLines(element, Below, deeper);
        }
        ownLines(node, Closing, deeper);
        out_.append(indent) += ']';
    }

    void commentsWithin(const TomlNode& node, const std::string& indent)
    {
        for (const TomlNode& part : node.parts) {
            for (const auto place : {Above, Opening, Beside, Closing, Below})
                ownLines(part, place, indent);
            commentsWithin(part, indent);
        }
    }

    std::string out_;
};

} // namespace

TomlOutline outlineOfToml(std::string_view text)
{
    return OutlineScanner(text).scan();
}

std::string tomlOfOutline(const TomlOutline& outline)
{
    return OutlineWriter().write(outline);
}

} // namespace volery
