#include "contract.h"

#include "volery/behaviour/behaviour.h"
#include "volery/scenario/parameters.h"

#include <fmt/core.h>

namespace volery::test {
namespace {

std::vector<Subject> subjects()
{
    const Catalogue shipped({shippedPluginFolder()}, InstructionSet::Baseline);
    std::vector<Subject> all;
    for (const BehaviourSchema& schema : shipped.schemas()) {
        for (const int dimensions : schema.dimensions)
            all.push_back({schema.name, dimensions});
    }
    return all;
}

TEST(Plugins, EveryBuildOfEachOneLoads)
{
    for (const InstructionSet set : instructionSets()) {
        for (const Catalogue::Failure& failure : catalogue(set).failures())
            ADD_FAILURE() << failure.file << ": " << failure.reason;
    }
}

} // namespace

void PrintTo(const Subject& subject, std::ostream* out)
{
    std::string name = subject.behaviour;
    std::ranges::replace(name, '-', '_');
    *out << name << '_' << subject.dimensions << 'D';
}

const Behaviour& Contract::behaviour()
{
    return *catalogue().find(GetParam().behaviour);
}

const BehaviourSchema& Contract::schema()
{
    return behaviour().declaration().schema;
}

Scenario Contract::scenarioWith(double side, const std::string& toml)
{
    const std::string depth = GetParam().dimensions == 3 ? fmt::format(", {}", side) : "";
    return scenarioFrom(fmt::format("behaviour = '{0}'\nworld.size = [{1}, {1}{2}]\n{3}",
                                    GetParam().behaviour, side, depth, toml));
}

void Contract::addMarkers(Scenario& scenario, const Vec2& first)
{
    for (const MarkerKind kind : schema().markers) {
        const auto id = static_cast<int>(scenario.markers.size());
        scenario.markers.push_back(
            {.id = id,
             .kind = kind,
             .position = lifted(first + Vec2{0, 25.0 * id}, scenario.world.size.z() / 2),
             .radius = 10,
             .strength = kind == MarkerKind::Attractor ? 0.001 : 1});
    }
}

void Contract::set(Scenario& scenario, const ParameterSchema& parameter, double value)
{
    scenario.parameters[scenario.behaviour][parameter.key] = asValue(parameter, value);
    scenario.title += fmt::format("{} = {}; ", parameter.key, value);
}

std::vector<Scenario> Contract::variantsOf(const Scenario& scenario)
{
    std::vector variants{scenario};
    for (const ParameterSchema& parameter : schema().parameters) {
        if (parameter.type != ParameterType::Flag && parameter.type != ParameterType::Choice)
            continue;
        for (int value = 0; value <= parameter.allowed.max; ++value) {
            if (value != parameter.initial)
                set(variants.emplace_back(scenario), parameter, value);
        }
    }
    return variants;
}

INSTANTIATE_TEST_SUITE_P(Plugins, Contract, testing::ValuesIn(subjects()),
                         testing::PrintToStringParamName());

} // namespace volery::test
