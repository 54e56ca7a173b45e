#include "loading.h"

#include "console.h"
#include "subcommand.h"
#include "volery/base/spelling.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/io/examples.h"
#include "volery/run/plot_names.h"
#include "volery/run/provenance.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/warnings.h"
#include "volery/sweep/folder.h"
#include "volery/sweep/sweep_file.h"

#include <fmt/core.h>

namespace volery {
namespace {

void applySettings(LoadedScenario& loaded, const std::vector<std::string>& settings,
                   const Schemas& schemas)
{
    SetValues edit;
    for (const std::string& setting : settings)
        edit.assignments.push_back(parseAssignment(setting, loaded.scenario, schemas));
    applyEdit(loaded.scenario, schemas, edit);

    // The file's line for such a value no longer says what is in force.
    for (const auto& [path, value] : edit.assignments) {
        if (namesValue(loaded.scenario, schemas, path))
            loaded.source.lines[folded(fullPath(loaded.scenario, schemas, path))] = 0;
    }
}

} // namespace

const Catalogue& loadCatalogue()
{
    const Catalogue& catalogue = Catalogue::installed();
    for (const auto& [file, reason] : catalogue.failures())
        printWarnings({fmt::format("the plugin {} did not load: {}", file.string(), reason)});
    return catalogue;
}

LoadedScenario openScenario(const std::string& fileOrExample,
                            const std::vector<std::string>& settings, const Schemas& schemas)
{
    if (isHdf5File(fileOrExample))
        throw InputError(fmt::format(
            "{0} is not a scenario. If it is a checkpoint, use volery-cli run --resume {0}.",
            fileOrExample));
    if (isSweepFile(fileOrExample))
        throw InputError(
            fmt::format("{0} is a sweep. Use volery-cli sweep {0} -o DIR.", fileOrExample));
    const std::vector<Example> shipped = examples();
    if (isSweepFolder(fileOrExample)
        && findSpelled(shipped, fileOrExample, &Example::name) == shipped.end())
        throw InputError(fmt::format(
            "{0} holds a sweep's results. Read {0}/summary.csv, or open it in the workbench.",
            fileOrExample));
    LoadedScenario loaded = loadRun(findScenario(fileOrExample), schemas);
    loaded.source.locatingErrors([&] { checkPlotNames(loaded.scenario, schemas); });
    if (!settings.empty()) {
        const Scenario before = loaded.scenario;
        readingOption("set", [&] { applySettings(loaded, settings, schemas); });
        loaded.source.locatingErrors([&] { validate(loaded.scenario, schemas); });
        if (!takeSameSteps(before, loaded.scenario))
            loaded.scenario.recorded.reset(); // it is another run now
        anchorPictures(loaded.scenario, schemas, {});
        loaded.warnings = warningsAbout(loaded.scenario, schemas, loaded.source);
        std::ranges::move(replayWarnings(loaded.scenario, schemas, loaded.source.file),
                          std::back_inserter(loaded.warnings));
    }
    printWarnings(loaded.warnings);
    return loaded;
}

} // namespace volery
