#include "flocks.h"

namespace volery::test {

Scenario scenarioIn(const World& world, double link)
{
    Scenario scenario;
    scenario.world = world;
    scenario.linkDistance = link;
    scenario.groups.resize(2);
    scenario.groups[0].name = "red";
    scenario.groups[1].name = "blue";
    scenario.groups[1].id = 7;
    return scenario;
}

State stateOf(const Birds& birds, const Scenario& scenario)
{
    State state;
    state.scenario = std::make_shared<Scenario>(scenario);
    for (const Zone& zone : scenario.zones)
        state.zones[zone.id] = {};

    Agents& agents = state.agents;
    agents.dimensions = scenario.world.dimensions();
    agents.resize(static_cast<int>(birds.size()));
    for (int row = 0; row < agents.count; ++row) {
        const Bird& bird = birds[row];
        const bool resting = bird.velocity == Vec3{};
        agents.position.set(row, rounded(bird.position));
        agents.velocity.set(row, rounded(bird.velocity));
        agents.heading.set(row, resting ? Vec3f{0, -1, 0} : rounded(unit(bird.velocity)));
        agents.id[row] = row;
        agents.group[row] = bird.group;
    }
    return state;
}

Reading measured(const std::string& name, const State& state)
{
    return Meter({name}).measure(state, Workers(1)).at(0);
}

std::vector<std::string> flockMetricNames()
{
    std::vector<std::string> names{"red.frontness", "blue.frontness"};
    for (const std::string owner : {"", "red.", "blue."}) {
        for (const char* metric :
             {"population", "polarisation", "cohesion", "spread", "milling", "nearest_neighbour",
              "clusters", "speed", "centre_x", "centre_y", "centre_z", "heading"})
            names.push_back(owner + metric);
    }
    return names;
}

} // namespace volery::test
