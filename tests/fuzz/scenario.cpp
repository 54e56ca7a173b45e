#include "fuzzing.h"

void volery::tryInput(std::string_view bytes)
{
    const Scenario scenario = parseScenario(bytes, "input.toml", schemas()).scenario;
    requireRoundTrip(scenario);
    if (!isSmall(scenario))
        return;
    Simulation simulation(scenario, Catalogue::installed(), 1);
    takeSomeSteps(simulation);
}
