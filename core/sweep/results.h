#pragma once

#include "volery/sweep/folder.h"
#include "volery/sweep/summary.h"

#include <set>
#include <unordered_map>

namespace volery {

/// Follows a sweep's folder, whoever is running it, and keeps a summary of each combination.
class SweepResults {
public:
    /// Throws InputError.
    SweepResults(const std::filesystem::path& folder, const Schemas& schemas);

    const SweepFolder& folder() const { return folder_; }
    const Experiment& experiment() const { return folder_.experiment(); }
    const RunCounts& counts() const { return folder_.journal().counts(); }

    /// Takes in some milliseconds' worth of new results. False if there are more.
    bool catchUp();

    /// Null until one of its runs has finished.
    const Summary* summaryOf(std::int64_t combination) const;

    /// The replicate nearest to the combination's mean, or to its median stop time. Without that,
    /// it is the first that timed out, or else the first finished.
    std::optional<std::int64_t> typicalRun(std::int64_t combination, std::size_t quantity) const;

    /// One of the runs that have failed, if any has.
    std::optional<RunResult> aFailure() const;

private:
    SweepFolder folder_;
    std::unordered_map<std::int64_t, Summary> summaries_;
    std::set<std::int64_t> failed_;
};

} // namespace volery
