#include "volery/scenario/assignments.h"

#include "volery/base/quoting.h"
#include "volery/base/spelling.h"
#include "volery/base/stray_bytes.h"
#include "volery/scenario/keys.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/place.h"
#include "volery/scenario/toml_parser.h"

namespace volery {
namespace {

void flattenInto(std::vector<Assignment>& flat, const std::string& path, const Value& value)
{
    const auto* table = std::get_if<Value::Table>(&value.data);
    if (table && table->empty()) {
        flat.push_back({path, {}});
    } else if (!table
               || (folded(split(path, '.').back()) == "region" && findEntry(value, "shape"))) {
        flat.push_back({path, value});
    } else {
        for (const auto& [key, part] : *table)
            flattenInto(flat, joinedPath(path, key), part);
    }
}

/// Where the "=" after the path is. Outputs write an item's name without quotes, even if it has an
/// "=" in it, and such a path must be of use here too.
std::size_t endOfPath(std::string_view text, const Scenario& scenario)
{
    const std::size_t first = splitOutsideQuotes(text, '=').front().size();
    for (auto at = text.find('='); at != std::string_view::npos; at = text.find('=', at + 1)) {
        const std::string_view path = trimmed(text.substr(0, at));
        const auto dots = std::ranges::count(path, '.');
        if (dots < 2)
            continue;
        return itemInPath(scenario, path) ? at : first;
    }
    return first;
}

} // namespace

std::vector<Assignment> flattened(const std::vector<Assignment>& assignments)
{
    std::vector<Assignment> flat;
    for (const auto& [path, value] : assignments)
        flattenInto(flat, path, value);
    return flat;
}

Value parseValue(std::string_view text)
{
    if (const auto number = asNumber<double>(text))
        return {*number};
    if (const std::string word = folded(text); word == "true" || word == "false")
        return {word == "true"};
    try {
        const Value document = parseToml("value = " + escapedStrayBytes(text), {}).root;
        const Value::Table& entries = entriesOf(document);
        return entries.size() == 1 ? entries.front().value : Value{std::string(text)};
    } catch (const InputError&) {
        return {std::string(text)};
    }
}

Assignment parseAssignment(std::string_view text, const Scenario& scenario, const Schemas& schemas)
{
    const std::size_t equals = endOfPath(text, scenario);
    const std::string_view written = trimmed(text.substr(0, equals));
    const std::string path
        = itemInPath(scenario, written) ? std::string(written) : unquoted(written);
    if (equals == text.size() || path.empty())
        throw wrongValue("PATH=VALUE, such as world.edges=reflect", {std::string(text)});
    const std::string_view typed = trimmed(text.substr(equals + 1));
    const Value value = parseValue(typed);

    // A title may well be "2026" or "true".
    const auto isText
        = [](const Value& any) { return std::holds_alternative<std::string>(any.data); };
    if (!isText(value) && !isEmpty(value) && namesValue(scenario, schemas, path)
        && isText(valueAt(scenario, schemas, path)))
        return {path, {std::string(typed)}};
    return {path, value};
}

} // namespace volery
