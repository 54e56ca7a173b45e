#include "volery/sweep/ranks.h"

#include "volery/base/error.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/sweep/rank_messages.h"

#include <QScopeGuard>

#include <fmt/core.h>

#include <deque>
#include <utility>

namespace volery {
namespace {

using namespace std::chrono_literals;

/// Sleeps a little longer each time, up to a limit.
void rest(std::chrono::microseconds& pause)
{
    pause = std::min<std::chrono::microseconds>(2 * pause + 20us, 1ms);
    std::this_thread::sleep_for(pause);
}

template <typename Message>
Message awaited(Cluster& cluster)
{
    for (std::chrono::microseconds pause{};; rest(pause)) {
        if (const auto message = cluster.receive())
            return unpacked<Message>(message->text);
    }
}

void briefAll(Cluster& cluster, const RankStart& rankStart)
{
    for (int rank = 1; rank < cluster.size(); ++rank)
        cluster.send(rank, packed(rankStart));
}

/// The runs that rank 0 has given this rank, and the results that are yet to go back.
class RankQueue : public RunQueue {
public:
    std::optional<std::int64_t> take() override
    {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return !runs_.empty() || isClosed_; });
        if (runs_.empty())
            return std::nullopt;
        const std::int64_t run = runs_.front();
        runs_.pop_front();
        return run;
    }

    bool mayWait() override
    {
        const std::lock_guard lock(mutex_);
        return runs_.empty() && !isClosed_;
    }

    void submit(RunReport runReport) override
    {
        const std::lock_guard lock(mutex_);
        --inHand_;
        ++made_;
        longestRun_ = std::max(longestRun_, runReport.stepSeconds);
        report_.runReports.push_back(std::move(runReport));
        changed_.notify_all();
    }

    void abandon(const std::string& reason) override
    {
        const std::lock_guard lock(mutex_);
        report_.failure = reason;
        changed_.notify_all();
    }

    /// Waits until there is something to report, but not so long that a request to stop is missed.
    RankReport nextReport(int threads)
    {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, 250ms, [&] {
            return !report_.runReports.empty() || !report_.failure.empty()
                || (isClosed_ ? inHand_ == 0 || isStopped_ : inHand_ < threads);
        });
        // Short runs are fetched ahead, or the threads would wait longer than they work. The number
        // fetched grows no faster than the number finished, since one run that fails at once says
        // nothing of the rest.
        constexpr double secondsAhead = 0.01;
        const auto ahead = std::min(std::int64_t(secondsAhead / std::max(longestRun_, 1e-4)),
                                    made_ / (8 * std::int64_t(threads)));
        report_.wanted = isClosed_ ? 0 : threads * (1 + ahead) - inHand_;
        return std::exchange(report_, {});
    }

    void accept(const RankReply& reply)
    {
        const std::lock_guard lock(mutex_);
        runs_.insert(runs_.end(), reply.runs.begin(), reply.runs.end());
        inHand_ += std::ssize(reply.runs);
        isClosed_ = isClosed_ || reply.areLast || reply.stop;
        isStopped_ = isStopped_ || reply.stop;
        changed_.notify_all();
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::int64_t> runs_;
    std::int64_t inHand_ = 0; ///< Waiting or running.
    std::int64_t made_ = 0;
    double longestRun_ = 0;
    bool isClosed_ = false;
    bool isStopped_ = false;
    RankReport report_;
};

void work(Cluster& cluster, const RunExecutor& executor, int threads, std::int64_t share,
          const std::stop_token& interruption)
{
    RankQueue queue;
    std::stop_source stop;
    WorkerPool pool(executor, queue, threads, share, stop.get_token());
    // However this ends, no thread may be left waiting for a run.
    const QScopeGuard release([&] { queue.accept({.stop = true}); });

    while (true) {
        const bool isLast = pool.isDoneWithin(0us);
        RankReport report = queue.nextReport(pool.size());
        report.isLast = isLast;
        report.wasInterrupted = interruption.stop_requested();
        cluster.send(0, packed(report));
        if (isLast)
            return;
        const auto reply = awaited<RankReply>(cluster);
        if (reply.stop)
            stop.request_stop();
        queue.accept(reply);
    }
}

} // namespace

RankServer::RankServer(Cluster& cluster, SweepScheduler& scheduler,
                       const std::filesystem::path& folder, std::int64_t runs)
    : cluster_(cluster)
    , scheduler_(scheduler)
    , share_((runs + cluster.size() - 1) / cluster.size())
    , working_(cluster.size() - 1)
{
    briefAll(cluster, {std::filesystem::absolute(folder), share_});
}

void RankServer::serve()
{
    if (const auto message = cluster_.receive()) {
        answer(*message);
        pause_ = {};
    } else {
        rest(pause_);
    }
}

void RankServer::answer(const Cluster::Message& message)
{
    auto report = unpacked<RankReport>(message.text);
    RankReply reply;
    try {
        for (RunReport& runReport : report.runReports)
            scheduler_.submit(std::move(runReport));
        if (!report.failure.empty())
            scheduler_.abandon(fmt::format("rank {}: {}", message.sender, report.failure));
        if (report.wasInterrupted)
            scheduler_.stop();
        while (!report.isLast && !reply.areLast && std::ssize(reply.runs) < report.wanted) {
            if (const auto run = scheduler_.take())
                reply.runs.push_back(*run);
            else
                reply.areLast = true;
        }
    } catch (const std::exception& error) {
        scheduler_.abandon(reasonOf(error));
    }
    reply.stop = scheduler_.stopToken().stop_requested();
    if (report.isLast)
        --working_;
    else
        cluster_.send(message.sender, packed(reply));
}

void dismissRanks(Cluster& cluster)
{
    briefAll(cluster, {});
}

void workForRankZero(Cluster& cluster, const Catalogue& catalogue, int threads,
                     const std::stop_token& stop)
{
    const auto rankStart = awaited<RankStart>(cluster);
    if (rankStart.folder.empty())
        return;
    try {
        const SweepFolder folder(rankStart.folder, catalogue.schemas());
        folder.checkProgram();
        work(cluster, {folder.experiment(), catalogue, folder.seriesFolder()}, threads,
             rankStart.shareOfRuns, stop);
    } catch (const std::exception& error) {
        cluster.send(0, packed(RankReport{.isLast = true, .failure = reasonOf(error)}));
    }
}

} // namespace volery
