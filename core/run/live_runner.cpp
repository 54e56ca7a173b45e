#include "volery/run/live_runner.h"

#include "volery/base/progress.h"
#include "volery/run/live_run.h"

#include <algorithm>
#include <concepts>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace volery {

namespace {

using Clock = Pace::Clock;

/// A seek that takes longer publishes a snapshot this often, to show how far it has come.
constexpr std::chrono::milliseconds seekUpdateInterval{120};

/// Work that ends sooner shows no progress, and is never interrupted.
constexpr std::chrono::milliseconds quickWork{500};

struct Request {
    enum class Kind { Step, Seek, Other };

    std::function<void(LiveRun& run, const std::stop_token& stop)> serve;
    Kind kind = Kind::Other;
    std::stop_token runReplaced; ///< By a load that is asked for later.
};

/// All that the two threads share.
struct Mailbox {
    std::deque<Request> requests;
    bool playing = false;
    bool closing = false;
    bool wantsSnapshot = true;
    bool isSeeking = false;
    double speed = 0;
    std::int64_t tailSteps = 0;
    std::stop_source stepInProgress; ///< Or a seek.
    std::stop_source runInProgress;  ///< Stops requests that only a new run may interrupt.
    std::stop_source slowWork;
    LiveRunner::Update update;

    void giveUpSlowWork() { std::exchange(slowWork, {}).request_stop(); }
    void giveUpStep() { std::exchange(stepInProgress, {}).request_stop(); }

    void giveUpRun()
    {
        giveUpStep();
        giveUpSlowWork();
        std::exchange(runInProgress, {}).request_stop();
    }

    bool has(Request::Kind kind) const
    {
        return std::ranges::count(requests, kind, &Request::kind) > 0;
    }
};

} // namespace

class LiveRunner::Loop {
public:
    Loop(const Catalogue& catalogue, int threads)
        : run_(catalogue, threads, [this] { publishWhileSeeking(); })
    {
    }

    ~Loop()
    {
        tell([](Mailbox& mailbox) {
            mailbox.closing = true;
            mailbox.giveUpRun();
        });
    }

    template <typename Change>
    void tell(const Change& change)
    {
        const std::scoped_lock lock(mutex_);
        change(mailbox_);
        mailbox_.update.atRest = false;
        wake_.notify_one();
    }

    /// Has the run's thread call `method`. One that takes a stop token gets it after `arguments`.
    template <typename Method, typename... Arguments>
    void ask(Method method, Arguments... arguments)
    {
        auto serve = [method, ... arguments = std::move(arguments)](
                         LiveRun& run, [[maybe_unused]] const std::stop_token& stop) {
            if constexpr (std::invocable<Method, LiveRun&, const Arguments&...>)
                (run.*method)(arguments...);
            else
                (run.*method)(arguments..., stop);
        };
        tell([&](Mailbox& mailbox) {
            mailbox.requests.push_back(
                {std::move(serve), Request::Kind::Other, mailbox.runInProgress.get_token()});
        });
    }

    Update takeUpdate()
    {
        const std::scoped_lock lock(mutex_);
        Update update = std::exchange(mailbox_.update, {.atRest = mailbox_.update.atRest,
                                                        .progress = mailbox_.update.progress});
        update.isSeeking = mailbox_.isSeeking || mailbox_.has(Request::Kind::Seek);
        if (!std::exchange(mailbox_.wantsSnapshot, true))
            wake_.notify_one();
        return update;
    }

private:
    /// What to do next, with the mailbox unlocked.
    struct Turn {
        std::optional<Request> request;
        bool isLastRequest = false;
        bool playing = false;
        bool stepIsDue = false;
        bool wantsSnapshot = false;
        std::stop_token stop;
    };

