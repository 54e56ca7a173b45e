#pragma once

#include "volery/io/checkpoints/held_pictures.h"
#include "volery/metrics/meter.h"
#include "volery/run/checkpoint.h"

#include <filesystem>

namespace volery {

class Catalogue;
class OutputFile;

/// How a run is sampled, which a resumed one keeps.
struct Sampling {
    std::int64_t every = 1;
    std::vector<std::string> metrics; ///< None for the default ones.
};

struct CheckpointOptions {
    std::optional<Sampling> sampling;
    bool isFinished = true;                 ///< If not, another run will not replace it.
    const HeldPictures* pictures = nullptr; ///< Default: they are gathered now.
};

/// Gives the same bytes for the same state, and leaves `output` to be committed. `lastSample` is
/// the last before the state's step. It calls `reportProgress`, and throws RunError.
void writeCheckpoint(OutputFile& output, const Scenario& run, const State& state,
                     const Schemas& schemas, const std::optional<SampleTotals>& lastSample = {},
                     const CheckpointOptions& options = {});

/// The same, as a whole file. If that fails, an existing one stays as it was.
void saveCheckpoint(const Scenario& run, const State& state, const std::filesystem::path& file,
                    const Schemas& schemas, const std::optional<SampleTotals>& lastSample = {},
                    const CheckpointOptions& options = {});

struct LoadedCheckpoint {
    Checkpoint checkpoint; ///< Its run is recorded as far as its state.
    std::vector<std::string> warnings;
    std::optional<SampleTotals> lastSample;
    std::optional<Sampling> sampling;
};

/// Throws InputError, naming the file and the cause.
LoadedCheckpoint loadCheckpoint(const std::filesystem::path& file, const Catalogue& catalogue);

/// Whether it starts as checkpoints and H5MD trajectories do, and so is no scenario.
bool isHdf5File(const std::filesystem::path& file);

} // namespace volery
