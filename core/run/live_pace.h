#pragma once

#include <chrono>

namespace volery {

/// Decides when a live run steps and when it can afford a sample. It reads no clock itself.
class Pace {
public:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;
    using Time = std::chrono::time_point<Clock, Seconds>;

    /// 0 for as fast as possible.
    void setSpeed(double stepsPerSecond);

    Time nextStep() const { return lastStep_ + period_; }
    void stepBegan(Time now);

    /// True if a sample fits in before the next step, or stays within its share of the time.
    bool affordsSample(Time now) const;
    void sampled(Time from, Time to);

private:
    Seconds period_{};
    Time lastStep_{};
    Seconds sampleCost_{};
    Time lastSampleEnd_{};
};

} // namespace volery
