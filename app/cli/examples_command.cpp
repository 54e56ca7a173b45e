#include "console.h"
#include "loading.h"
#include "subcommand.h"
#include "volery/sweep/loading.h"

#include <fmt/core.h>

#include <algorithm>

namespace volery {
namespace {

std::string titleOf(const Example& example, bool isSweep, const Schemas& schemas)
{
    try {
        return isSweep ? loadSweep(example.file).sweep.title
                       : loadScenario(example.file, schemas).scenario.title;
    } catch (const InputError& error) {
        printWarnings({error.what()});
        return "(cannot be loaded)";
    }
}

ExitStatus listExamples(const Arguments& arguments)
{
    const Schemas& schemas = loadCatalogue().schemas();
    const bool areSweeps = arguments.has("sweeps");
    const std::vector<Example> shipped = areSweeps ? exampleSweeps() : examples();
    std::size_t width = 0;
    for (const Example& example : shipped)
        width = std::max(width, example.name.size());
    for (const Example& example : shipped)
        printResult(
            fmt::format("{:<{}}  {}\n", example.name, width, titleOf(example, areSweeps, schemas)));
    return ExitStatus::Done;
}

} // namespace

Subcommand examplesCommand()
{
    return {"examples",
            "",
            "List the scenarios that come with Volery",
            {{"sweeps", "", "List the example sweeps instead"}},
            listExamples};
}

} // namespace volery
