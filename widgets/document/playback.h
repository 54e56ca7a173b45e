#pragma once

#include "widgets/document/plot_plan.h"

#include <QObject>

#include <deque>

namespace volery {

/// The running simulation as the GUI thread sees it: a LiveRunner polled once a frame, with its
/// news turned into signals.
class Playback : public QObject {
    Q_OBJECT

public:
    /// Hears, some time later, whether a request was refused.
    using Reply = std::function<void(const LiveRunner::Answer& answer)>;

    explicit Playback(const Catalogue& catalogue);

    /// Starts `scenario` from step 0, or leaves the current run as it is. Throws InputError at once
    /// if its plots cannot be shown.
    void load(const Scenario& scenario, Reply reply);
    void apply(Edits edits, Reply reply);
    void restore(Snapshot earlier, Reply reply);

    void setPlaying(bool playing);
    void step();
    void setSpeed(double stepsPerSecond) { runner_.setSpeed(stepsPerSecond); }
    void setTrackSteps(std::int64_t steps) { runner_.setTrackSteps(steps); }

    /// As in `LiveRunner`.
    void countOccupancy(bool counting);
    void restartOccupancy();

    bool isPlaying() const { return playing_; }

    /// Paused, with everything that was asked for done and signalled.
    bool isAtRest() const { return atRest_; }

    /// Placing a large flock takes a while.
    bool isLoading() const { return loading_ > 0; }

    /// The newest. Null until the first run starts.
    const Snapshot& snapshot() const { return snapshot_; }
    const Track& track() const { return track_; }
    const std::shared_ptr<const Occupancy>& occupancy() const { return occupancy_; }
    const PlotPlan& plotPlan() const { return plan_; }
    const Catalogue& catalogue() const { return catalogue_; }

signals:
    /// A run has begun at step 0, with a new plot plan.
    void started();
    void sampled(const volery::Sample& sample);
    void switched(const volery::LiveRunner::Switch& change);
    void rewound(const volery::LiveRunner::Rewind& rewind);
    void snapshotChanged();
    void playingChanged(bool playing);
    void warned(const QString& text);
    void failed(const QString& text);

private:
    void poll();
    void handle(const Sample& sample);
    void handle(const LiveRunner::Answer& answer);
    void handle(const LiveRunner::Warning& warning);
    void handle(const LiveRunner::Failure& failure);
    void handle(const LiveRunner::Switch& change);
    void handle(const LiveRunner::Rewind& rewind);

    const Catalogue& catalogue_;
    LiveRunner runner_;
    std::deque<Reply> awaited_;
    Snapshot snapshot_;
    Track track_;
    std::shared_ptr<const Occupancy> occupancy_;
    PlotPlan plan_;
    int loading_ = 0;
    bool playing_ = false;
    bool atRest_ = false;
};

} // namespace volery
