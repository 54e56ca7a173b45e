#include "fuzzing.h"
#include "volery/sweep/experiment.h"
#include "volery/sweep/sweep_file.h"

void volery::tryInput(std::string_view bytes)
{
    static const Scenario hall = parseScenario(R"(
        group = [{ name = "all", count = 9 }]
        zone = [{ name = "out", kind = "exit", shape = "circle", centre = [9, 9], radius = 5 }]
        wall = [{ name = "door", shape = "doorway", points = [[200, 0], [200, 200]], width = 50 }])",
                                               "hall.toml", schemas())
                                     .scenario;
    const auto read = [](std::string_view toml) { return parseSweep(toml, "input.toml").sweep; };
    const Experiment experiment(read(bytes), hall, schemas());
    const std::string text = toToml(experiment.sweep());
    require(toToml(reread(text, read)) == text, "It is read back otherwise:\n" + text);
    if (experiment.combinations() <= 50)
        experiment.check(1);
    experiment.describe(experiment.combinations() - 1);
    experiment.scenarioOf(experiment.runs() - 1);
}
