#pragma once

#include "volery/plots/plotter.h"

namespace volery {

/// What a run's plots lose when its timeline is cut off, kept so that Undo can put it back.
class CutSamples {
public:
    /// Takes what lies beyond `step` out of `run`.
    CutSamples(PlottedRun& run, std::int64_t step);

    /// `run` must have been cut off at the same step. A column that it has gained in the meantime
    /// is left unmeasured.
    void restoreTo(PlottedRun& run) const;

private:
    MetricSeries later_;
    bool isWholeSeries_ = false;
    decltype(PlottedRun::rampStarts) rampStarts_;
};

} // namespace volery
