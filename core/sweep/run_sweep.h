#pragma once

#include "volery/sweep/scheduler.h"

namespace volery {

class Cluster;

struct SweepOptions {
    int threads = 0; ///< In this process; 0 for one per core.
    bool retriesFailed = false;
    Cluster* cluster = nullptr; ///< Of which this process is rank 0.
    std::stop_token stop;
    std::function<void(const SweepProgress&)> onProgress; ///< Some ten times a second, and last.
};

struct SweepOutcome {
    SweepProgress progress;
    std::string failure; ///< Why it could not go on, or write its tables; otherwise empty.
    int threads = 0;     ///< Fewer than were asked for, if the system refused some.

    bool isComplete() const { return progress.made == progress.wanted; }
};

/// Makes the runs that the folder lacks, and then writes its tables, even after `options.stop`.
/// So give this thread's ProgressObserver another stop token, or it would cut the tables short.
SweepOutcome runSweep(SweepFolder& folder, const Catalogue& catalogue,
                      const SweepOptions& options = {});

} // namespace volery
