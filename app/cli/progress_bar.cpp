#include "progress_bar.h"

#include "console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

namespace volery {
namespace {

constexpr std::string_view wipeLine = "\r\033[K";

std::string durationText(double seconds)
{
    if (seconds < 100)
        return fmt::format("{:.0f} s", seconds);
    return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                          : fmt::format("{:.1f} h", seconds / 3600);
}

} // namespace

ProgressBar::ProgressBar(bool wanted, std::int64_t firstStep, const char* unit)
    : enabled_(wanted && isatty(STDERR_FILENO) != 0)
    , firstStep_(firstStep)
    , unit_(unit)
{
}

ProgressBar::~ProgressBar()
{
    wipe();
}

void ProgressBar::update(std::int64_t step, std::int64_t lastStep)
{
    if (!enabled_ || Clock::now() < nextDrawing_)
        return;
    const Clock::time_point now = Clock::now();
    nextDrawing_ = now + std::chrono::milliseconds(100);

    constexpr int width = 24;
    const double share = step < lastStep ? double(step) / double(lastStep) : 1;
    const std::string done(static_cast<std::size_t>(share * width), '#');
    std::string line = fmt::format("{}[{:.<{}}] {:3}%  {} {} of {}", wipeLine, done, width,
                                   static_cast<int>(share * 100), unit_, step, lastStep);
    if (step > firstStep_ && step < lastStep) {
        const double elapsed = std::chrono::duration<double>(now - start_).count();
        line += fmt::format("  {} left", durationText(elapsed * double(lastStep - step)
                                                      / double(step - firstStep_)));
    }
    printNote(line);
    showing_ = true;
}

void ProgressBar::wipe()
{
    if (std::exchange(showing_, false))
        printNote(wipeLine);
}

} // namespace volery
