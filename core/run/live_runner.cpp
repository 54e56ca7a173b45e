#include "volery/run/live_runner.h"

#include "volery/engine/setup.h"
#include "volery/run/live_pace.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/paths.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace volery {

namespace {

struct Load {
    Scenario scenario;
    Watchlist watchlist;
};
struct Step { };
struct CountOccupancy {
    bool counting = false;
};
struct RestartOccupancy { };
using Request = std::variant<Load, Edits, Snapshot, Step, CountOccupancy, RestartOccupancy>;

/// All that the two threads share.
struct Desk {
    std::vector<Request> requests;
    bool playing = false;
    bool closing = false;
    bool wantsSnapshot = true;
    double speed = 0;
    std::int64_t trackSteps = 0;
    std::stop_source stepInProgress;
    LiveRunner::News news;

    void giveUpStep()
    {
        stepInProgress.request_stop();
        stepInProgress = {};
    }
};

Pace::Time now()
{
    return std::chrono::steady_clock::now();
}

std::string reasonOf(const std::exception& error)
{
    return dynamic_cast<const std::bad_alloc*>(&error) ? "There is not enough memory."
                                                       : error.what();
}

} // namespace

class LiveRunner::Loop {
public:
    Loop(const Catalogue& catalogue, int threads)
        : catalogue_(catalogue)
        , threads_(threads)
    {
    }

    ~Loop()
    {
        tell([](Desk& desk) {
            desk.closing = true;
            desk.giveUpStep();
        });
    }

    template <typename Change>
    void tell(const Change& change)
    {
        const std::scoped_lock lock(mutex_);
        change(desk_);
        desk_.news.atRest = false;
        wake_.notify_one();
    }

    News takeNews()
    {
        const std::scoped_lock lock(mutex_);
        News news = std::exchange(desk_.news, {.atRest = desk_.news.atRest});
        if (!std::exchange(desk_.wantsSnapshot, true))
            wake_.notify_one();
        return news;
    }

private:
    /// What to do next, with the desk unlocked.
    struct Turn {
        std::vector<Request> requests;
        bool playing = false;
        bool stepIsDue = false;
        bool wantsSnapshot = false;
        std::stop_token stop;
    };

    void run()
    {
        while (std::optional<Turn> turn = awaitTurn()) {
            for (Request& request : turn->requests)
                std::visit([&](auto& asked) { serve(asked, turn->stop); }, request);
            if (!turn->requests.empty())
                publish(true); // No answer waits for a step.
            if (turn->stepIsDue)
                advance(turn->stop);
            if (!turn->playing || pace_.affordsSample(now()))
                sample();
            publish(turn->wantsSnapshot || !turn->playing);
        }
    }

    /// Sleeps until there is work. Nothing once the runner is closing.
    std::optional<Turn> awaitTurn()
    {
        std::unique_lock lock(mutex_);
        while (!desk_.closing) {
            pace_.setSpeed(desk_.speed);
            trackSteps_ = desk_.trackSteps;
            const bool playing = desk_.playing && runner_;
            const bool stepIsDue = playing && now() >= pace_.nextStep();
            const bool owesNews
                = playing ? !published_ && desk_.wantsSnapshot : !published_ || !sampled_;
            if (stepIsDue || owesNews || !desk_.requests.empty()) {
                return Turn{std::exchange(desk_.requests, {}), playing, stepIsDue,
                            desk_.wantsSnapshot, desk_.stepInProgress.get_token()};
            }
            desk_.news.atRest = !playing;
            if (playing)
                wake_.wait_until(lock, pace_.nextStep());
            else
                wake_.wait(lock);
        }
        return std::nullopt;
    }

