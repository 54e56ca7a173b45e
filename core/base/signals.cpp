#include "volery/base/signals.h"

#include "volery/base/terminal.h"

#include <semaphore.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <system_error>

namespace volery {
namespace {

// A handler may not call `request_stop`, so it leaves word for a thread instead.
std::atomic<bool> wasSignalled = false;
sem_t wakeUp;

/// When the first Ctrl+C or SIGTERM came, in milliseconds, or 0.
std::atomic<std::int64_t> firstDemand = 0;

std::stop_source& stopOnSignal()
{
    static std::stop_source source;
    return source;
}

bool isStopCommand(int signal)
{
    return signal == SIGINT || signal == SIGTERM;
}

/// Returns the signals that are now handled.
sigset_t handleStopSignals(void (*handler)(int))
{
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigset_t handled;
    sigemptyset(&handled);
    for (const int number : stopSignals) {
        struct sigaction before = {};
        sigaction(number, nullptr, &before);
        if (before.sa_handler == SIG_IGN && !isStopCommand(number))
            continue;
        sigaction(number, &action, nullptr);
        sigaddset(&handled, number);
    }
    return handled;
}

void noteSignal(int number)
{
    // Job controllers often send one request twice: to the process, and to its group. The other
    // signals come again and again by themselves, or as a warning that SIGTERM will follow.
    if (isStopCommand(number)) {
        using namespace std::chrono;
        constexpr milliseconds grace(1000);
        const auto now = duration_cast<milliseconds>(steady_clock::now().time_since_epoch());
        if (std::int64_t first = 0; !firstDemand.compare_exchange_strong(first, now.count())
                                    && now - milliseconds(first) >= grace)
            std::_Exit(interruptedExitStatus);
    }
    const int error = errno;
    wasSignalled = true;
    sem_post(&wakeUp);
    errno = error;
}

} // namespace

void installSignalHandlers()
{
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    handleStopSignals([](int /*signal*/) {
        wipeStatusLine();
        std::_Exit(interruptedExitStatus);
    });
}

Interruption::Interruption()
{
    sem_init(&wakeUp, 0, 0);
    const sigset_t handled = handleStopSignals(noteSignal);
    pthread_sigmask(SIG_UNBLOCK, &handled, nullptr);
    try {
        listener_ = std::jthread([](const std::stop_token& closing) {
            while (!closing.stop_requested()) {
                sem_wait(&wakeUp);
                poll();
            }
        });
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): `poll` stands in
    }
}

Interruption::~Interruption()
{
    listener_.request_stop();
    sem_post(&wakeUp);
}

std::stop_token Interruption::token() const
{
    return stopOnSignal().get_token();
}

void Interruption::poll()
{
    if (wasSignalled)
        stopOnSignal().request_stop();
}

} // namespace volery
