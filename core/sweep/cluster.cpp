#include "volery/sweep/cluster.h"

#include "volery/base/error.h"
#include "volery/base/installation.h"
#include "volery/base/processes.h"
#include "volery/engine/workers.h"

#include <QtGlobal>

#include <fmt/core.h>

#include <thread>

namespace volery {
namespace {

/// Under `srun -n 4 --pty bash`, the first task is a shell, and the others have long ended. An srun
/// typed into that shell hands its variables on, but gives its tasks no terminal.
bool isInInteractiveStep()
{
    if (qEnvironmentVariableIsEmpty("SLURM_PTY_PORT"))
        return false;
    const auto task = ProcessInfo::of(qEnvironmentVariableIntValue("SLURM_TASK_PID"));
    const auto starter = task ? ProcessInfo::of(task->parent) : std::nullopt;
    return !starter || starter->name != "slurmstepd"
        || (task->id != ownProcessId() && task->readsFromTerminal());
}

InputError cannotJoin(int launched, int seen)
{
    return InputError(fmt::format("{} processes have been started, but MPI sees {}. Use the "
                                  "mpirun that Volery was built with, or srun --mpi=pmix.",
                                  launched, seen));
}

/// By what Open MPI, MPICH and Intel MPI, MVAPICH and srun say. A batch script has SLURM_NTASKS
/// too, but is one process.
int processesLaunched()
{
    if (const int count = qEnvironmentVariableIntValue("OMPI_COMM_WORLD_SIZE"); count > 0)
        return count;
    // srun sets PMI_SIZE as well, but the other name only comes from MPICH's own mpiexec.
    if (isInInteractiveStep() && qEnvironmentVariableIsEmpty("MPI_LOCALNRANKS")
        && qEnvironmentVariableIsEmpty("MV2_COMM_WORLD_SIZE"))
        return 1;
    for (const char* name : {"PMI_SIZE", "MV2_COMM_WORLD_SIZE"}) {
        if (const int count = qEnvironmentVariableIntValue(name); count > 0)
            return count;
    }
    const int tasks = std::max(qEnvironmentVariableIntValue("SLURM_STEP_NUM_TASKS"), 1);
    if (tasks == 1 || !qEnvironmentVariableIsEmpty("PMIX_RANK")
        || qEnvironmentVariableIntValue("SLURM_TASK_PID") == ownProcessId())
        return tasks;

    // It was started from a task's shell, with no way to reach the others. One can do the work.
    if (qEnvironmentVariableIntValue("SLURM_PROCID") != 0)
        throw cannotJoin(tasks, 1);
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
        throw cannotJoin(launched, cluster->size());
    return cluster;
}

int Cluster::defaultThreads() const
{
    const int share = int(std::thread::hardware_concurrency()) / ranksOnThisHost();
    return std::clamp(share, 1, Workers(0).threads());
}

} // namespace volery
