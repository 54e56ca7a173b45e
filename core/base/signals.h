#pragma once

#include <array>
#include <csignal>
#include <stop_token>
#include <thread>

namespace volery {

/// The signals by which a user, a terminal or a batch system asks a run to stop. The last three
/// stay ignored if the program was started so, as SIGHUP is under `nohup`.
inline constexpr std::array stopSignals{SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGUSR1};

inline constexpr int interruptedExitStatus = 130;

/// For the start of a command-line program. Until it makes an `Interruption` it has written
/// nothing, so a stop signal ends it wherever it is, even within a library or while it waits for
/// input. A closed pipe or a limit on file size fails the write instead of ending the program.
void installSignalHandlers();

/// Turns the stop signals into a stop request. A second Ctrl+C or SIGTERM, a second or more after
/// the first, ends the program at once. A program makes only one.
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
