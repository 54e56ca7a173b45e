#include "progress_display.h"

#include "progress_bar.h"
#include "volery/base/signals.h"
#include "volery/base/terminal.h"

#include <fmt/core.h>

namespace volery {

ProgressDisplay::ProgressDisplay(std::stop_token stop, bool wanted)
    : isShown_(wanted && hasStatusLine())
    , observer_(std::move(stop), std::bind_front(&ProgressDisplay::show, this))
{
}

ProgressDisplay::~ProgressDisplay()
{
    wipeStatusLine();
}

void ProgressDisplay::show(std::string_view task, double share)
{
    Interruption::poll();
    if (!isShown_)
        return;
    // A new task shows at once, since it may not report again for long. After that it waits longer
    // than a run's own bar does, so that the two do not flicker in turn.
    constexpr std::chrono::milliseconds pause(250);
    if (tasksShown_.emplace(task).second || ageOfStatusLine() >= pause)
        showStatusLine(fmt::format("{}  {}", barText(share), task));
}

} // namespace volery
