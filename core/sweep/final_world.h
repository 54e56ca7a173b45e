#pragma once

#include "volery/sweep/experiment.h"
#include "volery/sweep/run_result.h"

namespace volery {

/// Finds the world that each run of one combination ended in, by playing its events. Stored
/// journals do not record it.
class FinalWorld {
public:
    /// `experiment` must outlive it.
    explicit FinalWorld(const Experiment& experiment)
        : experiment_(&experiment)
    {
    }

    /// The run must not have failed.
    const World& of(const RunResult& result);

private:
    const Experiment* experiment_;
    World world_;
    std::optional<std::int64_t> step_; ///< That `world_` was found for.
    bool isConstant_ = false;
};

} // namespace volery
