#pragma once

#include "volery/run/checkpoint.h"
#include "volery/run/sample_totals.h"

#include <filesystem>

namespace volery {

class Catalogue;

/// Replaces `file` atomically, and gives the same bytes for the same state. `lastSample` is the
/// last before the state's step. Throws RunError, and then leaves an existing file as it was.
void saveCheckpoint(const Scenario& run, const State& state, const std::filesystem::path& file,
                    const Schemas& schemas, const std::optional<SampleTotals>& lastSample = {});

inline void saveCheckpoint(const Checkpoint& checkpoint, const std::filesystem::path& file,
                           const Schemas& schemas)
{
    saveCheckpoint(checkpoint.run, checkpoint.state, file, schemas);
}

struct LoadedCheckpoint {
    Checkpoint checkpoint; ///< Its run is recorded as far as its state.
    std::vector<std::string> warnings;
    std::optional<SampleTotals> lastSample;
};

/// Throws InputError, naming the file and the cause.
LoadedCheckpoint loadCheckpoint(const std::filesystem::path& file, const Catalogue& catalogue);

/// Whether it starts as checkpoints and H5MD trajectories do, and so is no scenario.
bool isHdf5File(const std::filesystem::path& file);

} // namespace volery
