#include "console.h"
#include "loading.h"
#include "subcommand.h"
#include "volery/engine/simulation.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/sweep/loading.h"

#include <fmt/core.h>

namespace volery {
namespace {

ExitStatus check(const Arguments& arguments)
{
    const Catalogue& catalogue = loadCatalogue();
    if (isHdf5File(*arguments.operand)) {
        const LoadedCheckpoint loaded = loadCheckpoint(*arguments.operand, catalogue);
        printWarnings(loaded.warnings);
        printResult(fmt::format("{}: ok (a checkpoint at step {})\n", *arguments.operand,
                                loaded.checkpoint.state.step));
        return ExitStatus::Done;
    }
    if (isSweepFile(*arguments.operand)) {
        const LoadedExperiment loaded = loadExperiment(*arguments.operand, catalogue.schemas());
        printWarnings(loaded.warnings);
        loaded.check();
        printResult(fmt::format("{}: ok (a sweep of {} runs)\n", *arguments.operand,
                                loaded.experiment.runs()));
        return ExitStatus::Done;
    }
    const LoadedScenario loaded = openScenario(*arguments.operand, {}, catalogue.schemas());
    loaded.source.locatingErrors([&] {
        // Only placing the agents shows whether there is room and memory for them.
        printWarnings(Simulation(loaded.scenario, catalogue).takeWarnings());
    });
    printResult(fmt::format("{}: ok\n", *arguments.operand));
    return ExitStatus::Done;
}

} // namespace

Subcommand checkCommand()
{
    return {"check",
            "SCENARIO",
            "Find the faults in a scenario, sweep or checkpoint without running it",
            {},
            check};
}

} // namespace volery
