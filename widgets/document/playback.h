#pragma once

#include "volery/session/editable_run.h"

#include <QObject>

#include <deque>

namespace volery {

class PlotPlan;

/// The running simulation as the GUI thread sees it: a LiveRunner polled once a frame, with its
/// update turned into signals.
class Playback : public QObject, public EditableRun {
    Q_OBJECT

public:
    explicit Playback(const Catalogue& catalogue);

    /// Starts `scenario` from step 0. If it cannot start, or its plots cannot be shown, the current
    /// run stays as it is.
    void load(Scenario scenario, Reply reply, Snapshot from) override;

    // As in `LiveRunner`.
    void apply(Edits edits, Event::Origin origin, LiveRunner::Place place, Reply reply) override;
    void rewind(const Moment& moment, std::shared_ptr<const Future> future, LiveRunner::Rest rest,
                Reply reply) override;
    void addRecorder(std::shared_ptr<Recorder> recorder, Reply reply = {});
    void removeRecorder(std::shared_ptr<Recorder> recorder, Reply reply = {});
    void seek(std::int64_t step);

    /// The whole run with its edits as events, and a state to replay `step` from, or the present
    /// one. If there is none to be had, `failed` says why and `take` is not called.
    void fetchBefore(std::optional<std::int64_t> step, std::function<void(Checkpoint)> take);
    void fetchPresent(std::function<void(Checkpoint)> take) { fetchBefore({}, std::move(take)); }

    /// The run starts to use it between two samples, and `plotPlanChanged` then follows.
    void setPlotPlan(const PlotPlan& plan);

    void setPlaying(bool playing);
    void step();
    void interrupt(); ///< As in `LiveRunner`.
    void setSpeed(double stepsPerSecond);
    void setTailSteps(std::int64_t steps) { runner_.setTailSteps(steps); }

    /// Runs at full speed up to a step, and then as fast as before. A new speed ends that sooner,
    /// and so does an empty `step`.
    void sprintTo(std::optional<std::int64_t> step);
    bool isSprinting() const { return sprintEnd_.has_value(); }

    /// As in `LiveRunner`.
    void countOccupancy(bool counting);
    void restartOccupancy();

    bool isPlaying() const { return playing_; }

    /// Paused, with everything that was asked for done and signalled.
    bool isAtRest() const { return atRest_; }

    bool isLoading() const override { return loading_ > 0; }
    bool isSeeking() const { return seeking_; }

    /// Set while the run is held up by slow work.
    const std::optional<LiveRunner::Progress>& progress() const { return progress_; }

    const Snapshot& snapshot() const override { return snapshot_; }
    const TailHistory& tailHistory() const { return tailHistory_; }
    const std::shared_ptr<const Occupancy>& occupancy() const { return occupancy_; }
    const Extent& extent() const override { return extent_; }
    const PlotPlan& plotPlan() const { return *plan_; }
    const Catalogue& catalogue() const { return catalogue_; }

signals:
    /// A run has begun, at step 0 or at a checkpoint, with a new plot plan.
    void started();
    void plotPlanChanged(); ///< Within a run.

    /// After a seek, steps come again that have been sampled. Later samples stay valid.
    void sampled(const volery::Sample& sample);

    void rewound(const volery::LiveRunner::Rewind& rewind);

    /// Follows `rewound`, with the future that was cut off there and the one that was put back.
    /// Either may be null.
    void futureReplaced(const std::shared_ptr<const volery::Future>& cut,
                        const std::shared_ptr<const volery::Future>& restored);

    void aboutToSeek();
    void extentChanged();
    void snapshotChanged();
    void playingChanged(bool playing);
    void sprintChanged();
    void progressChanged();
    void warned(const QString& text);
    void failed(const QString& text);

private:
    void await(Reply reply);
    void awaitCut(std::shared_ptr<const Future> restored, Reply reply);
    void poll();
    void handle(const LiveRunner::Report& report);

    const Catalogue& catalogue_;
    LiveRunner runner_;
    std::deque<Reply> awaited_; ///< One for each unanswered request, in the order of the answers.
    Snapshot snapshot_;
    TailHistory tailHistory_;
    std::shared_ptr<const Occupancy> occupancy_;
    Extent extent_;
    std::optional<LiveRunner::Progress> progress_;
    std::shared_ptr<const PlotPlan> plan_;
    double speed_ = 0;
    std::optional<std::int64_t> sprintEnd_;
    int loading_ = 0;
    bool playing_ = false;
    bool seeking_ = false;
    bool atRest_ = false;
};

} // namespace volery
