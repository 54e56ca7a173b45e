#pragma once

#include "volery/base/output_file.h"
#include "volery/metrics/meter.h"
#include "volery/run/recorder.h"
#include "volery/scenario/place.h"

namespace volery {

/// A row per sample: the step, the time, the metrics, then each value that is ever ramped. Whatever
/// is undefined at a step is an empty cell.
class MetricsCsv : public Recorder {
public:
    /// Writes the header. `first` is the first state that it will be shown. Given a meter, it
    /// measures `metrics` with that; otherwise they must be the source's.
    MetricsCsv(OutputFile& file, const Scenario& run, const State& first, const Schemas& schemas,
               const std::vector<std::string>& metrics, std::optional<Meter> meter = {});

    void record(FrameSource& source) override;

private:
    Reading rampedValue(const Target& target, const Scenario& scenario) const;

    OutputFile& file_;
    const Schemas& schemas_;
    std::optional<Meter> meter_;
    std::vector<Target> ramped_;
};

} // namespace volery
