#pragma once

#include "volery/run/checkpoint.h"
#include "volery/scenario/file.h"
#include "volery/session/edit_log.h"

namespace volery {

class Catalogue;

/// A scenario that is ready for `EditSession::open`. Making it is slow, so any thread may do that.
struct OpenedFile {
    LoadedScenario loaded;             ///< With its parameters named in full.
    std::filesystem::path file;        ///< Where Save would write it. Empty for a checkpoint.
    Snapshot state;                    ///< Of a checkpoint.
    std::optional<InputError> refusal; ///< If it can be read, but its plots cannot be shown.

    // These grow with the events of a saved run, so they are made here and only moved afterwards.
    EditLog editLog = EditLog();
    Scenario copyToRun;
    Scenario copyToEdit;
    Scenario copyAsSaved;
};

/// These call `reportProgress`.
OpenedFile prepareToOpen(LoadedScenario loaded, const std::filesystem::path& file,
                         const Schemas& schemas);
OpenedFile prepareToOpen(Checkpoint checkpoint, std::vector<std::string> warnings,
                         const Schemas& schemas);

/// A scenario, a saved run or a checkpoint. Throws InputError if it cannot be read.
OpenedFile readToOpen(const std::filesystem::path& file, const Catalogue& catalogue);

} // namespace volery