    void serve(Load& load, const std::stop_token& /*stop*/)
    {
        answer([&](Answer& /*result*/) {
            runner_ = std::make_unique<Runner>(std::move(load.scenario), catalogue_,
                                               load.watchlist.metrics, threads_,
                                               MetricsOf::AnyBehaviour);
            paths_ = std::move(load.watchlist.paths);
            behaviour_ = runner_->state().scenario->behaviour;
            tracker_ = {};
            occupancy_.clear();
            countsOccupancy_ = countsOccupancy_ || runner_->setUp().view.showOccupancy;
            sampled_ = false;
        });
        sample();
    }

    void serve(const Edits& edits, const std::stop_token& /*stop*/)
    {
        const bool acts = std::ranges::any_of(edits, isAction);
        if (acts && runner_)
            sample(); // The step that an undo comes back to.
        answer([&](Answer& result) {
            Simulation& simulation = running().simulation();
            const Snapshot before = acts || edits.size() > 1 ? simulation.snapshot() : nullptr;
            const std::shared_ptr<const Terrain> terrain = simulation.state().setup->terrain;
            try {
                for (const Edit& edit : edits)
                    simulation.apply(edit);
            } catch (...) {
                if (before)
                    simulation.restore(*before);
                throw;
            }
            result.before = acts ? before : nullptr;
            if (simulation.state().setup->terrain != terrain)
                occupancy_.outdate();
        });
        if (runner_)
            reportSwitch(runner_->state().step, runner_->state().time);
    }

    void serve(const Snapshot& earlier, const std::stop_token& /*stop*/)
    {
        answer([&](Answer& /*result*/) {
            running().restore(*earlier);
            behaviour_ = earlier->scenario->behaviour;
            tracker_ = {};
            occupancy_.clear();
            sampled_ = true;
            reports_.emplace_back(Rewind{earlier->step, earlier->time});
        });
    }

    Runner& running()
    {
        if (!runner_)
            throw InputError("No scenario is running.");
        return *runner_;
    }

    void serve(Step /*step*/, const std::stop_token& stop)
    {
        if (runner_)
            advance(stop);
        sample();
    }

    void serve(CountOccupancy asked, const std::stop_token& stop)
    {
        if (std::exchange(countsOccupancy_, asked.counting) != asked.counting)
            serve(RestartOccupancy{}, stop);
    }

    void serve(RestartOccupancy /*restart*/, const std::stop_token& /*stop*/)
    {
        occupancy_.clear();
        published_ = !runner_;
    }

    template <typename Work>
    void answer(const Work& work)
    {
        Answer result;
        try {
            work(result);
            published_ = false;
        } catch (const InputError& error) {
            result.refusal = error;
        } catch (const std::exception& error) {
            result.refusal.emplace(reasonOf(error));
        }
        reports_.emplace_back(std::move(result));
    }

    void advance(const std::stop_token& stop)
    {
        // A sample belongs before its step's events, and a pause may yet leave the run between
        // them.
        if (runner_->state().dueEvent() != nullptr)
            sample();
        pace_.stepBegan(now());
        published_ = false; // Even a step that is given up may have applied its events.
        const std::int64_t step = runner_->state().step;
        const double time = runner_->state().time;
        try {
            tracker_.record(runner_->state(), trackSteps_);
            if (runner_->advance(stop)) {
                sampled_ = false;
                if (countsOccupancy_)
                    occupancy_.record(runner_->state());
            }
        } catch (const std::exception& error) {
            fail(error);
        }
        reportSwitch(step, time);
    }

    void reportSwitch(std::int64_t step, double time)
    {
        if (runner_->state().scenario->behaviour == behaviour_)
            return;
        behaviour_ = runner_->state().scenario->behaviour;
        reports_.emplace_back(
            Switch{step, time, findSchema(catalogue_.schemas(), behaviour_)->title});
    }

    void sample()
    {
        if (std::exchange(sampled_, true))
            return;
        const Pace::Time start = now();
        try {
            Sample taken = runner_->sample();
            for (const std::string& path : paths_)
                taken.readings.push_back(
                    numberAt(*runner_->state().scenario, catalogue_.schemas(), path));
            reports_.emplace_back(std::move(taken));
        } catch (const std::exception& error) {
            fail(error);
        }
        pace_.sampled(start, now());
    }

