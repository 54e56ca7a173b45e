#include "widgets/document/playback.h"

#include <QTimer>

namespace volery {

namespace {

constexpr std::chrono::milliseconds frameInterval{16};

} // namespace

Playback::Playback(const Catalogue& catalogue)
    : catalogue_(catalogue)
    , runner_(catalogue)
{
    auto* timer = new QTimer(this);
    timer->setTimerType(Qt::PreciseTimer);
    connect(timer, &QTimer::timeout, this, &Playback::poll);
    timer->start(frameInterval);
}

void Playback::load(const Scenario& scenario, Reply reply)
{
    const PlotPlan plan(scenario, catalogue_.schemas());
    runner_.load(scenario, plan.watchlist());
    awaited_.emplace_back([this, plan, reply = std::move(reply)](const LiveRunner::Answer& answer) {
        --loading_;
        reply(answer);
        if (answer.refusal)
            return;
        plan_ = plan;
        emit started();
    });
    ++loading_;
    atRest_ = false;
}

void Playback::restore(Snapshot earlier, Reply reply)
{
    runner_.restore(std::move(earlier));
    awaited_.push_back(std::move(reply));
    atRest_ = false;
}

void Playback::apply(Edits edits, Reply reply)
{
    runner_.apply(std::move(edits));
    awaited_.push_back(std::move(reply));
    atRest_ = false;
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
    const LiveRunner::News news = runner_.poll();
    atRest_ = news.atRest;
    if (news.snapshot) {
        snapshot_ = news.snapshot;
        track_ = news.track;
        occupancy_ = news.occupancy;
    }
    for (const LiveRunner::Report& report : news.reports)
        std::visit([this](const auto& each) { handle(each); }, report);
    if (news.snapshot)
        emit snapshotChanged();
}

void Playback::handle(const Sample& sample)
{
    emit sampled(sample);
}

void Playback::handle(const LiveRunner::Answer& answer)
{
    const Reply reply = std::move(awaited_.front());
    awaited_.pop_front();
    reply(answer);
}

void Playback::handle(const LiveRunner::Warning& warning)
{
    emit warned(QString::fromStdString(warning.text));
}

void Playback::handle(const LiveRunner::Failure& failure)
{
    setPlaying(false);
    emit failed(QString::fromStdString(failure.text));
}

void Playback::handle(const LiveRunner::Switch& change)
{
    emit switched(change);
}

void Playback::handle(const LiveRunner::Rewind& rewind)
{
    emit rewound(rewind);
}

} // namespace volery
