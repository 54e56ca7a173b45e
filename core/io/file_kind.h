#pragma once

#include <filesystem>

namespace volery {

/// What an output is, which decides what it may replace in silence.
enum class FileKind {
    Overwriting, ///< It replaces whatever has its name, as a file that the user saves does.
    Metrics,
    Trajectory,
    SavedRun,
    Checkpoint,
    Video,
    Image,
    Figure,
    PlotTable,
    Drawing,
    Scenario,
};

/// Whether its content shows `file` to be an output of this kind, of a run that reached its end.
bool isFinishedOutput(const std::filesystem::path& file, FileKind kind);

/// Whether such a file can have its run beside it.
bool hasSavedRun(FileKind kind);

} // namespace volery
