#include "volery/base/terminal.h"

#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <string>
#include <tuple>

namespace volery {
namespace {

constexpr std::string_view wipeLine = "\r\033[K";

std::atomic<bool> isStatusShowing = false;
std::atomic<std::chrono::steady_clock::rep> statusDrawnAt = 0; ///< In ticks of that clock.

void writeToTerminal(std::string_view text)
{
    std::ignore = write(STDERR_FILENO, text.data(), text.size());
}

} // namespace

bool hasStatusLine()
{
    return isatty(STDERR_FILENO) != 0;
}

bool isErrorOutputRead()
{
    struct stat status = {};
    return hasStatusLine() || (fstat(STDERR_FILENO, &status) == 0 && S_ISFIFO(status.st_mode));
}

void showStatusLine(std::string_view text)
{
    isStatusShowing = true;
    statusDrawnAt = std::chrono::steady_clock::now().time_since_epoch().count();
    writeToTerminal(std::string(wipeLine).append(text));
}

void wipeStatusLine()
{
    if (isStatusShowing.exchange(false))
        writeToTerminal(wipeLine);
}

std::chrono::steady_clock::duration ageOfStatusLine()
{
    return std::chrono::steady_clock::now().time_since_epoch()
         - std::chrono::steady_clock::duration(statusDrawnAt);
}

} // namespace volery
