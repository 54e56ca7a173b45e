#pragma once

#include "volery/sweep/cluster.h"
#include "volery/sweep/scheduler.h"

namespace volery {

// Rank 0 keeps the folder, and tells the others where it is. Each of those then sends its results
// and says how many runs it wants, and rank 0 answers; so neither sends while the other does.

/// Rank 0's side.
class RankServer {
public:
    RankServer(Cluster& cluster, SweepScheduler& scheduler, const std::filesystem::path& folder,
               std::int64_t runs);

    /// About how many runs each rank will make.
    std::int64_t shareOfRuns() const { return share_; }

    /// Answers one rank, or else waits a moment.
    void serve();

    /// Whether all the others have left.
    bool isDone() const { return working_ == 0; }

private:
    void answer(const Cluster::Message& message);

    Cluster& cluster_;
    SweepScheduler& scheduler_;
    std::int64_t share_;
    int working_;
    std::chrono::microseconds pause_{};
};

/// In place of a `RankServer`, if there will be no sweep.
void dismissRanks(Cluster& cluster);

/// The side of every other rank. Its failures go to rank 0, which reports them to the user.
void workForRankZero(Cluster& cluster, const Catalogue& catalogue, int threads,
                     const std::stop_token& stop);

} // namespace volery
