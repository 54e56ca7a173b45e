#include "widgets/document/playback.h"

#include "volery/plots/plot_plan.h"

#include <QTimer>

namespace volery {

Playback::Playback(const Catalogue& catalogue)
    : catalogue_(catalogue)
    , runner_(catalogue)
    , plan_(std::make_shared<PlotPlan>())
{
    constexpr std::chrono::milliseconds frameInterval{16};
    auto* timer = new QTimer(this);
    timer->setTimerType(Qt::PreciseTimer);
    connect(timer, &QTimer::timeout, this, &Playback::poll);
    timer->start(frameInterval);
}

void Playback::load(Scenario scenario, Reply reply, Snapshot from)
{
    // Plots that name groups or zones are planned by playing all events through.
    const auto plan = std::make_shared<PlotPlan>();
    const auto planPlots = [plan, &schemas = catalogue_.schemas()](const Scenario& loading) {
        *plan = PlotPlan(loading, schemas);
        return plan->watchlist();
    };
    runner_.load(std::move(scenario), planPlots, std::move(from));
    await([this, plan, reply = std::move(reply)](const LiveRunner::Answer& answer) {
        --loading_;
        reply(answer);
        if (answer.refusal)
            return;
        plan_ = plan;
        emit started();
    });
    ++loading_;
}

void Playback::setPlotPlan(const PlotPlan& plan)
{
    runner_.watch(plan.watchlist());
    await([this, next = std::make_shared<const PlotPlan>(plan)](const LiveRunner::Answer& answer) {
        if (answer.refusal)
            return;
        plan_ = next;
        emit plotPlanChanged();
    });
}

void Playback::setSpeed(double stepsPerSecond)
{
    if (std::exchange(speed_, stepsPerSecond) != stepsPerSecond || !sprintEnd_)
        sprintTo(std::nullopt);
}

void Playback::sprintTo(std::optional<std::int64_t> step)
{
    runner_.setSpeed(step ? 0 : speed_);
    if (std::exchange(sprintEnd_, step) != step)
        emit sprintChanged();
}

void Playback::apply(Edits edits, Event::Origin origin, LiveRunner::Place place, Reply reply)
{
    runner_.apply(std::move(edits), origin, place);
    awaitCut(nullptr, std::move(reply));
}

void Playback::rewind(const Moment& moment, std::shared_ptr<const Future> future,
                      LiveRunner::Rest rest, Reply reply)
{
    runner_.rewind(moment, future, rest);
    awaitCut(std::move(future), std::move(reply));
}

void Playback::addRecorder(std::shared_ptr<Recorder> recorder, Reply reply)
{
    runner_.addRecorder(std::move(recorder));
    await(std::move(reply));
}

void Playback::removeRecorder(std::shared_ptr<Recorder> recorder, Reply reply)
{
    runner_.removeRecorder(std::move(recorder));
    await(std::move(reply));
}

void Playback::seek(std::int64_t step)
{
    emit aboutToSeek();
    runner_.seek(step);
    seeking_ = true;
    atRest_ = false;
}

void Playback::fetchBefore(std::optional<std::int64_t> step, std::function<void(Checkpoint)> take)
{
    runner_.fetch(step);
    await([this, take = std::move(take)](const LiveRunner::Answer& answer) {
        if (answer.refusal)
            emit failed(answer.refusal->what());
        else
            take(std::move(*answer.checkpoint));
    });
}

void Playback::await(Reply reply)
{
    awaited_.push_back(std::move(reply));
    atRest_ = false;
}

void Playback::awaitCut(std::shared_ptr<const Future> restored, Reply reply)
{
    await([this, restored = std::move(restored),
           reply = std::move(reply)](const LiveRunner::Answer& answer) {
        if (!answer.refusal && (answer.cut || restored))
            emit futureReplaced(answer.cut, restored);
        if (reply)
            reply(answer);
    });
}

void Playback::setPlaying(bool playing)
{
    if (playing == playing_)
        return;
    playing_ = playing;
    atRest_ = false;
    if (playing)
        runner_.play();
    else
        runner_.pause();
    emit playingChanged(playing);
}

void Playback::step()
{
    setPlaying(false);
    runner_.step();
    atRest_ = false;
}

void Playback::interrupt()
{
    setPlaying(false);
    runner_.interrupt();
    atRest_ = false;
}

void Playback::countOccupancy(bool counting)
{
    runner_.countOccupancy(counting);
    atRest_ = false;
}

void Playback::restartOccupancy()
{
    runner_.restartOccupancy();
    atRest_ = false;
}

void Playback::poll()
{
    const LiveRunner::Update update = runner_.poll();
    atRest_ = update.atRest;
    const bool hasMoved
        = std::exchange(seeking_, update.isSeeking) != update.isSeeking || update.snapshot;
    if (update.snapshot) {
        snapshot_ = update.snapshot;
        extent_ = update.extent;
        tailHistory_ = update.tailHistory;
        occupancy_ = update.occupancy;
    }
    for (const LiveRunner::Report& report : update.reports)
        handle(report);
    if (update.snapshot && sprintEnd_ && snapshot_->step >= *sprintEnd_)
        sprintTo(std::nullopt);
    if (update.snapshot)
        emit snapshotChanged();
    if (hasMoved)
        emit extentChanged();
    if (std::exchange(progress_, update.progress) != update.progress)
        emit progressChanged();
}

void Playback::handle(const LiveRunner::Report& report)
{
    if (const auto* sample = std::get_if<Sample>(&report)) {
        emit sampled(*sample);
    } else if (const auto* answer = std::get_if<LiveRunner::Answer>(&report)) {
        const Reply reply = std::move(awaited_.front());
        awaited_.pop_front();
        if (reply)
            reply(*answer);
    } else if (const auto* warning = std::get_if<LiveRunner::Warning>(&report)) {
        emit warned(QString::fromStdString(warning->text));
    } else if (const auto* failure = std::get_if<LiveRunner::Failure>(&report)) {
        setPlaying(false);
        emit failed(QString::fromStdString(failure->text));
    } else {
        emit rewound(std::get<LiveRunner::Rewind>(report));
    }
}

} // namespace volery
