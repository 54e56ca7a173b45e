#include "interruption.h"

#include "command.h"

#include <chrono>
#include <cstdlib>

namespace volery {

Interruption::Interruption()
{
    // A handler may not call `request_stop`, so a thread waits for the signals instead.
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGINT);
    sigaddset(&signals_, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
    listener_ = std::jthread([this](const std::stop_token& closing) { listen(closing); });
}

Interruption::~Interruption()
{
    listener_.request_stop();
    pthread_kill(listener_.native_handle(), SIGINT);
}

void Interruption::listen(const std::stop_token& closing)
{
    // Job controllers often send one request twice: to the process, and to its group.
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::seconds grace(1);
    Clock::time_point firstAsked;
    for (int number = 0; sigwait(&signals_, &number) == 0 && !closing.stop_requested();) {
        if (source_.request_stop())
            firstAsked = Clock::now();
        else if (Clock::now() - firstAsked >= grace)
            std::_Exit(static_cast<int>(ExitStatus::Interrupted));
    }
}

} // namespace volery
