#include "volery/scenario/toml_text.h"

#include "volery/base/progress.h"
#include "volery/base/stray_bytes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace volery {
namespace {

std::string quotedText(std::string_view text)
{
    std::string result = "\"";
    for (const unsigned char byte : escapedStrayBytes(text)) {
        if (byte == '"' || byte == '\\')
            result += {'\\', static_cast<char>(byte)};
        else if (byte == '\n')
            result += "\\n";
        else if (byte < 0x20 || byte == 0x7f)
            result += fmt::format("\\u{:04x}", byte);
        else
            result += static_cast<char>(byte);
    }
    return result + '"';
}

std::string keyText(const std::string& key)
{
    constexpr std::string_view bare
        = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    return !key.empty() && key.find_first_not_of(bare) == std::string::npos ? key : quotedText(key);
}

struct InlineText {
    std::string operator()(std::monostate) const { return "{}"; }
    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(const std::string& text) const { return quotedText(text); }

    std::string operator()(double number) const
    {
        // As "-0" it would be read as an integer, which has no sign of zero.
        return number == 0 && std::signbit(number) ? "-0.0" : fmt::format("{}", number);
    }

    std::string operator()(const Value::List& list) const
    {
        std::string text;
        for (const Value& element : list)
            text += (text.empty() ? "" : ", ") + inlineToml(element);
        return "[" + text + "]";
    }

    std::string operator()(const Value::Table& table) const
    {
        std::string text;
        for (const auto& [key, value] : table)
            text += (text.empty() ? " " : ", ") + keyText(key) + " = " + inlineToml(value);
        return text.empty() ? "{}" : "{" + text + " }";
    }
};

bool isTable(const Value& value)
{
    return std::holds_alternative<Value::Table>(value.data);
}

/// Null unless `value` is a table of nothing but tables, which reads best with dotted keys.
const Value::Table* asTableOfTables(const Value& value)
{
    const auto* table = std::get_if<Value::Table>(&value.data);
    const auto holdsTable = [](const auto& entry) { return isTable(entry.value); };
    return table && !table->empty() && std::ranges::all_of(*table, holdsTable) ? table : nullptr;
}

void appendEntry(std::string& out, const std::string& key, const Value& value)
{
    constexpr std::size_t lineWidth = 100;
    if (const auto* tables = asTableOfTables(value)) {
        for (const auto& [inner, table] : *tables)
            appendEntry(out, key + '.' + keyText(inner), table);
        return;
    }
    const std::string line = key + " = " + inlineToml(value);
    const auto* list = std::get_if<Value::List>(&value.data);
    if (!list || line.size() <= lineWidth) {
        out += line + '\n';
        return;
    }
    out += key + " = [\n";
    for (const Value& element : *list)
        out += "  " + inlineToml(element) + ",\n";
    out += "]\n";
}

void appendSection(std::string& out, const std::string& header, const Value& table)
{
    out += "\n[" + header + "]\n";
    for (const auto& [key, value] : std::get<Value::Table>(table.data))
        appendEntry(out, keyText(key), value);
}

} // namespace

std::string inlineToml(const Value& value)
{
    return std::visit(InlineText{}, value.data);
}

std::string documentToml(const Value::Table& document)
{
    std::string head;
    std::string sections;
    for (const auto& [key, value] : document) {
        const auto* list = std::get_if<Value::List>(&value.data);
        if (const auto* tables = asTableOfTables(value)) {
            for (const auto& [inner, table] : *tables)
                appendSection(sections, keyText(key) + '.' + keyText(inner), table);
        } else if (isTable(value)) {
            appendSection(sections, keyText(key), value);
        } else if (list && std::ranges::all_of(*list, isTable)) {
            for (std::size_t done = 0; const Value& table : *list) {
                reportProgress("Writing the scenario", done++, list->size());
                appendSection(sections, '[' + keyText(key) + ']', table);
            }
        } else {
            appendEntry(head, keyText(key), value);
        }
    }
    return head + sections;
}

} // namespace volery
