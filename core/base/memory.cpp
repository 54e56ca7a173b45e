#include "volery/base/memory.h"

#include "volery/base/control_group.h"
#include "volery/base/error.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <limits>

namespace volery {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// `label` names the line of /proc/self/status that counts against the limit.
double leftUnder(decltype(RLIMIT_AS) resource, const std::string& label)
{
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return unlimited;
    return static_cast<double>(limit.rlim_cur)
         - 1024 * numberInKernelFile("/proc/self/status", label, 0);
}

/// The least of what the machine, the control group and the process's own limits leave.
double availableBytes()
{
    return std::min({1024 * numberInKernelFile("/proc/meminfo", "MemAvailable:", unlimited),
                     ControlGroup::ofThisProcess().bytesLeft(), addressSpaceLeft()});
}

} // namespace

double addressSpaceLeft()
{
    return std::min(leftUnder(RLIMIT_AS, "VmSize:"), leftUnder(RLIMIT_DATA, "VmData:"));
}

void requireMemory(double bytes, const std::string& what, const std::string& path)
{
    constexpr double tooLittleToAsk = 16e6; // a sweep starts thousands of small runs a second
    if (bytes < tooLittleToAsk)
        return;
    if (const double available = availableBytes(); bytes > available)
        throw InputError(
            fmt::format("{} need about {:.2f} GB of memory, and {:.2f} GB is available.", what,
                        bytes / 1e9, std::max(available, 0.0) / 1e9),
            path);
}

} // namespace volery
