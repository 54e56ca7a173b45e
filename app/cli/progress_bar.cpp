#include "progress_bar.h"

#include "volery/base/signals.h"
#include "volery/base/terminal.h"

#include <fmt/core.h>

#include <algorithm>

namespace volery {
namespace {

std::string durationText(double seconds)
{
    if (seconds < 100)
        return fmt::format("{:.0f} s", seconds);
    return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                          : fmt::format("{:.1f} h", seconds / 3600);
}

/// "[######......]  50%"
std::string barText(double share)
{
    constexpr int width = 24;
    share = share > 0 ? std::min(share, 1.0) : 0;
    const std::string done(static_cast<std::size_t>(share * width), '#');
    return fmt::format("[{:.<{}}] {:3}%", done, width, static_cast<int>(share * 100));
}

} // namespace

ProgressBar::ProgressBar(bool wanted, std::int64_t firstStep, const char* unit)
    : enabled_(wanted && hasStatusLine())
    , firstStep_(firstStep)
    , unit_(unit)
{
}

ProgressBar::~ProgressBar()
{
    wipeStatusLine();
}

void ProgressBar::update(std::int64_t step, std::int64_t lastStep)
{
    if (!enabled_ || Clock::now() < nextDrawing_)
        return;
    const Clock::time_point now = Clock::now();
    nextDrawing_ = now + std::chrono::milliseconds(100);

    const double share = step < lastStep ? double(step) / double(lastStep) : 1;
    std::string line = fmt::format("{}  {} {} of {}", barText(share), unit_, step, lastStep);
    if (step > firstStep_ && step < lastStep) {
        const double elapsed = std::chrono::duration<double>(now - start_).count();
        line += fmt::format("  {} left", durationText(elapsed * double(lastStep - step)
                                                      / double(step - firstStep_)));
    }
    showStatusLine(line);
}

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
