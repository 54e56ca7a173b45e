#pragma once

#include "volery/plots/metric_series.h"

#include <QObject>
#include <QThreadPool>

#include <stop_token>

namespace volery {

class Document;
class Playback;
struct Checkpoint;

/// Measures what a series lacks, by playing the run again on a thread of its own: the past of a
/// metric that was added later, and the steps before a checkpoint.
class Backfill : public QObject {
    Q_OBJECT

public:
    Backfill(const Document& document, Playback& playback, MetricSeries& series);
    ~Backfill() override;

    /// Call it when the series has begun, or has other columns. Work starts by itself, unless it
    /// is a long way to a checkpoint.
    void review();

    /// Call it when rows have been cut off.
    void startOver();

    void start();
    void cancel();

    bool isLacking() const;

    /// From 0 to 1, while it is at work.
    std::optional<double> progress() const { return progress_; }

signals:
    void changed();
    void failed(const QString& text);

private:
    struct Job;

    void stop();
    void run(Job& job, Checkpoint from);
    void fillColumns(Job& job, Checkpoint from);
    void measurePast(Job& job, const Checkpoint& from);

    /// Has the GUI thread do `work`, unless the job has been stopped by then.
    void post(const Job& job, std::function<void()> work);

    const Document& document_;
    Playback& playback_;
    MetricSeries& series_;
    std::vector<std::string> filling_; ///< The columns that the job is good for.
    std::optional<double> progress_;
    bool isDeclined_ = false;
    std::stop_source stop_;
    QThreadPool thread_; ///< Last, so that its work ends before the rest goes.
};

} // namespace volery
