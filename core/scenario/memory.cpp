#include "volery/scenario/memory.h"

#include "volery/scenario/error.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>

namespace volery {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The number after the word `label` in a kernel file, or its first if the label is empty.
double numberIn(const char* file, const std::string& label, double otherwise)
{
    std::ifstream stream(file);
    stream.imbue(std::locale::classic());
    for (std::string word; word != label && stream >> word;) {
    }
    double number = 0;
    return stream >> number ? number : otherwise;
}

/// The least of what the machine, the control group and the process's own limits leave.
double availableBytes()
{
    const auto used
        = [](const std::string& label) { return 1024 * numberIn("/proc/self/status", label, 0); };
    const auto allowed = [](auto resource) {
        rlimit limit{};
        return getrlimit(resource, &limit) == 0 ? static_cast<double>(limit.rlim_cur) : unlimited;
    };
    return std::min({1024 * numberIn("/proc/meminfo", "MemAvailable:", unlimited),
                     numberIn("/sys/fs/cgroup/memory.max", "", unlimited) - used("VmRSS:"),
                     allowed(RLIMIT_AS) - used("VmSize:"), allowed(RLIMIT_DATA) - used("VmData:")});
}

} // namespace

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
