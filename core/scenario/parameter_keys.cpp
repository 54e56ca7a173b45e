#include "volery/base/spelling.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/vocabulary.h"

#include <fmt/core.h>

namespace volery {
namespace {

using namespace form;

/// Checks `value`, and gives it the one form in which it is held.
Value asHeld(const ParameterSchema& parameter, const Value& value)
{
    switch (parameter.type) {
    case ParameterType::Flag:
        return {Flag::read(value)};
    case ParameterType::Choice:
        return {parameter.choices[choiceIndex(value, parameter.choices)]};
    case ParameterType::Integer:
        return Whole::write(Whole{parameter.allowed}.read(value));
    case ParameterType::Picture:
        return {Text::read(value)};
    case ParameterType::Number:
        break;
    }
    return {Number{parameter.allowed}.read(value)};
}

/// A table without values is dropped, so that equal scenarios compare equal.
void unset(ParameterValues& values, const std::string& behaviour, const std::string& key)
{
    const auto table = values.find(behaviour);
    if (table != values.end() && table->second.erase(key) > 0 && table->second.empty())
        values.erase(table);
}

Key parameterKey(ParameterValues& values, const Group* group, const Scenario& scenario,
                 const std::string& behaviour, const ParameterSchema& parameter)
{
    const auto get = [&scenario, group, &behaviour, &parameter] {
        const Value* value = findParameter(scenario, group, behaviour, parameter.key);
        return value ? *value : defaultOf(parameter, scenario.world);
    };
    const auto set = [&values, group, &behaviour, &parameter](const Value& value) {
        if (isEmpty(value) || (parameter.optional && value == Value{std::string()}))
            unset(values, behaviour, parameter.key);
        else if (group && !parameter.perGroup)
            throw Refusal("describes the whole world, so a group cannot have its own.");
        else
            values[behaviour][parameter.key] = asHeld(parameter, value);
    };
    const bool isSet = findParameter(values, behaviour, parameter.key) != nullptr;
    Key key{.name = parameter.key, .get = get, .set = set, .stated = isSet, .inherited = !isSet};
    if (parameter.type == ParameterType::Number)
        key.numeric = Numeric::Real;
    else if (parameter.type == ParameterType::Integer)
        key.numeric = Numeric::Whole;
    return key;
}

Key behaviourKey(ParameterValues& values, const Group* group, const Scenario& scenario,
                 const BehaviourSchema& schema)
{
    return tableKey(schema.name, [&values, group, &scenario, &schema] {
        Keys keys;
        keys.reserve(schema.parameters.size());
        for (const ParameterSchema& parameter : schema.parameters)
            keys.push_back(parameterKey(values, group, scenario, schema.name, parameter));
        return keys;
    });
}

void checkFinite(const Value& value)
{
    if (std::holds_alternative<double>(value.data)) {
        anyNumber.read(value);
    } else if (const auto* list = std::get_if<Value::List>(&value.data)) {
        std::ranges::for_each(*list, checkFinite);
    } else if (const auto* table = std::get_if<Value::Table>(&value.data)) {
        for (const auto& entry : *table)
            within(entry.key, [&] { checkFinite(entry.value); });
    }
}

/// Nothing says what a behaviour that is not installed allows, so its table is kept as it is.
void keepUninstalled(ParameterValues& values, const std::string& behaviour, const Value& table,
                     const Scenario& scenario)
{
    if (!isEmpty(table) && !std::holds_alternative<Value::Table>(table.data))
        throw Refusal(fmt::format("belongs in a behaviour's table, such as parameters.{}.",
                                  scenario.behaviour));
    checkFinite(table);
    for (const auto& [key, value] : entriesOf(table))
        values[behaviour][key] = value;
}

} // namespace

Key parametersKey(ParameterValues& values, const Group* group, const Context& context)
{
    const auto get = [&values] {
        Value::Table tables;
        for (const auto& [behaviour, parameters] : values) {
            Value::Table table;
            for (const auto& [key, value] : parameters)
                table.push_back({key, value});
            tables.push_back({behaviour, {std::move(table)}});
        }
        return tables.empty() ? Value{} : Value{std::move(tables)};
    };
    const auto set = [&values, group, context](const Value& tables) {
        values.clear();
        const SchemaList behaviours = behavioursFor(context.scenario, context.schemas);
        for (const auto& entry : entriesOf(tables)) {
            const auto schema = findSpelled(behaviours, entry.key, &BehaviourSchema::name);
            within(entry.key, [&] {
                if (schema == behaviours.end())
                    keepUninstalled(values, entry.key, entry.value, context.scenario);
                else
                    behaviourKey(values, group, context.scenario, *schema).set(entry.value);
            });
        }
    };
    const auto parts = [&values, group, context] {
        Keys keys;
        for (const BehaviourSchema& schema : behavioursFor(context.scenario, context.schemas))
            keys.push_back(behaviourKey(values, group, context.scenario, schema));
        return keys;
    };
    return {.name = "parameters", .get = get, .set = set, .parts = parts};
}

} // namespace volery
