#include "volery/behaviour/behaviour.h"

#include <algorithm>

namespace volery {
namespace {

/// Appends `item` and returns its index.
template <typename Item>
int append(std::vector<Item>& list, Item item)
{
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

} // namespace

Behaviour::Behaviour(BehaviourSchema schema, int lanes)
    : declaration_{.schema = std::move(schema)}
    , lanes_(lanes)
{
}

Behaviour::~Behaviour() = default;

std::shared_ptr<const Prepared> Behaviour::prepare(const View&,
                                                   const std::shared_ptr<const Prepared>&) const
{
    return nullptr;
}

std::vector<std::string> Behaviour::warnings(const View&) const
{
    return {};
}

void Behaviour::sow(const View&, const FieldBand&) const { }

void Behaviour::feed(const View&, const FieldBand&) const { }

void Behaviour::welcome(const View&, const Rows&) const { }

void Behaviour::react(const View&, const Rows&, Requests&) const { }

void Behaviour::evolve(const View& view, const FieldBand& band) const
{
    const Field& field = view.field(band.key, band.group);
    const int first = band.beginRow * field.columns;
    std::copy_n(&field.values[first], (band.endRow - band.beginRow) * field.columns,
                &band.values[first]);
}

std::optional<double> Behaviour::measure(const View&, MetricKey, std::optional<int>) const
{
    return std::nullopt;
}

Parameter Behaviour::declare(ParameterType type, ParameterSchema parameter)
{
    std::vector<ParameterSchema>& parameters = declaration_.schema.parameters;
    parameter.type = type;
    if (parameter.slider.min == parameter.slider.max)
        parameter.slider = parameter.allowed;
    if (parameter.section.empty() && !parameters.empty())
        parameter.section = parameters.back().section;
    return {append(parameters, std::move(parameter))};
}

Parameter Behaviour::number(ParameterSchema parameter)
{
    return declare(ParameterType::Number, std::move(parameter));
}

Parameter Behaviour::integer(ParameterSchema parameter)
{
    return declare(ParameterType::Integer, std::move(parameter));
}

Parameter Behaviour::flag(ParameterSchema parameter)
{
    parameter.allowed = {0, 1};
    return declare(ParameterType::Flag, std::move(parameter));
}

Parameter Behaviour::choice(ParameterSchema parameter)
{
    parameter.allowed = {0, static_cast<double>(parameter.choices.size()) - 1};
    return declare(ParameterType::Choice, std::move(parameter));
}

Parameter Behaviour::optionalNumber(ParameterSchema parameter)
{
    parameter.optional = true;
    return number(std::move(parameter));
}

Parameter Behaviour::picture(ParameterSchema parameter)
{
    parameter.optional = true;
    parameter.perGroup = false;
    return declare(ParameterType::Picture, std::move(parameter));
}

Parameter Behaviour::exclusiveCells(FieldKey field, ParameterSchema parameter)
{
    parameter.perGroup = false;
    return declaration_.exclusiveCells.emplace(ExclusiveCells{flag(std::move(parameter)), field})
        .flag;
}

Parameter Behaviour::startSpeed(ParameterSchema parameter)
{
    return declaration_.startSpeed.emplace(number(std::move(parameter)));
}

Radius Behaviour::radiusAllRound(ParameterSchema parameter)
{
    return declaration_.radii.emplace_back(Radius{number(std::move(parameter)), Sight::AllRound});
}

Radius Behaviour::radiusInView(ParameterSchema parameter)
{
    return declaration_.radii.emplace_back(
        Radius{number(std::move(parameter)), Sight::FieldOfView});
}

Parameter Behaviour::fieldOfView(ParameterSchema parameter)
{
    return declaration_.fieldOfView.emplace(number(std::move(parameter)));
}

Parameter Behaviour::linkDistance(ParameterSchema parameter)
{
    return declaration_.linkDistance.emplace(number(std::move(parameter)));
}

void Behaviour::rule(std::string name, std::string colour)
{
    declaration_.rules.push_back({std::move(name), std::move(colour)});
}

void Behaviour::rule(std::string name, Parameter governor)
{
    rule(std::move(name), declaration_.schema.parameters.at(governor.index).colour);
}

ColumnKey Behaviour::column(ColumnSchema column)
{
    return {append(declaration_.columns, std::move(column))};
}

FieldKey Behaviour::field(FieldSchema field)
{
    return {append(declaration_.fields, std::move(field))};
}

MetricKey Behaviour::metric(MetricSchema metric)
{
    return {append(declaration_.schema.metrics, std::move(metric))};
}

} // namespace volery
