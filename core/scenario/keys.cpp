#include "volery/scenario/keys.h"

#include "volery/base/spelling.h"

#include <algorithm>

namespace volery {
namespace {

void setKey(const Key& key, const Value* value)
{
    static const Value empty;
    within(key.name, [&] { key.set(value ? *value : empty); });
}

} // namespace

bool isEmpty(const Value& value)
{
    return std::holds_alternative<std::monostate>(value.data);
}

const Value::Table& entriesOf(const Value& table)
{
    static const Value::Table none;
    if (const auto* entries = std::get_if<Value::Table>(&table.data))
        return *entries;
    if (!isEmpty(table))
        throw wrongValue("a table", table);
    return none;
}

const Value* findEntry(const Value& table, std::string_view name)
{
    const Value::Table& entries = entriesOf(table);
    const auto entry = findSpelled(entries, name, &Value::Entry::key);
    return entry == entries.end() ? nullptr : &entry->value;
}

void readKeys(const KeyMaker& makeKeys, const Value& table, const std::vector<std::string>& others)
{
    Keys keys = makeKeys();
    if (const auto decisive = std::ranges::find_if(keys, &Key::decisive); decisive != keys.end()) {
        setKey(*decisive, findEntry(table, decisive->name));
        keys = makeKeys();
    }

    std::erase_if(keys, std::mem_fn(&Key::derived));

    // Unknown keys are refused first, since a missing key is often just a mistyped one.
    std::vector<std::string> names = namesIn(keys);
    names.insert(names.end(), others.begin(), others.end());
    std::vector<const Value*> values(names.size());
    for (const auto& [word, value] : entriesOf(table)) {
        const auto name = findSpelled(names, word);
        if (name == names.end())
            throw unknownName("key", word, names, word);
        values[name - names.begin()] = &value;
    }
    for (std::size_t index = 0; index < keys.size(); ++index)
        setKey(keys[index], values[index]);
}

Value::Table writeKeys(const Keys& keys)
{
    Value::Table table;
    for (const Key& key : keys) {
        if (!key.stated)
            continue;
        if (Value value = key.get(); !isEmpty(value))
            table.push_back({std::string(key.name), std::move(value)});
    }
    return table;
}

void recheckKeys(const Keys& keys)
{
    for (const Key& key : keys) {
        if (key.stated)
            within(key.name, [&] { key.set(key.get()); });
    }
}

Key tableKey(std::string_view name, const KeyMaker& parts)
{
    const auto get = [parts] {
        Value::Table table = writeKeys(parts());
        return table.empty() ? Value{} : Value{std::move(table)};
    };
    const auto set = [parts](const Value& table) { readKeys(parts, table); };
    return {.name = name, .get = get, .set = set, .parts = parts};
}

Keys concatenated(Keys first, Keys second)
{
    std::ranges::move(second, std::back_inserter(first));
    return first;
}

Refusal missingValue()
{
    return Refusal("is missing, and has no default.");
}

} // namespace volery
