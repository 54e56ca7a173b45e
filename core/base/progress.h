#pragma once

#include <exception>
#include <functional>
#include <stop_token>
#include <string_view>

namespace volery {

/// Thrown out of slow work that was asked to stop. Whatever it was building is dropped.
class WorkInterrupted : public std::exception {
public:
    const char* what() const noexcept override { return "Interrupted."; }
};

/// While it lives, it receives this thread's calls of `reportProgress`, and can stop the work that
/// makes them. So the functions in between need no parameter for progress. Observers nest: only the
/// innermost can stop the work, and the innermost that has a listener gets the reports.
class ProgressObserver {
public:
    /// `task` is a phrase such as "Finding ways", and `share` runs from 0 to 1.
    using Listener = std::function<void(std::string_view task, double share)>;

    explicit ProgressObserver(std::stop_token stop, Listener listener = {});
    ~ProgressObserver();

    /// For work that nobody may stop or hear of.
    static ProgressObserver muted()
    {
        return ProgressObserver({}, [](std::string_view /*task*/, double /*share*/) {});
    }

    ProgressObserver(const ProgressObserver&) = delete;
    ProgressObserver& operator=(const ProgressObserver&) = delete;

private:
    friend void reportProgress(std::string_view task, double share);

    std::stop_token stop_;
    Listener listener_;
    ProgressObserver* hidden_;
};

/// Work that can take seconds calls this many times a second. It throws WorkInterrupted if this
/// thread's observer has been asked to stop, and does nothing if there is no observer.
void reportProgress(std::string_view task, double share);

/// For each turn of a loop over many quick things. A short loop reports nothing.
inline void reportProgress(std::string_view task, std::size_t done, std::size_t count)
{
    constexpr std::size_t stride = 64;
    if (done % stride == 0 && count > stride)
        reportProgress(task, static_cast<double>(done) / static_cast<double>(count));
}

} // namespace volery
