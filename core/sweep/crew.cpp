#include "volery/sweep/crew.h"

#include "volery/scenario/error.h"

namespace volery {

Crew::Crew(Bench bench, RunQueue& queue, int threads, std::int64_t runs,
           const std::stop_token& stop)
    : bench_(std::move(bench))
    , queue_(queue)
    , relay_(stop, [this] { stop_.request_stop(); })
{
    const int all = Workers(threads).threads();
    const int count = working_ = int(std::clamp<std::int64_t>(runs, 1, all));
    bench_.threadsPerRun = all / count;
    threads_.reserve(count);
    for (int index = 0; index < count; ++index)
        threads_.emplace_back([this] { work(); });
}

Crew::~Crew()
{
    stop_.request_stop();
}

bool Crew::isDoneWithin(std::chrono::microseconds wait)
{
    std::unique_lock lock(mutex_);
    return done_.wait_for(lock, wait, [this] { return working_ == 0; });
}

void Crew::work()
{
    try {
        for (std::optional<std::int64_t> run; !stop_.stop_requested() && (run = queue_.take());) {
            if (std::optional<Trial> trial = bench_.perform(*run, stop_.get_token()))
                queue_.handIn(std::move(*trial));
        }
    } catch (const std::exception& error) {
        queue_.abandon(reasonOf(error));
    }
    const std::lock_guard lock(mutex_);
    --working_;
    done_.notify_all();
}

} // namespace volery
