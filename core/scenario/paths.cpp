#include "volery/scenario/paths.h"

#include "volery/base/spelling.h"
#include "volery/scenario/models.h"
#include "volery/scenario/place.h"

namespace volery {

std::string fullPath(const Scenario& scenario, const Schemas& schemas, std::string_view path)
{
    return findPlace(onlyToRead(scenario), schemas, path).path();
}

Value valueAt(const Scenario& scenario, const Schemas& schemas, std::string_view path)
{
    return findPlace(onlyToRead(scenario), schemas, path).get();
}

bool namesValue(const Scenario& scenario, const Schemas& schemas, std::string_view path,
                ItemIndex* index)
{
    try {
        findPlace(onlyToRead(scenario), schemas, path, index);
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

std::optional<double> numberAt(const Scenario& scenario, const Schemas& schemas,
                               std::string_view path)
{
    if (!namesValue(scenario, schemas, path))
        return std::nullopt;
    const Value value = valueAt(scenario, schemas, path);
    if (const auto* flag = std::get_if<bool>(&value.data))
        return *flag ? 1 : 0;
    const auto* number = std::get_if<double>(&value.data);
    return number ? std::optional(*number) : std::nullopt;
}

std::optional<double> numberInEffect(const Scenario& scenario, const Schemas& schemas,
                                     std::string_view path)
{
    const std::vector<std::string_view> words = split(path, '.');
    const std::size_t at = words.front() == "group" ? 2 : 0;
    if (words.size() > at + 1 && words[at] == "parameters" && words[at + 1] != scenario.behaviour)
        return std::nullopt;
    return numberAt(scenario, schemas, path);
}

std::pair<const BehaviourSchema*, const ParameterSchema*>
parameterAt(const Scenario& scenario, const Schemas& schemas, std::string_view path)
{
    const std::vector<std::string_view> words = split(path, '.');
    const BehaviourSchema* behaviour = words.size() >= 3 && words[words.size() - 3] == "parameters"
                                         ? findSchema(scenario, schemas, words[words.size() - 2])
                                         : nullptr;
    if (behaviour == nullptr)
        return {};
    const auto found
        = std::ranges::find(behaviour->parameters, words.back(), &ParameterSchema::key);
    return {behaviour, found == behaviour->parameters.end() ? nullptr : &*found};
}

bool needsRestart(std::string_view path)
{
    const std::vector<std::string_view> words = split(path, '.');
    if (words.size() < 3 || words[0] != "group")
        return path == "seed";
    return words[2] == "region" || words[2] == "heading";
}

} // namespace volery
