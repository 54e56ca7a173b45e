#include "volery/sweep/worker_pool.h"

#include "volery/base/error.h"

namespace volery {

WorkerPool::WorkerPool(RunExecutor executor, RunQueue& queue, int threads, std::int64_t runs,
                       const std::stop_token& stop)
    : executor_(std::move(executor))
    , queue_(queue)
    , relay_(stop, [this] { stop_.request_stop(); })
{
    const int all = Workers(threads).threads();
    int count = int(std::clamp<std::int64_t>(runs, 1, all));
    executor_.threadsPerRun = all / count;
    threads_.reserve(count);
    try {
        for (int index = 0; index < count; ++index)
            threads_.emplace_back([this, index] { work(index); });
    } catch (const std::exception&) {
        // The system refused a thread. The others' stacks may have used the memory up, and the runs
        // need some too, so at most half are kept.
        count = std::min(int(threads_.size()) / 2, Workers(0).threads());
        executor_.threadsPerRun = 1;
        isShortOfThreads_ = true;
    }
    {
        const std::lock_guard lock(mutex_);
        kept_ = count;
        working_ = std::max(count, 1);
    }
    changed_.notify_all();
    threads_.resize(count);
}

WorkerPool::~WorkerPool()
{
    stop_.request_stop();
}

bool WorkerPool::isDoneWithin(std::chrono::microseconds wait,
                              const std::function<void(std::int64_t)>& onStep)
{
    if (threads_.empty()) {
        if (working_ > 0 && !queue_.mayWait() && !makeRun(onStep))
            working_ = 0;
        return working_ == 0;
    }
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, wait, [this] { return working_ == 0; });
}

void WorkerPool::work(int index)
{
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return kept_.has_value(); });
    if (index >= kept_)
        return;
    lock.unlock();
    while (makeRun()) {
    }
    lock.lock();
    --working_;
    changed_.notify_all();
}

/// False if there will be no more.
bool WorkerPool::makeRun(const std::function<void(std::int64_t)>& onStep)
{
    try {
        const std::optional<std::int64_t> run
            = stop_.stop_requested() ? std::nullopt : queue_.take();
        if (std::optional<RunReport> runReport
            = run ? executor_.perform(*run, stop_.get_token(), onStep) : std::nullopt)
            queue_.submit(std::move(*runReport));
        return run.has_value();
    } catch (const std::exception& error) {
        queue_.abandon(reasonOf(error));
        return false;
    }
}

} // namespace volery
