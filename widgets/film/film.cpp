#include "widgets/film/film.h"

#include "volery/base/error.h"
#include "volery/run/runner.h"
#include "widgets/film/frame_painter.h"
#include "widgets/film/frame_sink.h"

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

namespace volery {

namespace {

/// Enough to keep both threads busy. Each holds a copy of the whole state.
constexpr std::size_t mostWaiting = 2;

} // namespace

/// The film's thread, and all that it shares with others.
class Film::WorkerPool {
public:
    WorkerPool(const std::filesystem::path& file, FilmPlan plan, const Catalogue& catalogue)
        : follower_(plan)
        , sink_(FrameSink::open(file, plan.run, catalogue, cancellation_.get_token()))
        , warnings_(sink_->takeNotices())
        , plan_(std::move(plan))
    {
        if (!plan_.spare)
            plan_.spare = spareSurface();
        std::promise<void> ready;
        std::future<void> readiness = ready.get_future();
        thread_ = std::jthread([this, &catalogue, ready = std::move(ready)]() mutable {
            std::optional<FramePainter> painter;
            try {
                passOn(painter.emplace(plan_, catalogue).takeWarnings());
            } catch (...) {
                ready.set_exception(std::current_exception());
                return;
            }
            ready.set_value();
            work(*painter);
        });
        readiness.get();
    }

    ~WorkerPool()
    {
        tell([&] { isClosing_ = true; });
    }

    void observe(const State& state)
    {
        if (const auto view = tell([&] { return std::exchange(newView_, {}); }))
            follower_.setView(*view);
        follower_.observe(state);
    }

    void record(Runner& runner)
    {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return shots_.size() < mostWaiting || isClosing_; });
        if (failure_)
            throw RunError(*failure_);
        if (isClosing_)
            return;
        lock.unlock();
        Shot shot = follower_.shotOf(runner.simulation().snapshot());
        tell([&] { shots_.push_back(std::move(shot)); });
    }

    void finish(Completion completion)
    {
        tell([&] {
            isCutShort_ = completion != Completion::Finished;
            isClosing_ = true;
        });
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return isOver_; });
        if (failure_)
            throw RunError(*failure_);
    }

    void cancel()
    {
        cancellation_.request_stop();
        tell([&] { isClosing_ = true; });
    }

    void setView(const ViewSettings& view)
    {
        tell([&] { newView_ = view; });
    }

    void setRun(Scenario run)
    {
        tell([&] { plan_.run = std::move(run); });
    }

    std::int64_t framesWritten() const { return framesWritten_; }

    std::vector<std::string> takeWarnings()
    {
        return tell([&] { return std::exchange(warnings_, {}); });
    }

private:
    template <typename Change>
    std::invoke_result_t<Change> tell(const Change& change)
    {
        const std::scoped_lock lock(mutex_);
        changed_.notify_all();
        return change();
    }

    void passOn(const std::vector<std::string>& warnings)
    {
        tell([&] { warnings_.insert(warnings_.end(), warnings.begin(), warnings.end()); });
    }

    /// Nothing once the film is cancelled, or closing and done.
    std::optional<Shot> awaitShot()
    {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return !shots_.empty() || isClosing_; });
        if (shots_.empty() || cancellation_.stop_requested())
            return std::nullopt;
        Shot shot = std::move(shots_.front());
        shots_.pop_front();
        changed_.notify_all();
        return shot;
    }

    void work(FramePainter& painter)
    {
        Snapshot last;
        std::optional<std::string> failure;
        const auto attempt = [&](const auto& action) {
            try {
                action();
            } catch (const std::exception& error) {
                failure = failure.value_or(reasonOf(error));
            }
        };
        attempt([&] {
            while (const std::optional<Shot> shot = awaitShot()) {
                painter.plot(*shot->state);
                sink_->add(painter.paint(*shot), *shot->state);
                passOn(painter.takeWarnings());
                last = shot->state;
                ++framesWritten_;
            }
        });
        // Even if a frame could not be drawn, those before it make a film.
        if (last && !cancellation_.stop_requested()) {
            const Completion completion = failure || tell([&] { return isCutShort_; })
                                            ? Completion::Unfinished
                                            : Completion::Finished;
            attempt([&] { sink_->finish(tell([&] { return plan_.run; }), *last, completion); });
            passOn(sink_->takeNotices());
        }
        if (cancellation_.stop_requested()) {
            sink_->discard();
            failure.reset();
        }
        tell([&] {
            failure_ = failure;
            shots_.clear();
            isClosing_ = isOver_ = true;
        });
    }

    Follower follower_; ///< The simulation's thread alone uses it.
    std::stop_source cancellation_;
    std::unique_ptr<FrameSink> sink_; ///< The film's thread alone uses it.
    std::atomic<std::int64_t> framesWritten_ = 0;

    std::mutex mutex_; ///< Guards the rest.
    std::condition_variable changed_;
    std::deque<Shot> shots_;
    std::optional<ViewSettings> newView_;
    std::vector<std::string> warnings_;
    FilmPlan plan_;
    std::optional<std::string> failure_;
    bool isClosing_ = false;  ///< No more frames are taken.
    bool isCutShort_ = false; ///< Its run did not reach the end.
    bool isOver_ = false;

    std::jthread thread_; ///< Last, so that it ends before the rest goes.
};

Film::Film(const std::filesystem::path& file, FilmPlan plan, const Catalogue& catalogue)
    : pool_(std::make_unique<WorkerPool>(file, std::move(plan), catalogue))
{
}

Film::~Film() = default;

void Film::observe(const State& state)
{
    pool_->observe(state);
}

void Film::record(Runner& runner)
{
    pool_->record(runner);
}

void Film::finish(Completion completion)
{
    pool_->finish(completion);
}

void Film::setView(const ViewSettings& view)
{
    pool_->setView(view);
}

void Film::setRun(Scenario run)
{
    pool_->setRun(std::move(run));
}

void Film::cancel()
{
    pool_->cancel();
}

std::int64_t Film::framesWritten() const
{
    return pool_->framesWritten();
}

std::vector<std::string> Film::takeWarnings()
{
    return pool_->takeWarnings();
}

} // namespace volery
