#pragma once

#include "volery/io/trajectories/trajectory.h"

namespace volery {

/// H5MD 1.1, with the run in `/parameters`. An agent keeps one place along the particle axis for as
/// long as it lives, and a place that is empty has the id -1.
std::unique_ptr<TrajectoryWriter> makeH5mdWriter(OutputFile& file, const Scenario& run,
                                                 const State& first, const Schemas& schemas);

} // namespace volery
