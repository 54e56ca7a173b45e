#include "volery/io/trajectories/trajectory_csv.h"

#include "volery/base/output_file.h"
#include "volery/io/csv.h"
#include "volery/io/trajectories/agent_rows.h"
#include "volery/run/frame_source.h"
#include "volery/scenario/dry_run.h"

namespace volery {

TrajectoryCsv::TrajectoryCsv(OutputFile& file, const Scenario& run, const State& first,
                             const Schemas& schemas)
    : file_(file)
    , dimensions_(first.agents.dimensions)
{
    forEachStage(run, schemas, [&](const Scenario& stage) {
        dimensions_ = std::max(dimensions_, stage.world.dimensions());
    });
    file_.write(dimensions_ == 3 ? "step,time,id,group,x,y,z,vx,vy,vz\n"
                                 : "step,time,id,group,x,y,vx,vy\n");
}

void TrajectoryCsv::record(FrameSource& source)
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

} // namespace volery
