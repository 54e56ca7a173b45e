#pragma once

#include "volery/io/trajectories/trajectory.h"

namespace volery {

/// Extended XYZ: for each sample the population, a line about the frame, and a line per agent.
class TrajectoryXyz : public TrajectoryWriter {
public:
    TrajectoryXyz(OutputFile& file, const Scenario& run);

    void record(FrameSource& source) override;

private:
    OutputFile& file_;
    std::string origins_; ///< What every frame says of where it came from.
    bool isEmpty_ = true;
};

} // namespace volery
