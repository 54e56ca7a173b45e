#pragma once

#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/metrics/meter.h"
#include "volery/run/recorder.h"

#include <filesystem>

namespace volery {

/// Keeps one checkpoint file of a run up to date, with what a resumed run needs for its first flow.
class Checkpointer : public Recorder {
public:
    /// Saves at each multiple of `every` after the source's present step, and on `finish`.
    /// `lastSample` is the last before that step. The source and schemas must outlive it.
    Checkpointer(std::filesystem::path file, std::optional<std::int64_t> every,
                 const FrameSource& source, const Schemas& schemas,
                 std::optional<SampleTotals> lastSample = {},
                 std::optional<Sampling> sampling = {});

    void observe(const State& state) override;
    void record(FrameSource& source) override;

    /// After a failure within a step there is no state to save, and the last checkpoint stays.
    void finish(Completion completion) override;

private:
    void save(bool isFinished);

    std::filesystem::path file_;
    std::optional<std::int64_t> every_;
    const FrameSource& source_;
    const Schemas& schemas_;
    std::int64_t firstStep_;
    std::optional<Sampling> sampling_;
    HeldPictures pictures_;                     ///< As they were at the start.
    std::optional<SampleTotals> lastSample_;    ///< Before the present step.
    std::optional<SampleTotals> presentSample_; ///< If the present step has been sampled.
};

} // namespace volery
