#pragma once

#include "volery/sweep/run_executor.h"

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
    virtual bool mayWait() { return false; } ///< Whether `take` would, if it were called now.
    virtual void submit(RunReport runReport) = 0;

    /// The sweep cannot go on, as when the disk is full.
    virtual void abandon(const std::string& reason) = 0;
};

/// Threads that each take a run, make it and submit its report, until there are none or `stop` is
/// asked for. Destroying it abandons the runs in progress.
class WorkerPool {
public:
    /// 0 threads means one per core. If there are fewer `runs` than that, they share the spare
    /// ones. If the system refuses a thread, it makes do with fewer, or with none.
    WorkerPool(RunExecutor executor, RunQueue& queue, int threads, std::int64_t runs,
               const std::stop_token& stop);
    ~WorkerPool();

    /// How many runs it makes at a time.
    int size() const { return std::max(int(threads_.size()), 1); }

    /// Whether it has fewer threads than it asked for.
    bool isShortOfThreads() const { return isShortOfThreads_; }

    /// Waits no longer than that. Without threads, it makes one run itself instead, and calls
    /// `onStep` at each step of it.
    bool isDoneWithin(std::chrono::microseconds wait,
                      const std::function<void(std::int64_t)>& onStep = {});

private:
    void work(int index);
    bool makeRun(const std::function<void(std::int64_t)>& onStep = {});

    RunExecutor executor_;
    RunQueue& queue_;
    std::stop_source stop_;
    std::stop_callback<std::function<void()>> relay_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<int> kept_; ///< Of the threads, which wait until this is known.
    int working_ = 0;
    bool isShortOfThreads_ = false;
    std::vector<std::jthread> threads_;
};

} // namespace volery
