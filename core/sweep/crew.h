#pragma once

#include "volery/sweep/trial.h"

#include <chrono>
#include <condition_variable>
#include <thread>

namespace volery {

/// Where runs come from and results go. Many threads call it at once.
class RunQueue {
public:
    virtual ~RunQueue() = default;

    /// May wait. Nothing if there will be no more.
    virtual std::optional<std::int64_t> take() = 0;
    virtual void handIn(Trial trial) = 0;

    /// The sweep cannot go on, as when the disk is full.
    virtual void abandon(const std::string& reason) = 0;
};

/// Threads that each take a run, make it and hand it in, until there are none or `stop` is asked
/// for. Its end gives up the runs in hand.
class Crew {
public:
    /// 0 threads means one per core. If there are fewer `runs` than that, they share the spare
    /// ones.
    Crew(Bench bench, RunQueue& queue, int threads, std::int64_t runs, const std::stop_token& stop);
    ~Crew();

    int size() const { return int(threads_.size()); }

    /// Waits no longer than that.
    bool isDoneWithin(std::chrono::microseconds wait);

private:
    void work();

    Bench bench_;
    RunQueue& queue_;
    std::stop_source stop_;
    std::stop_callback<std::function<void()>> relay_;
    std::mutex mutex_;
    std::condition_variable done_;
    int working_ = 0;
    std::vector<std::jthread> threads_;
};

} // namespace volery
