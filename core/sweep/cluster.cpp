#include "volery/sweep/cluster.h"

#include "volery/behaviour/installation.h"
#include "volery/engine/workers.h"
#include "volery/scenario/error.h"

#include <QtGlobal>

#include <fmt/core.h>

#include <thread>

namespace volery {
namespace {

/// By what Open MPI, MPICH and Intel MPI, MVAPICH and srun say. A batch script has SLURM_NTASKS
/// too, but is one process.
int processesLaunched()
{
    for (const char* name :
         {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"}) {
        if (const int count = qEnvironmentVariableIntValue(name); count > 0)
            return count;
    }
    return 1;
}

} // namespace

std::unique_ptr<Cluster> Cluster::join()
{
    const int launched = processesLaunched();
    if (launched == 1)
        return nullptr;

    const Module mpi{.name = "mpi", .sharesSymbols = true}; // with Open MPI's own plugins
    auto* joinCluster = mpi.find<ClusterJoiner>("volery_join_cluster");
    if (joinCluster == nullptr)
        throw InputError(fmt::format("{} processes have been started, but this Volery was built "
                                     "without MPI. Start one, or give each its own folder and "
                                     "--no-mpi.",
                                     launched));
    std::unique_ptr<Cluster> cluster;
    joinCluster(cluster);
    if (cluster->size() != launched)
        throw InputError(fmt::format("{} processes have been started, but MPI sees {}. Use the "
                                     "mpirun that Volery was built with, or srun --mpi=pmix.",
                                     launched, cluster->size()));
    return cluster;
}

int Cluster::defaultThreads() const
{
    const int share = int(std::thread::hardware_concurrency()) / ranksOnThisHost();
    return std::clamp(share, 1, Workers(0).threads());
}

} // namespace volery
