#include "volery/io/trajectories/trajectory.h"

#include "volery/base/error.h"
#include "volery/base/spelling.h"

#include <fmt/core.h>

namespace volery {

const TrajectoryFormat& trajectoryFormatOf(const std::filesystem::path& file)
{
    static const std::vector<TrajectoryFormat> formats{
        {.endings = {".csv", ""}, .makeWriter = makeCsvWriter},
        {.endings = {".h5", ".h5md"}, .makeWriter = makeH5mdWriter, .isHdf5 = true},
        {.endings = {".xyz", ".extxyz"}, .makeWriter = makeXyzWriter},
    };
    for (const TrajectoryFormat& format : formats) {
        if (std::ranges::count(format.endings, folded(file.extension().string())) > 0)
            return format;
    }
    throw InputError(fmt::format("cannot write {} files. Use .csv, .h5 or .h5md (H5MD), or .xyz or "
                                 ".extxyz (extended XYZ).",
                                 file.extension().string()));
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
