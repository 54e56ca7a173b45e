#pragma once

#include <array>
#include <csignal>

namespace volery {

/// The signals by which a user, a terminal or a batch system asks a run to stop.
inline constexpr std::array stopSignals{SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGUSR1};

/// Ctrl+C and SIGTERM are heeded even if the program was started with them ignored, and a second
/// one ends it at once. The others stay ignored, as SIGHUP is under `nohup`.
constexpr bool isStopCommand(int signal)
{
    return signal == SIGINT || signal == SIGTERM;
}

} // namespace volery
