#include "volery/session/opened_file.h"

#include "volery/behaviour/loader/catalogue.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/run/provenance.h"
#include "volery/session/full_names.h"

namespace volery {

OpenedFile prepareToOpen(LoadedScenario loaded, const std::filesystem::path& file,
                         const Schemas& schemas)
{
    OpenedFile opened{.loaded = std::move(loaded), .file = file};
    try {
        opened.loaded.scenario = withFullNames(std::move(opened.loaded.scenario), schemas);
    } catch (const InputError& error) {
        opened.refusal = error;
    }
    return opened;
}

OpenedFile prepareToOpen(Checkpoint checkpoint, std::vector<std::string> warnings,
                         const Schemas& schemas)
{
    auto& [run, state] = checkpoint;
    if (!run.recorded)
        run.recorded = provenanceOf(run, state, schemas);
    OpenedFile opened = prepareToOpen(
        LoadedScenario{.scenario = std::move(run), .warnings = std::move(warnings)}, {}, schemas);
    opened.state = std::make_shared<State>(std::move(state));
    return opened;
}

OpenedFile readToOpen(const std::filesystem::path& file, const Catalogue& catalogue)
{
    const Schemas& schemas = catalogue.schemas();
    if (!isHdf5File(file))
        return prepareToOpen(loadRun(file, schemas), file, schemas);
    LoadedCheckpoint loaded = loadCheckpoint(file, catalogue);
    return prepareToOpen(std::move(loaded.checkpoint), std::move(loaded.warnings), schemas);
}

} // namespace volery
