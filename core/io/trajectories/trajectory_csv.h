#pragma once

#include "volery/io/trajectories/trajectory.h"

namespace volery {

/// A row per agent and sample, by step and then id: `step,time,id,group,x,y[,z],vx,vy[,vz]`.
class TrajectoryCsv : public TrajectoryWriter {
public:
    /// Writes the header, with z if the world is 3D in `first` or at any stage of `run`.
    TrajectoryCsv(OutputFile& file, const Scenario& run, const State& first,
                  const Schemas& schemas);

    /// Throws RunError if an edit has made the world 3D, and the header has no z.
    void record(FrameSource& source) override;

private:
    OutputFile& file_;
    int dimensions_;
};

} // namespace volery
