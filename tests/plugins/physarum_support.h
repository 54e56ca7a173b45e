#pragma once

#include "support/flocks.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/editing.h"

#include <numbers>
#include <numeric>

namespace volery::test {

inline const std::string nobody = "group = [{ count = 0 }]\n";

/// The paper's values on cells of size 1, in a 60 x 40 world, with `toml` and `settings` on top.
inline Scenario mould(const std::string& toml, const std::vector<std::string>& settings = {})
{
    Scenario scenario = scenarioFrom("behaviour = 'physarum'\n" + toml);
    std::vector<std::string> all{
        "cell_size=1", "sensor_distance=9", "sensor_angle=45",    "turn_angle=45",
        "speed=1",     "jitter=0",          "deposit=5",          "diffusion=1",
        "decay=0.1",   "turning=fixed",     "world.size=[60, 40]"};
    all.insert(all.end(), settings.begin(), settings.end());
    for (const std::string& text : all)
        applyEdit(scenario, catalogue().schemas(),
                  SetValues{{parseAssignment(text, scenario, catalogue().schemas())}});
    return scenario;
}

inline State stateAfter(const Scenario& scenario, int steps)
{
    Simulation simulation(scenario, catalogue(), 1);
    advance(simulation, steps);
    return simulation.state();
}

inline State stepped(State state)
{
    Simulation simulation(std::move(state), catalogue(), 1);
    simulation.advance();
    return simulation.state();
}

inline float& cellOf(State& state, int column, int row, int colony = 0)
{
    Field& trail = state.fields.at(colony);
    return trail.values.at(row * trail.columns + column);
}

inline double massOf(const State& state, int colony = 0)
{
    const std::vector<float>& values = state.fields.at(colony).values;
    return std::accumulate(values.begin(), values.end(), 0.0);
}

inline double degreesOf(const Vec3& heading)
{
    return std::atan2(heading.y(), heading.x()) * 180 / std::numbers::pi;
}

} // namespace volery::test
