#pragma once

#include "volery/scenario/forms.h"

#include <functional>

namespace volery {

struct Key;
using Keys = std::vector<Key>;

/// Gives a table's keys as they are at the moment: a shape's keys depend on its kind.
using KeyMaker = std::function<Keys()>;

/// One key of a table, bound to the member that holds its value. Reading, writing, paths and
/// validation know nothing else about a scenario's structs.
struct Key {
    std::string_view name;
    std::function<Value()> get;            ///< The value in force.
    std::function<void(const Value&)> set; ///< The empty value restores the default.
    KeyMaker parts;                        ///< Only if its value is a table.
    form::Numeric numeric = form::Numeric::No;
    bool stated = true;     ///< Whether a saved file says it.
    bool required = false;  ///< It has no default.
    bool decisive = false;  ///< Its value decides which other keys the table has.
    bool derived = false;   ///< For paths alone: it follows from other keys, so no file holds it.
    bool inherited = false; ///< A parameter whose value in force comes from elsewhere.
};

bool isEmpty(const Value& value);

/// The empty value counts as a table without entries.
const Value::Table& entriesOf(const Value& table);

/// The entry of this name, however it is spelled, or null.
const Value* findEntry(const Value& table, std::string_view name);

/// Sets every key from `table`, and those that it lacks to their defaults. It may also hold
/// `others`, which are the caller's to read.
void readKeys(const KeyMaker& makeKeys, const Value& table,
              const std::vector<std::string>& others = {});

/// The stated keys.
Value::Table writeKeys(const Keys& keys);

/// Puts each value through the checks that reading it would, and leaves it as reading would.
void recheckKeys(const Keys& keys);

/// A key whose value is a table.
Key tableKey(std::string_view name, const KeyMaker& parts);

Keys concatenated(Keys first, Keys second);

Refusal missingValue();

/// A key with a default, left out of saved files while it has that value.
template <typename Member, typename Form>
Key optionalKey(std::string_view name, Member& member, Form form,
                const std::type_identity_t<Member>& initial = {})
{
    return {.name = name,
            .get = [&member, form] { return form.write(member); },
            .set =
                [&member, form, initial](const Value& value) {
                    member = isEmpty(value) ? initial : static_cast<Member>(form.read(value));
                },
            .numeric = form::numericOf<Form>(),
            .stated = !(member == initial)};
}

/// A key with a default that saved files state all the same.
template <typename Member, typename Form>
Key statedKey(std::string_view name, Member& member, Form form,
              const std::type_identity_t<Member>& initial = {})
{
    Key key = optionalKey(name, member, form, initial);
    key.stated = true;
    return key;
}

template <typename Member, typename Form>
Key requiredKey(std::string_view name, Member& member, Form form)
{
    return {.name = name,
            .get = [&member, form] { return form.write(member); },
            .set =
                [&member, form](const Value& value) {
                    if (isEmpty(value))
                        throw missingValue();
                    member = static_cast<Member>(form.read(value));
                },
            .numeric = form::numericOf<Form>(),
            .required = true};
}

/// Keys bind to members that they can change. Code that only calls `get` may bind to constants.
template <typename T>
T& onlyToRead(const T& constant)
{
    return const_cast<T&>(constant);
}

} // namespace volery
