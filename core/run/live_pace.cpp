#include "volery/run/live_pace.h"

#include <algorithm>

namespace volery {

namespace {

constexpr double samplingShare = 0.2;
constexpr double longestPeriod = 86'400;

/// A run that is later than this was paused or overloaded, and does not hurry to catch up.
constexpr Pace::Seconds longestCatchUp{0.1};

} // namespace

void Pace::setSpeed(double stepsPerSecond)
{
    period_ = Seconds(stepsPerSecond > 0 ? std::min(1 / stepsPerSecond, longestPeriod) : 0);
}

void Pace::stepBegan(Time now)
{
    // Counting from when the step was due keeps the speed exact, though each wake-up is late.
    const Time due = nextStep();
    lastStep_ = now < due || now - due > longestCatchUp ? now : due;
}

bool Pace::affordsSample(Time now) const
{
    return now + sampleCost_ < nextStep()
        || now >= lastSampleEnd_ + sampleCost_ * (1 / samplingShare - 1);
}

void Pace::sampled(Time from, Time to)
{
    sampleCost_ = to - from;
    lastSampleEnd_ = to;
}

} // namespace volery
