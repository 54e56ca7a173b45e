#include "console.h"

#include "volery/base/error.h"
#include "volery/base/terminal.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace volery {

void printResult(std::string_view text)
{
    wipeStatusLine();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw RunError(fmt::format("cannot write to standard output: {}.", std::strerror(errno)));
}

void printNote(std::string_view text)
{
    wipeStatusLine();
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void printWarnings(const std::vector<std::string>& warnings)
{
    for (const std::string& warning : warnings)
        printNote(fmt::format("warning: {}\n", warning));
}

} // namespace volery
