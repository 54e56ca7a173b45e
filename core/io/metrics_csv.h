#pragma once

#include "volery/run/run_to_end.h"
#include "volery/scenario/output_file.h"
#include "volery/scenario/place.h"

namespace volery {

/// A row per sample: the step, the time, the runner's metrics, then each value that is ever
/// ramped. Whatever is undefined at a step is an empty cell.
class MetricsCsv : public Recorder {
public:
    /// Writes the header. `runner` must be at its first step.
    MetricsCsv(OutputFile& file, const Runner& runner, const Schemas& schemas);

    void record(Runner& runner) override;

private:
    Reading rampedValue(const Target& target, const Scenario& scenario) const;

    OutputFile& file_;
    const Schemas& schemas_;
    std::vector<Target> ramped_;
};

} // namespace volery
