#include "sweeps.h"
#include "volery/sweep/rank_messages.h"
#include "volery/sweep/ranks.h"
#include "volery/sweep/tables.h"

#include <deque>
#include <thread>

namespace volery {
namespace {

struct Post {
    std::mutex mutex;
    std::array<std::deque<Cluster::Message>, 2> boxes;
    std::vector<RankReport> reports;
};

/// One of two ranks that are threads of this process.
class ThreadRank : public Cluster {
public:
    ThreadRank(Post& post, int rank)
        : post_(post)
        , rank_(rank)
    {
    }

    int rank() const override { return rank_; }
    int size() const override { return 2; }
    int ranksOnThisHost() const override { return 2; }

    void send(int to, const std::string& text) override
    {
        const std::lock_guard lock(post_.mutex);
        post_.boxes.at(to).push_back({rank_, text});
        if (to == 0)
            post_.reports.push_back(unpacked<RankReport>(text));
    }

    std::optional<Message> receive() override
    {
        const std::lock_guard lock(post_.mutex);
        std::deque<Message>& box = post_.boxes.at(rank_);
        if (box.empty())
            return std::nullopt;
        Message message = std::move(box.front());
        box.pop_front();
        return message;
    }

private:
    Post& post_;
    int rank_;
};

TEST_F(SweepTest, AnotherRankMakesTheSameRunsAndHoardsNone)
{
    // The first run fails at once, since the block covers the start.
    const std::string toml
        = "replicates = 2\nvary.wall.block.radius = [60, 1, 2, 3, 4, 5, 6, 7, 8]";
    conduct(toml);
    SweepFolder results(folder.path() / "ranks", experimentOf(toml));
    SweepScheduler scheduler(results, false);
    Post post;
    ThreadRank first(post, 0);
    RankServer server(first, scheduler, results.path(), results.experiment().runs());
    std::jthread worker([&] {
        ThreadRank second(post, 1);
        workForRankZero(second, Catalogue::installed(), 1, {});
    });
    while (!server.isDone())
        server.serve();
    worker.join();
    writeTables(results);
    EXPECT_EQ(results.journal().counts().failed, 2);
    EXPECT_EQ(folder.read("ranks/runs.csv"), folder.read("out/runs.csv"));

    std::int64_t made = 0;
    for (const RankReport& report : post.reports) {
        made += std::ssize(report.runReports);
        EXPECT_LE(report.wanted, 1 + made / 2);
    }
}

} // namespace
} // namespace volery
