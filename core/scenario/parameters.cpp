#include "volery/scenario/parameters.h"

#include "volery/geometry/shapes/transform.h"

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

void dropUndeclaredParameters(Scenario& scenario, const Schemas& schemas)
{
    const auto drop = [&](ParameterValues& values) {
        for (auto& table : values) {
            const BehaviourSchema* schema = findSchema(scenario, schemas, table.first);
            std::erase_if(table.second, [&](const auto& value) {
                return schema
                    && std::ranges::count(schema->parameters, value.first, &ParameterSchema::key)
                           == 0;
            });
        }
        std::erase_if(values, [](const auto& table) { return table.second.empty(); });
    };
    drop(scenario.parameters);
    for (Group& group : scenario.groups)
        drop(group.parameters);
}

} // namespace volery
