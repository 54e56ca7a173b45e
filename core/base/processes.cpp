#include "volery/base/processes.h"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace volery {

std::optional<ProcessInfo> ProcessInfo::of(pid_t id)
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

} // namespace volery
