#pragma once

#include "volery/base/disk_room.h"
#include "volery/io/outputs.h"
#include "volery/io/trajectories/trajectory.h"

#include <functional>

namespace volery {

struct DataFileOptions {
    OutputFile::Delivery delivery = OutputFile::Delivery::Whole;
    std::filesystem::path runFile; ///< Holds this very run, so it can serve as a saved run.
    bool sparesRoom = false;       ///< A trajectory leaves other outputs the last of the disk.
};

/// The metric tables and trajectories of one run, from whatever step it is first shown. Each can be
/// traced to that run: H5MD holds it, and any other ordinary file has it beside it as
/// FILE.run.toml. For use by one thread at a time.
class DataFiles : public Recorder {
public:
    /// Both must outlive it.
    DataFiles(Outputs& outputs, const Schemas& schemas, DataFileOptions options = {});

    /// A source that also serves others may change its metrics, and sample at other steps.
    enum class MeasuredBy { OwnMeter, Source };

    // These open the file, and throw InputError if it cannot be written.
    void addTrajectory(const std::filesystem::path& path);
    void addMetrics(const std::filesystem::path& path, std::vector<std::string> metrics,
                    MeasuredBy measurer = MeasuredBy::OwnMeter);

    /// Makes the files in instalments appear as NAME.part, each with its saved run. Call it before
    /// the first sample, after the outputs' `makeWay`. Throws RunError.
    void showParts(const Scenario& run, const State& first);

    /// A step that has just been recorded is passed over. Throws RunError for an earlier one, and
    /// if a file cannot be written.
    void record(FrameSource& source) override;

    /// Leaves files in instalments readable, with every sample so far, whatever happens next.
    /// Throws RunError.
    void secure();

    /// Does the waiting for the disk that `secure` would. Another thread may call it at any time.
    void synchronise() const;

    /// Completes the files, which `commit` then makes appear. `run` has all its events, and `last`
    /// is a state of it, at the last sample or later. Throws RunError.
    void close(const Scenario& run, const State& last,
               Completion completion = Completion::Finished);

    /// Commits the outputs, and removes the saved runs of their parts.
    Outputs::Notices commit();

private:
    void addSavedRun(const OutputFile& file);
    void checkRoom(const State& state);
    void start(const Scenario& run, const State& first);

    Outputs& outputs_;
    const Schemas& schemas_;
    DataFileOptions options_;
    std::vector<OutputFile*> files_;
    std::vector<std::function<void(const Scenario& run, const State& first)>> toStart_;
    std::vector<std::unique_ptr<Recorder>> tables_;
    std::vector<std::unique_ptr<TrajectoryWriter>> trajectories_;
    std::vector<OutputFile*> savedRuns_;
    std::vector<std::filesystem::path> runsOfParts_;
    std::optional<std::int64_t> lastStep_;

    const OutputFile* sparing_ = nullptr; ///< The trajectory that must leave room, if any.
    std::filesystem::path sparedFolder_;
    DiskRoom room_;
};

} // namespace volery
