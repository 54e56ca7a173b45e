#pragma once

#include "widgets/controls/job.h"
#include "widgets/recording/render_planner.h"

class QImage;

namespace volery {

class Catalogue;

/// The samples `first`, `first + every` and so on, and `last`.
struct StepRange {
    std::int64_t first = 0;
    std::int64_t last = 0;
    std::int64_t every = 1;

    std::int64_t samples() const { return (last - first + every - 1) / every + 1; }
};

// The work behind the Record menu. It runs on copies, so the live run is untouched. `catalogue`
// must outlive it.

Job renderingJob(const std::filesystem::path& file, ReplayStart replayStart, const StepRange& range,
                 const Catalogue& catalogue);

// These two give a null image if they are stopped.

QImage lastFrameOf(const StepRange& range, ReplayStart replayStart, const Catalogue& catalogue,
                   const std::stop_token& stop);

/// If it has plots, the run is replayed for them, and measured at each `every`-th step. `file` is
/// where the image is to go.
QImage stillOf(const Snapshot& state, const FilmPlan& plan, std::int64_t every,
               const std::filesystem::path& file, const Catalogue& catalogue, JobContext& context);

/// Without a file, the image goes to the clipboard.
Job stillJob(const std::filesystem::path& file, Snapshot state, FilmPlan plan,
             const Catalogue& catalogue);

struct DataExport {
    std::filesystem::path file;
    StepRange range;
    std::vector<std::string> metrics; ///< None for a trajectory.
    std::vector<std::filesystem::path> inputs;
};

Job exportingJob(DataExport wanted, Checkpoint checkpoint, const Catalogue& catalogue);

Job checkpointJob(const std::filesystem::path& file, Checkpoint checkpoint,
                  const Catalogue& catalogue);

/// "120 frames (2.0 s)".
QString framesText(std::int64_t frames, double fps);

} // namespace volery
