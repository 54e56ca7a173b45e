#include "volery/scenario/parameters.h"

#include "volery/scenario/refusal.h"
#include "volery/scenario/spelling.h"

namespace volery {

const Value* findParameter(const ParameterValues& values, const std::string& behaviour,
                           const std::string& key)
{
    const auto table = values.find(behaviour);
    if (table == values.end())
        return nullptr;
    const auto entry = table->second.find(key);
    return entry == table->second.end() ? nullptr : &entry->second;
}

const Value* findParameter(const Scenario& scenario, const Group* group,
                           const std::string& behaviour, const std::string& key)
{
    const Value* own = group ? findParameter(group->parameters, behaviour, key) : nullptr;
    return own ? own : findParameter(scenario.parameters, behaviour, key);
}

double parameterValue(const Scenario& scenario, const Group* group, const std::string& behaviour,
                      const ParameterSchema& parameter)
{
    const Value* value = findParameter(scenario, group, behaviour, parameter.key);
    if (!value)
        return parameter.optional ? std::numeric_limits<double>::quiet_NaN() : parameter.initial;
    if (parameter.type == ParameterType::Picture)
        return 0;
    if (const auto* flag = std::get_if<bool>(&value->data))
        return *flag ? 1 : 0;
    if (const auto* choice = std::get_if<std::string>(&value->data)) {
        const auto& choices = parameter.choices;
        return static_cast<double>(std::ranges::find(choices, *choice) - choices.begin());
    }
    return std::get<double>(value->data);
}

Value asValue(const ParameterSchema& parameter, double number)
{
    if (parameter.type == ParameterType::Flag)
        return {number != 0};
    if (parameter.type == ParameterType::Choice)
        return {parameter.choices.at(static_cast<std::size_t>(number))};
    return {number};
}

Value defaultOf(const ParameterSchema& parameter)
{
    return parameter.optional ? Value{} : asValue(parameter, parameter.initial);
}

const BehaviourSchema* findSchema(const Schemas& schemas, std::string_view behaviour)
{
    const auto schema = std::ranges::find(schemas, behaviour, &BehaviourSchema::name);
    return schema == schemas.end() ? nullptr : &*schema;
}

const BehaviourSchema& behaviourCalled(const Schemas& schemas, std::string_view name)
{
    const auto schema = findSpelled(schemas, name, &BehaviourSchema::name);
    if (schema == schemas.end())
        throw unknownName("behaviour", name, namesIn(schemas));
    return *schema;
}

} // namespace volery
