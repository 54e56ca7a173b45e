#pragma once

#include "volery/run/frame_source.h"
#include "volery/run/recorder.h"
#include "volery/sweep/running_statistics.h"

namespace volery {

/// The mean of each metric over the samples from one step on. Earlier ones are not measured. An
/// exit's flow is not averaged over samples: it is the number of agents that left after that step,
/// divided by the time since.
class TimeAverage : public Recorder {
public:
    TimeAverage(const std::vector<std::string>& metrics, std::int64_t from);

    void observe(const State& state) override;
    void record(FrameSource& source) override;

    std::vector<Reading> means() const;

private:
    std::vector<std::string> metrics_;
    std::int64_t from_;
    std::vector<RunningStatistics> statistics_;

    Meter flows_;
    std::vector<std::optional<double>> exited_; ///< By flow. Nothing until its exit has been seen.
    std::optional<double> startTime_;
    double lastTime_ = 0;
};

} // namespace volery