    void work()
    {
        const ProgressObserver observer({}, std::bind_front(&Loop::onProgress, this));
        while (std::optional<Turn> turn = awaitTurn()) {
            workBegan_ = Clock::now();
            if (turn->request) {
                lastSeekUpdate_ = Clock::now();
                turn->request->serve(run_, turn->stop);
                if (turn->isLastRequest || turn->request->kind == Request::Kind::Seek)
                    publish(true); // So that an answer never waits for a step.
                continue;
            }
            if (turn->stepIsDue)
                run_.advance(turn->stop);
            if (!turn->playing || run_.pace().affordsSample(Clock::now()))
                run_.sample();
            publish(turn->wantsSnapshot || !turn->playing);
        }
    }

    /// Sleeps until there is work. Nothing once the runner is closing.
    std::optional<Turn> awaitTurn()
    {
        std::unique_lock lock(mutex_);
        mailbox_.isSeeking = false;
        mailbox_.update.progress.reset();
        while (!mailbox_.closing) {
            interruption_ = mailbox_.slowWork.get_token();
            runReplaced_ = {};
            run_.pace().setSpeed(mailbox_.speed);
            run_.setTailSteps(mailbox_.tailSteps);
            const bool playing = mailbox_.playing && run_.canAdvance();
            const bool stepIsDue = playing && Clock::now() >= run_.pace().nextStep();
            // Requests that keep coming must not hold the run up.
            if (!mailbox_.requests.empty() && !(stepIsDue && owesStep_))
                return takeRequest();
            owesStep_ = false;
            const bool owesUpdate = playing ? !run_.isPublished() && mailbox_.wantsSnapshot
                                            : !run_.isPublished() || !run_.isSampled();
            if (stepIsDue || owesUpdate) {
                return Turn{.playing = playing,
                            .stepIsDue = stepIsDue,
                            .wantsSnapshot = mailbox_.wantsSnapshot,
                            .stop = mailbox_.stepInProgress.get_token()};
            }
            mailbox_.update.atRest = !playing;
            if (playing)
                wake_.wait_until(lock, run_.pace().nextStep());
            else
                wake_.wait(lock);
        }
        return std::nullopt;
    }

    Turn takeRequest()
    {
        Turn turn{std::move(mailbox_.requests.front())};
        mailbox_.requests.pop_front();
        runReplaced_ = turn.request->runReplaced;
        turn.isLastRequest = mailbox_.requests.empty();
        // What is asked before a start is all served before the first step.
        owesStep_ = turn.isLastRequest && mailbox_.playing;
        mailbox_.isSeeking = turn.request->kind == Request::Kind::Seek;
        const bool mayBeGivenUp = turn.request->kind != Request::Kind::Other;
        turn.stop = mayBeGivenUp ? mailbox_.stepInProgress.get_token() : turn.request->runReplaced;
        return turn;
    }

    void onProgress(std::string_view task, double share)
    {
        if (Clock::now() - workBegan_ < quickWork)
            return;
        if (interruption_.stop_requested() || runReplaced_.stop_requested())
            throw WorkInterrupted();
        const std::scoped_lock lock(mutex_);
        mailbox_.update.progress = {std::string(task), share};
    }

    void publishWhileSeeking()
    {
        if (Clock::now() - lastSeekUpdate_ < seekUpdateInterval)
            return;
        workBegan_ = Clock::now();
        publish(true);
        lastSeekUpdate_ = Clock::now();
    }

