#pragma once

#include "volery/run/run_to_end.h"
#include "volery/scenario/output_file.h"

namespace volery {

/// A row per agent and sample, by step and then id: `step,time,id,group,x,y[,z],vx,vy[,vz]`.
class TrajectoryCsv : public Recorder {
public:
    /// Writes the header, with z if the world is ever 3D. `runner` must be at its first step.
    TrajectoryCsv(OutputFile& file, const Runner& runner, const Schemas& schemas);

    void record(Runner& runner) override;

private:
    using IdAndRow = std::pair<AgentId, int>;

    std::string rowsOf(const State& state, std::span<const IdAndRow> agents,
                       const std::vector<std::string>& groupCells) const;

    OutputFile& file_;
    int dimensions_ = 2;
};

} // namespace volery