    void fail(const std::exception& error)
    {
        reports_.emplace_back(Failure{reasonOf(error)});
        tell([](Desk& desk) { desk.playing = false; });
    }

    void publish(bool withSnapshot)
    {
        Snapshot snapshot;
        std::shared_ptr<const Occupancy> occupancy;
        try {
            if (withSnapshot && !std::exchange(published_, true)) {
                snapshot = runner_->simulation().snapshot();
                occupancy = occupancy_.occupancyOf(snapshot->scenario->world);
            }
        } catch (const std::bad_alloc& error) {
            fail(error);
        }
        if (runner_) {
            for (std::string& warning : runner_->simulation().takeWarnings())
                reports_.emplace_back(Warning{std::move(warning)});
        }

        const std::scoped_lock lock(mutex_);
        std::ranges::move(reports_, std::back_inserter(desk_.news.reports));
        reports_.clear();
        if (snapshot) {
            desk_.news.snapshot.swap(snapshot); // The old one is freed with the desk unlocked.
            desk_.news.track = tracker_.track();
            desk_.news.occupancy.swap(occupancy);
            desk_.wantsSnapshot = false;
        }
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    Desk desk_;

    // The rest belongs to the thread.
    const Catalogue& catalogue_;
    int threads_;
    std::unique_ptr<Runner> runner_;
    std::vector<std::string> paths_;
    std::string behaviour_;
    Tracker tracker_;
    std::int64_t trackSteps_ = 0;
    OccupancyMeter occupancy_;
    bool countsOccupancy_ = false;
    std::deque<Report> reports_;
    Pace pace_;
    bool sampled_ = true;
    bool published_ = true;

    std::jthread thread_{[this] { run(); }}; ///< Last, so that it starts last and ends first.
};

LiveRunner::LiveRunner(const Catalogue& catalogue, int threads)
    : loop_(std::make_unique<Loop>(catalogue, threads))
{
}

LiveRunner::~LiveRunner() = default;

void LiveRunner::load(Scenario scenario, Watchlist watchlist)
{
    loop_->tell([&](Desk& desk) {
        desk.giveUpStep();
        std::erase_if(desk.requests,
                      [](const Request& request) { return std::holds_alternative<Step>(request); });
        desk.requests.emplace_back(Load{std::move(scenario), std::move(watchlist)});
    });
}

void LiveRunner::apply(Edits edits)
{
    loop_->tell([&](Desk& desk) { desk.requests.emplace_back(std::move(edits)); });
}

void LiveRunner::restore(Snapshot earlier)
{
    loop_->tell([&](Desk& desk) { desk.requests.emplace_back(std::move(earlier)); });
}

void LiveRunner::play()
{
    loop_->tell([](Desk& desk) { desk.playing = true; });
}

void LiveRunner::pause()
{
    loop_->tell([](Desk& desk) {
        desk.playing = false;
        desk.giveUpStep();
    });
}

void LiveRunner::step()
{
    loop_->tell([](Desk& desk) {
        desk.playing = false;
        desk.requests.emplace_back(Step{});
    });
}

void LiveRunner::setSpeed(double stepsPerSecond)
{
    loop_->tell([&](Desk& desk) { desk.speed = stepsPerSecond; });
}

void LiveRunner::setTrackSteps(std::int64_t steps)
{
    loop_->tell([&](Desk& desk) { desk.trackSteps = steps; });
}

void LiveRunner::countOccupancy(bool counting)
{
    loop_->tell([&](Desk& desk) { desk.requests.emplace_back(CountOccupancy{counting}); });
}

void LiveRunner::restartOccupancy()
{
    loop_->tell([](Desk& desk) { desk.requests.emplace_back(RestartOccupancy{}); });
}

LiveRunner::News LiveRunner::poll()
{
    return loop_->takeNews();
}

} // namespace volery
