#pragma once

#include "volery/base/progress.h"

#include <chrono>
#include <cstdint>
#include <set>
#include <string>

namespace volery {

/// One line on standard error, if that is a terminal. It is wiped when the bar goes, and
/// by whatever is printed; then it comes back by itself.
class ProgressBar {
public:
    explicit ProgressBar(bool wanted, std::int64_t firstStep = 0, const char* unit = "step");
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// Cheap enough for every step, since it draws only a few times a second.
    void update(std::int64_t step, std::int64_t lastStep);

private:
    using Clock = std::chrono::steady_clock;

    bool enabled_;
    std::int64_t firstStep_;
    const char* unit_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point nextDrawing_ = start_;
};

/// While it lives, slow work on this thread shows a bar on standard error, if that is a terminal,
/// and ends in WorkInterrupted once `stop` is requested.
class ProgressDisplay {
public:
    ProgressDisplay(std::stop_token stop, bool wanted);
    ~ProgressDisplay();

private:
    void show(std::string_view task, double share);

    bool isShown_;
    std::set<std::string, std::less<>> tasksShown_;
    ProgressObserver observer_;
};

} // namespace volery
