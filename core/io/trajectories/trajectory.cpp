#include "volery/io/trajectories/trajectory.h"

#include "volery/base/error.h"
#include "volery/base/output_file.h"
#include "volery/base/spelling.h"
#include "volery/io/trajectories/trajectory_csv.h"
#include "volery/io/trajectories/trajectory_h5md.h"
#include "volery/io/trajectories/trajectory_xyz.h"

#include <fmt/core.h>

namespace volery {

TrajectoryFormat trajectoryFormatOf(const std::filesystem::path& file)
{
    const std::string ending = folded(file.extension().string());
    if (ending.empty() || ending == ".csv")
        return TrajectoryFormat::Csv;
    if (ending == ".h5" || ending == ".h5md")
        return TrajectoryFormat::H5md;
    if (ending == ".xyz" || ending == ".extxyz")
        return TrajectoryFormat::Xyz;
    throw InputError(fmt::format("cannot write {} files. Use .csv, .h5 or .h5md (H5MD), or .xyz or "
                                 ".extxyz (extended XYZ).",
                                 file.extension().string()));
}

std::unique_ptr<TrajectoryWriter> makeTrajectoryWriter(OutputFile& file, const Scenario& run,
                                                       const State& first, const Schemas& schemas)
{
    switch (trajectoryFormatOf(file.path())) {
    case TrajectoryFormat::H5md:
        return makeH5mdWriter(file, run, first, schemas);
    case TrajectoryFormat::Xyz:
        return std::make_unique<TrajectoryXyz>(file, run);
    case TrajectoryFormat::Csv:
        break;
    }
    return std::make_unique<TrajectoryCsv>(file, run, first, schemas);
}

PeriodicBox::PeriodicBox(const World& world)
    : edges(world.edges == Edges::Wrap ? widened(world.span()) : world.size)
{
    if (world.dimensions() == 2)
        edges[2] = 1;
    for (int axis = 0; axis < world.dimensions(); ++axis)
        isPeriodic[axis] = world.edges == Edges::Wrap;
}

} // namespace volery
