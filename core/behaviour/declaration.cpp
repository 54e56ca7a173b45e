#include "volery/behaviour/declaration.h"

#include "volery/base/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

namespace volery {
namespace {

// Plugins rely on every other name, so these lists never grow. A later key or metric yields to a
// behaviour's own of the same name.

/// What a bare name means already, at the top of a path or under a group.
constexpr auto settingNames = std::to_array<std::string_view>(
    {"title",  "description", "behaviour",  "seed",     "dt",         "steps",       "world",
     "walls",  "metrics",     "background", "view",     "video",      "parameters",  "group",
     "wall",   "marker",      "zone",       "ramp",     "name",       "count",       "agents",
     "colour", "region",      "heading",    "lifetime", "birth_rate", "birth_spread"});

/// The metrics of the first release, and the columns that stand beside metrics in tables.
constexpr auto reservedMetricNames
    = std::to_array<std::string_view>({"population", "polarisation", "cohesion",
                                       "spread",     "milling",      "nearest_neighbour",
                                       "clusters",   "speed",        "centre_x",
                                       "centre_y",   "centre_z",     "heading",
                                       "births",     "deaths",       "dropped_births",
                                       "frontness",  "count",        "flow",
                                       "step",       "time",         "run",
                                       "replicate",  "seed",         "status",
                                       "steps",      "stop_time",    "hash"});

bool isPlainName(const std::string& name)
{
    return !name.empty()
        && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

std::optional<std::string> fault(const ParameterSchema& parameter, const BehaviourSchema& schema)
{
    if (!isPlainName(parameter.key))
        return "needs a key of lower-case letters, digits and underscores";
    if (findSpelled(settingNames, parameter.key) != settingNames.end())
        return "has the name of a scenario's or a group's own key";
    if (!(parameter.allowed.min <= parameter.initial && parameter.initial <= parameter.allowed.max))
        return fmt::format("has a default outside its allowed range, which is {} to {}",
                           parameter.allowed.min, parameter.allowed.max);
    if (parameter.slider.min < parameter.allowed.min
        || parameter.slider.max > parameter.allowed.max)
        return "has a slider that reaches outside its allowed range";
    if (!parameter.notAbove.empty()
        && std::ranges::count(schema.parameters, parameter.notAbove, &ParameterSchema::key) == 0)
        return fmt::format("is bounded by \"{}\", which is not declared", parameter.notAbove);
    return std::nullopt;
}

template <typename Named>
std::optional<std::string> nameFault(std::string_view kind, const std::vector<Named>& items,
                                     std::span<const std::string_view> reserved = {})
{
    std::set<std::string> taken(reserved.begin(), reserved.end());
    for (const Named& item : items) {
        if (!isPlainName(item.name) || !taken.insert(folded(item.name)).second)
            return fmt::format("its {} \"{}\" needs a plain name that is not yet taken", kind,
                               item.name);
    }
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
    for (const FieldSchema& field : declaration.fields) {
        if (schema.parameters.at(field.cellSize.index).perGroup)
            return fmt::format("its field \"{}\" needs a cell size that is not per group",
                               field.name);
    }
    if (declaration.ignoresOthers && !declaration.radii.empty())
        return "it declares a radius, and yet that its agents ignore each other";
    if (auto reason = nameFault("column", declaration.columns))
        return reason;
    if (auto reason = nameFault("rule", declaration.rules))
        return reason;
    if (auto reason = nameFault("field", declaration.fields))
        return reason;
    return nameFault("metric", schema.metrics, reservedMetricNames);
}

} // namespace volery
