#include "volery/behaviour/declaration.h"

#include "volery/scenario/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace volery {
namespace {

bool isPlainName(const std::string& name)
{
    return !name.empty()
        && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

std::optional<std::string> fault(const ParameterSchema& parameter, const BehaviourSchema& schema)
{
    if (!isPlainName(parameter.key))
        return "needs a key of lower-case letters, digits and underscores";
    if (!(parameter.allowed.min <= parameter.initial && parameter.initial <= parameter.allowed.max))
        return "has a default outside its allowed range";
    if (parameter.slider.min < parameter.allowed.min
        || parameter.slider.max > parameter.allowed.max)
        return "has a slider that reaches outside its allowed range";
    if (!parameter.notAbove.empty()
        && std::ranges::count(schema.parameters, parameter.notAbove, &ParameterSchema::key) == 0)
        return fmt::format("is bounded by \"{}\", which is not declared", parameter.notAbove);
    return std::nullopt;
}

} // namespace

std::optional<std::string> fault(const Declaration& declaration)
{
    const BehaviourSchema& schema = declaration.schema;
    if (!isPlainName(schema.name))
        return fmt::format("its name \"{}\" must be lower-case letters, digits and hyphens",
                           schema.name);
    if (!declaration.startSpeed)
        return "it declares no starting speed";

    std::set<std::string> keys;
    for (const ParameterSchema& parameter : schema.parameters) {
        if (const auto reason = fault(parameter, schema))
            return fmt::format("its parameter \"{}\" {}", parameter.key, *reason);
        if (!keys.insert(folded(parameter.key)).second)
            return fmt::format("its parameter \"{}\" is declared twice", parameter.key);
    }
    return std::nullopt;
}

} // namespace volery
