#include "console.h"
#include "json.h"
#include "loading.h"
#include "subcommand.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/toml_text.h"
#include "volery/scenario/vocabulary.h"

#include <fmt/core.h>

namespace volery {
namespace {

/// In the order of `ParameterType`.
constexpr std::array<std::string_view, 5> typeNames{"number", "integer", "flag", "choice",
                                                    "picture"};

std::vector<std::string> markerNames(const BehaviourSchema& schema)
{
    std::vector<std::string> names;
    names.reserve(schema.markers.size());
    for (const MarkerKind kind : schema.markers)
        names.emplace_back(markerKindNames[static_cast<int>(kind)]);
    return names;
}

std::string allowedText(const ParameterSchema& parameter)
{
    if (parameter.type == ParameterType::Flag)
        return "true or false";
    if (parameter.type == ParameterType::Choice)
        return listed(parameter.choices, "or");
    if (parameter.type == ParameterType::Picture)
        return "a picture file";
    std::string text = fmt::format("{:g} to {:g}", parameter.allowed.min, parameter.allowed.max);
    if (parameter.type == ParameterType::Integer)
        text += ", whole";
    if (!parameter.unit.empty())
        text += ", " + parameter.unit;
    if (!parameter.notAbove.empty())
        text += ", at most " + parameter.notAbove;
    return text;
}

std::string detailsText(const BehaviourSchema& schema)
{
    std::vector<std::string> dimensions;
    dimensions.reserve(schema.dimensions.size());
    for (const int count : schema.dimensions)
        dimensions.push_back(fmt::format("{}D", count));
    std::string text
        = fmt::format("{}: {}\nRuns in {}. Heeds {} markers.\n\nParameters, with their defaults:\n",
                      schema.name, schema.description, listed(dimensions, "and"),
                      schema.markers.empty() ? "no" : listed(markerNames(schema), "and"));
    for (const ParameterSchema& parameter : schema.parameters) {
        text += fmt::format("  {} = {}  ({}{})\n      {}\n", parameter.key,
                            parameter.optional ? "not set" : inlineToml(defaultOf(parameter)),
                            allowedText(parameter), parameter.perGroup ? "" : "; not per group",
                            parameter.help);
    }
    if (!schema.metrics.empty())
        text += "\nMetrics:\n";
    for (const MetricSchema& metric : schema.metrics)
        text += fmt::format("  {}\n      {}\n", metric.name, metric.help);
    return text;
}

std::string overviewText(const Schemas& schemas)
{
    std::size_t width = 0;
    for (const BehaviourSchema& schema : schemas)
        width = std::max(width, schema.name.size());
    std::string text;
    for (const BehaviourSchema& schema : schemas)
        text += fmt::format("{:<{}}  {}\n", schema.name, width, schema.description);
    return text;
}

QJsonObject parameterJson(const ParameterSchema& parameter)
{
    QJsonObject object{
        {"key", json(parameter.key)},
        {"type", json(typeNames[static_cast<int>(parameter.type)])},
        {"unit", json(parameter.unit)},
        {"help", json(parameter.help)},
        {"per_group", parameter.perGroup},
    };
    if (parameter.type == ParameterType::Flag) {
        object["default"] = parameter.initial != 0;
    } else if (parameter.type == ParameterType::Choice) {
        object["default"] = json(parameter.choices.at(static_cast<std::size_t>(parameter.initial)));
        object["choices"] = jsonArray(parameter.choices, json);
    } else if (parameter.type == ParameterType::Picture) {
        object["default"] = QJsonValue::Null;
    } else {
        object["default"] = parameter.optional ? QJsonValue() : QJsonValue(parameter.initial);
        object["min"] = parameter.allowed.min;
        object["max"] = parameter.allowed.max;
    }
    if (!parameter.notAbove.empty())
        object["not_above"] = json(parameter.notAbove);
    return object;
}

QJsonObject metricJson(const MetricSchema& metric)
{
    return {{"name", json(metric.name)}, {"unit", json(metric.unit)}, {"help", json(metric.help)}};
}

QJsonObject behaviourJson(const BehaviourSchema& schema)
{
    return {
        {"name", json(schema.name)},
        {"title", json(schema.title)},
        {"description", json(schema.description)},
        {"dimensions", jsonArray(schema.dimensions, std::identity())},
        {"markers", jsonArray(markerNames(schema), json)},
        {"parameters", jsonArray(schema.parameters, parameterJson)},
        {"metrics", jsonArray(schema.metrics, metricJson)},
    };
}

QJsonObject failureJson(const Catalogue::Failure& failure)
{
    return {{"file", json(failure.file.string())}, {"reason", json(failure.reason)}};
}

ExitStatus describeBehaviours(const Arguments& arguments)
{
    const Catalogue& catalogue = loadCatalogue();
    const Schemas& schemas = catalogue.schemas();
    const bool asJson = arguments.has("json");
    if (arguments.operand) {
        const BehaviourSchema& schema = behaviourCalled(schemas, *arguments.operand);
        printResult(asJson ? jsonLine(behaviourJson(schema)) : detailsText(schema));
    } else if (asJson) {
        printResult(jsonLine({{"behaviours", jsonArray(schemas, behaviourJson)},
                              {"failures", jsonArray(catalogue.failures(), failureJson)}}));
    } else {
        printResult(overviewText(schemas));
    }
    return ExitStatus::Done;
}

} // namespace

Subcommand behavioursCommand()
{
    return {"behaviours",
            "[NAME]",
            "List the installed behaviours, or one's parameters",
            {{"json", "", "Print JSON"}},
            describeBehaviours};
}

} // namespace volery
