#pragma once

#include <stop_token>
#include <thread>

namespace volery {

/// Turns Ctrl+C, SIGTERM, SIGHUP, SIGXCPU and SIGUSR1 into a stop request. The last three stay
/// ignored if they were, as under `nohup`. A second Ctrl+C or SIGTERM, a second or more after the
/// first, ends the program at once. A program makes only one.
class Interruption {
public:
    Interruption();
    ~Interruption();

    std::stop_token token() const;

    /// Call it often: where no thread can be made, nothing else passes a signal on.
    static void poll();

private:
    std::jthread listener_;
};

} // namespace volery