    void publish(bool withSnapshot)
    {
        Update update = run_.takeUpdate(withSnapshot);
        const std::scoped_lock lock(mutex_);
        mailbox_.update.progress.reset();
        for (Report& report : update.reports) {
            mailbox_.playing = mailbox_.playing && !std::holds_alternative<Failure>(report);
            mailbox_.update.reports.push_back(std::move(report));
        }
        if (update.snapshot) {
            // Swapped, so that the old ones are freed with the mailbox unlocked.
            mailbox_.update.snapshot.swap(update.snapshot);
            mailbox_.update.tailHistory.swap(update.tailHistory);
            mailbox_.update.occupancy.swap(update.occupancy);
            mailbox_.update.extent = update.extent;
            mailbox_.wantsSnapshot = false;
        }
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    Mailbox mailbox_;

    // The rest belongs to the thread.
    LiveRun run_;
    bool owesStep_ = false;
    Pace::Time lastSeekUpdate_;
    Pace::Time workBegan_;
    std::stop_token interruption_;
    std::stop_token runReplaced_;

    std::jthread thread_{[this] { work(); }}; ///< Last, so that it starts last and ends first.
};

LiveRunner::LiveRunner(const Catalogue& catalogue, int threads)
    : loop_(std::make_unique<Loop>(catalogue, threads))
{
}

LiveRunner::~LiveRunner() = default;

void LiveRunner::load(Scenario scenario, FirstWatchlist watchlist, Snapshot from)
{
    Request request{
        [scenario = std::move(scenario), watchlist = std::move(watchlist),
         from = std::move(from)](LiveRun& run, const std::stop_token& /*stop*/) mutable {
            run.load(std::move(scenario), watchlist, from);
        }};
    loop_->tell([&](Mailbox& mailbox) {
        mailbox.giveUpRun();
        std::erase_if(mailbox.requests,
                      [](const Request& waiting) { return waiting.kind != Request::Kind::Other; });
        request.runReplaced = mailbox.runInProgress.get_token();
        mailbox.requests.push_back(std::move(request));
    });
}

void LiveRunner::watch(Watchlist watchlist)
{
    loop_->ask(&LiveRun::watch, std::move(watchlist));
}

void LiveRunner::apply(Edits edits, Event::Origin origin, Place place)
{
    loop_->ask(&LiveRun::apply, std::move(edits), origin, place);
}

void LiveRunner::rewind(const Moment& moment, std::shared_ptr<const Future> future, Rest rest)
{
    loop_->ask(&LiveRun::rewind, moment, std::move(future), rest);
}

void LiveRunner::fetch(std::optional<std::int64_t> step)
{
    loop_->ask(&LiveRun::fetch, step);
}

void LiveRunner::addRecorder(std::shared_ptr<Recorder> recorder)
{
    loop_->ask(&LiveRun::addRecorder, std::move(recorder));
}

void LiveRunner::removeRecorder(std::shared_ptr<Recorder> recorder)
{
    loop_->ask(&LiveRun::removeRecorder, std::move(recorder));
}

void LiveRunner::seek(std::int64_t step)
{
    loop_->tell([step](Mailbox& mailbox) {
        while (!mailbox.requests.empty() && mailbox.requests.back().kind == Request::Kind::Seek)
            mailbox.requests.pop_back();
        if (mailbox.requests.empty()) // Waiting requests need the seek before them to finish.
            mailbox.giveUpStep();
        mailbox.requests.push_back(
            {[step](LiveRun& run, const std::stop_token& stop) { run.seek(step, stop); },
             Request::Kind::Seek});
    });
}

void LiveRunner::play()
{
    loop_->tell([](Mailbox& mailbox) { mailbox.playing = true; });
}

void LiveRunner::pause()
{
    loop_->tell([](Mailbox& mailbox) {
        mailbox.playing = false;
        mailbox.giveUpStep();
    });
}

void LiveRunner::interrupt()
{
    pause();
    loop_->tell([](Mailbox& mailbox) { mailbox.giveUpSlowWork(); });
}

void LiveRunner::step()
{
    const auto serve = [](LiveRun& run, const std::stop_token& stop) {
        if (run.canAdvance())
            run.advance(stop);
        run.sample();
    };
    loop_->tell([&](Mailbox& mailbox) {
        mailbox.playing = false;
        mailbox.requests.push_back({serve, Request::Kind::Step});
    });
}

void LiveRunner::setSpeed(double stepsPerSecond)
{
    loop_->tell([&](Mailbox& mailbox) { mailbox.speed = stepsPerSecond; });
}

void LiveRunner::setTailSteps(std::int64_t steps)
{
    loop_->tell([&](Mailbox& mailbox) { mailbox.tailSteps = steps; });
}

void LiveRunner::countOccupancy(bool counting)
{
    loop_->ask(&LiveRun::countOccupancy, counting);
}

void LiveRunner::restartOccupancy()
{
    loop_->ask(&LiveRun::restartOccupancy);
}

LiveRunner::Update LiveRunner::poll()
{
    return loop_->takeUpdate();
}

} // namespace volery
