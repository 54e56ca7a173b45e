#include "volery/base/output_file.h"
#include "volery/io/csv.h"
#include "volery/io/trajectories/agent_rows.h"
#include "volery/io/trajectories/trajectory.h"
#include "volery/run/frame_source.h"
#include "volery/scenario/dry_run.h"

namespace volery {
namespace {

/// A row per agent and sample, by step and then id: `step,time,id,group,x,y[,z],vx,vy[,vz]`.
class TrajectoryCsv : public TrajectoryWriter {
public:
    /// Writes the header, with z if the world is 3D in `first` or at any stage of `run`.
    TrajectoryCsv(OutputFile& file, const Scenario& run, const State& first, const Schemas& schemas)
        : file_(file)
        , dimensions_(first.agents.dimensions)
    {
        forEachStage(run, schemas, [&](const Scenario& stage) {
            dimensions_ = std::max(dimensions_, stage.world.dimensions());
        });
        file_.write(dimensions_ == 3 ? "step,time,id,group,x,y,z,vx,vy,vz\n"
                                     : "step,time,id,group,x,y,vx,vy\n");
    }

    /// Throws RunError if an edit has made the world 3D, and the header has no z.
    void record(FrameSource& source) override
    {
        const State& state = source.state();
        if (state.agents.dimensions > dimensions_)
            file_.fail("the world has become 3D, and the table has no columns for z");

        std::string stepAndTime;
        appendNumber(stepAndTime, state.step);
        appendNumber(stepAndTime += ',', state.time);
        stepAndTime += ',';

        std::vector<std::string> groupCells;
        groupCells.reserve(state.scenario->groups.size());
        for (const Group& group : state.scenario->groups)
            groupCells.push_back(csvCell(group.name));

        writeAgentLines(file_, source, [&](std::string& text, int row) {
            appendNumber(text += stepAndTime, std::int64_t{state.agents.id[row]});
            (text += ',') += groupCells[state.agents.group[row]];
            for (const Vec3& vector : {state.position(row), widened(state.agents.velocity[row])}) {
                for (int axis = 0; axis < dimensions_; ++axis)
                    appendNumber(text += ',', vector[axis]);
            }
            text += '\n';
        });
    }

private:
    OutputFile& file_;
    int dimensions_;
};

} // namespace

std::unique_ptr<TrajectoryWriter> makeCsvWriter(OutputFile& file, const Scenario& run,
                                                const State& first, const Schemas& schemas)
{
    return std::make_unique<TrajectoryCsv>(file, run, first, schemas);
}

} // namespace volery
