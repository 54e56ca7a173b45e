#pragma once

#include "volery/behaviour/work.h"
#include "volery/engine/simulation.h"

#include <string_view>

namespace volery::test {

std::filesystem::path shippedPluginFolder();
std::filesystem::path brokenPluginFolder();

/// The shipped plugins and `grazer`.
const Catalogue& catalogue(InstructionSet highest = supportedInstructionSet());

/// Every instruction set that this processor runs.
std::vector<InstructionSet> instructionSets();

Scenario scenarioFrom(std::string_view toml);

/// An edit of one value.
Edit setting(const std::string& path, const Value& value);

void advance(Simulation& simulation, int steps);

std::string hashAfter(const Scenario& scenario, int steps, int threads = 1,
                      InstructionSet highest = supportedInstructionSet());

struct Agent {
    AgentId id = 0;
    int group = 0;
    Vec3 position; ///< In world coordinates.
    Vec3 velocity;
    Vec3 heading;
    bool operator==(const Agent&) const = default;
};

/// In id order.
std::vector<Agent> agentsOf(const State& state);
std::vector<Agent> agentsAfter(const Scenario& scenario, int steps);

/// What the behaviour shows of an agent's next step. Nothing if no such agent is alive.
std::optional<Explanation> explanationOf(const State& state, AgentId id);

/// The message of the InputError that starting `scenario` throws, after its path and ": ".
std::string refusalOf(const Scenario& scenario);

} // namespace volery::test
