#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace volery {

/// "[######......]  50%"
std::string barText(double share);

/// One line on standard error, if that is a terminal. It is wiped when the bar goes.
class ProgressBar {
public:
    explicit ProgressBar(bool wanted, std::int64_t firstStep = 0, const char* unit = "step");
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// Cheap enough for every step, since it draws only a few times a second.
    void update(std::int64_t step, std::int64_t lastStep);

    /// Makes room for a message. The bar comes back by itself.
    void wipe();

private:
    using Clock = std::chrono::steady_clock;

    bool enabled_;
    std::int64_t firstStep_;
    const char* unit_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point nextDrawing_ = start_;
};

} // namespace volery
