#include "support/flocks.h"

#include "volery/base/installation.h"
#include "volery/engine/stepper.h"
#include "volery/scenario/file.h"

#include <algorithm>

namespace volery::test {

std::filesystem::path shippedPluginFolder()
{
    return installationFolder() / "lib/volery/plugins";
}

std::filesystem::path brokenPluginFolder()
{
    return installationFolder() / "tests/support/broken-plugins";
}

const Catalogue& catalogue(InstructionSet highest)
{
    static std::map<InstructionSet, Catalogue> loaded;
    static const std::vector folders{shippedPluginFolder(),
                                     installationFolder() / "tests/support/plugins"};
    return loaded.try_emplace(highest, folders, highest).first->second;
}

std::vector<InstructionSet> instructionSets()
{
    std::vector sets{InstructionSet::Baseline, InstructionSet::Avx2, InstructionSet::Avx512};
    const InstructionSet highest
        = VOLERY_BASELINE_ONLY ? InstructionSet::Baseline : supportedInstructionSet();
    std::erase_if(sets, [&](InstructionSet set) { return set > highest; });
    return sets;
}

Scenario scenarioFrom(std::string_view toml)
{
    return parseScenario(toml, "test.toml", catalogue().schemas()).scenario;
}

Edit setting(const std::string& path, const Value& value)
{
    return SetValues{{{path, value}}};
}

void advance(Simulation& simulation, int steps)
{
    for (; steps > 0; --steps)
        simulation.advance();
}

std::string hashAfter(const Scenario& scenario, int steps, int threads, InstructionSet highest)
{
    Simulation simulation(scenario, catalogue(highest), threads);
    advance(simulation, steps);
    return hashOf(simulation.state());
}

std::vector<Agent> agentsOf(const State& state)
{
    const Agents& rows = state.agents;
    std::vector<Agent> agents;
    agents.reserve(rows.count);
    for (int row = 0; row < rows.count; ++row)
        agents.push_back({rows.id[row], rows.group[row], state.position(row),
                          widened(rows.velocity[row]), widened(rows.heading[row])});
    std::ranges::sort(agents, {}, &Agent::id);
    return agents;
}

std::vector<Agent> agentsAfter(const Scenario& scenario, int steps)
{
    Simulation simulation(scenario, catalogue(), 1);
    advance(simulation, steps);
    return agentsOf(simulation.state());
}

std::optional<Explanation> explanationOf(const State& state, AgentId id)
{
    Stepper::Probe probe{.id = id};
    Stepper().tryOut(state, {&probe, 1});
    return probe.row < 0 ? std::nullopt : std::optional(std::move(probe.explanation));
}

std::string refusalOf(const Scenario& scenario)
{
    try {
        const Simulation simulation(scenario, catalogue(), 1);
    } catch (const InputError& error) {
        return error.path() + ": " + error.what();
    }
    return "accepted";
}

} // namespace volery::test
