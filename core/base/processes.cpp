#include "volery/base/processes.h"

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace volery {

std::optional<ProcessInfo> ProcessInfo::of(int id)
{
    // "ID (NAME) STATE PARENT ...", where the name may hold blanks and brackets.
    std::ifstream file(fmt::format("/proc/{}/stat", id));
    std::string line;
    std::getline(file, line);
    const std::size_t open = line.find('(');
    const std::size_t close = line.rfind(')');
    if (close == std::string::npos || close < open)
        return std::nullopt;
    ProcessInfo info{.id = id, .name = line.substr(open + 1, close - open - 1)};
    char state = 0;
    std::istringstream(line.substr(close + 1)) >> state >> info.parent;
    return info;
}

bool ProcessInfo::readsFromTerminal() const
{
    std::error_code ignored;
    return std::filesystem::read_symlink(fmt::format("/proc/{}/fd/0", id), ignored)
        .string()
        .starts_with("/dev/pts/");
}

int ownProcessId()
{
    return getpid();
}

int parentProcessId()
{
    return getppid();
}

unsigned userId()
{
    return getuid();
}

std::vector<int> coresOf(int process)
{
    cpu_set_t set{};
    std::vector<int> cores;
    const bool isKnown = sched_getaffinity(process, sizeof set, &set) == 0;
    for (int core = 0; isKnown && core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &set))
            cores.push_back(core);
    }
    return cores;
}

bool bindToCores(const std::vector<int>& cores)
{
    cpu_set_t set{};
    for (const int core : cores)
        CPU_SET(core, &set);
    return sched_setaffinity(0, sizeof set, &set) == 0;
}

} // namespace volery
