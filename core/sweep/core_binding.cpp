#include "volery/sweep/core_binding.h"

#include "volery/base/processes.h"

#include <QByteArray>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <thread>

namespace volery {
namespace {

/// Of mpirun or its daemon on this host, which may have started a script. Empty if there is none.
std::vector<int> coresOfLauncher()
{
    constexpr std::array names{"mpirun", "mpiexec", "orterun", "orted", "prte"};
    for (auto process = ProcessInfo::of(parentProcessId()); process;
         process = ProcessInfo::of(process->parent)) {
        if (std::ranges::any_of(names,
                                [&](const char* name) { return process->name.starts_with(name); }))
            return coresOf(process->id);
    }
    return {};
}

/// By --bind-to, --map-by with PE=, --cpus-per-proc, --cpu-set, --cpu-list or --rankfile.
bool wasBindingAskedFor()
{
    const auto setting = [](const std::string& name) {
        return (qgetenv(("OMPI_MCA_" + name).c_str()) + qgetenv(("PRTE_MCA_" + name).c_str()))
            .toLower();
    };
    for (const char* name :
         {"hwloc_base_binding_policy", "hwloc_base_bind_to_core", "hwloc_base_bind_to_socket",
          "hwloc_base_cpu_set", "hwloc_base_cpu_list", "rmaps_base_cpus_per_rank", "orte_rankfile",
          "rmaps_rank_file_path", "hwloc_default_binding_policy", "hwloc_default_cpu_list"}) {
        if (!setting(name).isEmpty())
            return true;
    }
    return setting("rmaps_base_mapping_policy").contains("pe=")
        || setting("rmaps_default_mapping_policy").contains("pe=");
}

/// On this host, by Slurm, Torque, PBS, Grid Engine or LSF. The last two count all hosts together.
std::optional<int> coresGranted(int ranksHere)
{
    for (const char* name : {"SLURM_CPUS_ON_NODE", "PBS_NUM_PPN", "NCPUS"}) {
        if (const int count = qEnvironmentVariableIntValue(name); count > 0)
            return count;
    }
    const int ranks = std::max(qEnvironmentVariableIntValue("OMPI_COMM_WORLD_SIZE"), ranksHere);
    for (const char* name : {"NSLOTS", "LSB_DJOB_NUMPROC"}) {
        if (const int count = qEnvironmentVariableIntValue(name); count > 0)
            return int(std::int64_t{count} * ranksHere / ranks);
    }
    return std::nullopt;
}

} // namespace

std::vector<int> shareOfCores(const std::vector<int>& cores, int rank, int ranks)
{
    if (rank < 0 || rank >= ranks || ranks > std::ssize(cores))
        return {};
    return {cores.begin() + std::ssize(cores) * rank / ranks,
            cores.begin() + std::ssize(cores) * (rank + 1) / ranks};
}

std::vector<std::string> useLaunchersCores()
{
    if (qEnvironmentVariableIsEmpty("OMPI_COMM_WORLD_SIZE"))
        return {};
    const int ranks = std::max(qEnvironmentVariableIntValue("OMPI_COMM_WORLD_LOCAL_SIZE"), 1);
    const int rank = qEnvironmentVariableIntValue("OMPI_COMM_WORLD_LOCAL_RANK");
    const std::vector<int> own = coresOf(ownProcessId());
    const std::vector<int> all = coresOfLauncher();
    const std::int64_t reachable
        = all.empty() ? std::thread::hardware_concurrency() : std::ssize(all);
    const auto granted = std::min<std::int64_t>(coresGranted(ranks).value_or(reachable), reachable);

    // A scheduler that does not confine its jobs has not said which of the cores are this one's.
    if (!wasBindingAskedFor() && granted == reachable) {
        const std::vector<int> share = shareOfCores(all, rank, ranks);
        const bool isBetter = share.size() > own.size() || !std::ranges::includes(all, own);
        if (!share.empty() && isBetter && bindToCores(share))
            return {};
    }
    if (own.size() != 1 || granted < 2 * std::int64_t{ranks}
        || qEnvironmentVariableIntValue("OMPI_COMM_WORLD_RANK") != 0)
        return {};
    return {
        fmt::format("mpirun has bound each rank to one core, so {} of {} cores are idle. To use "
                    "them, start it with --map-by slot:PE={}.",
                    granted - ranks, granted, granted / ranks)};
}

} // namespace volery
