#pragma once

#include <csignal>
#include <stop_token>
#include <thread>

namespace volery {

/// Turns Ctrl+C and SIGTERM into a stop request. Another of them a second or more later ends the
/// program at once. Make it before any other thread, since threads inherit what it blocks.
class Interruption {
public:
    Interruption();
    ~Interruption();

    std::stop_token token() const { return source_.get_token(); }

private:
    void listen(const std::stop_token& closing);

    sigset_t signals_{};
    std::stop_source source_;
    std::jthread listener_;
};

} // namespace volery
