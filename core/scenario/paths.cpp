#include "volery/scenario/paths.h"

#include "volery/scenario/place.h"
#include "volery/scenario/spelling.h"

namespace volery {

std::string fullPath(const Scenario& scenario, const Schemas& schemas, std::string_view path)
{
    return findPlace(onlyToRead(scenario), schemas, path).path();
}

Value valueAt(const Scenario& scenario, const Schemas& schemas, std::string_view path)
{
    return findPlace(onlyToRead(scenario), schemas, path).get();
}

bool namesValue(const Scenario& scenario, const Schemas& schemas, std::string_view path)
{
    try {
        findPlace(onlyToRead(scenario), schemas, path);
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

bool needsRestart(std::string_view path)
{
    const std::vector<std::string_view> words = split(path, '.');
    if (words.size() < 3 || words[0] != "group")
        return path == "seed";
    return words[2] == "agents" || words[2] == "region" || words[2] == "heading";
}

} // namespace volery
