#include "volery/scenario/parameters.h"

#include "volery/base/spelling.h"
#include "volery/geometry/shapes/transform.h"
#include "volery/scenario/refusal.h"

#include <span>

namespace volery {
namespace {

double initialIn(const World& world, const ParameterSchema& parameter)
{
    if (parameter.initialShareOfWorld <= 0)
        return parameter.initial;
    const auto sides = std::span(world.size.components).first(world.dimensions());
    const double most = parameter.initialShareOfWorld * *std::ranges::min_element(sides);
    return std::min(parameter.initial, std::max(tidied(most, most), parameter.allowed.min));
}

} // namespace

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
        return parameter.optional ? std::numeric_limits<double>::quiet_NaN()
                                  : initialIn(scenario.world, parameter);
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

Value defaultOf(const ParameterSchema& parameter, const World& world)
{
    return parameter.optional ? Value{} : asValue(parameter, initialIn(world, parameter));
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
