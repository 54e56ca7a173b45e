#include "console.h"
#include "loading.h"
#include "subcommand.h"
#include "volery/base/signals.h"
#include "volery/io/drawings/layout_export.h"
#include "volery/io/outputs.h"

namespace volery {
namespace {

ExitStatus exportWalls(const Arguments& arguments)
{
    const std::optional<std::string> file = arguments.value("output");
    if (!file)
        throw InputError("-o FILE is missing.\nSee volery-cli export --help.");
    const LoadedScenario loaded
        = openScenario(*arguments.operand, arguments.values("set"), loadCatalogue().schemas());
    const std::string text = exportedWalls(loaded.scenario, *file);
    const Interruption interruption; // Once begun, the file is finished.
    Outputs outputs({loaded.source.file});
    outputs.open(*file, FileKind::Drawing).write(text);
    printWarnings(outputs.commit());
    return ExitStatus::Done;
}

} // namespace

Subcommand exportCommand()
{
    return {"export",
            "SCENARIO",
            "Write a scenario's walls as SVG or WKT",
            {{.name = "output", .valueName = "FILE", .help = "Ends in .svg or .wkt", .letter = 'o'},
             {"set", "PATH=VALUE", "Change a value of the scenario first; repeatable", true}},
            exportWalls};
}

} // namespace volery
