#pragma once

#include "widgets/recording/record_settings.h"
#include "widgets/recording/render_planner.h"

#include <QElapsedTimer>
#include <QPointer>
#include <QTimer>

namespace volery {

class JobBoard;
class JobCard;
class LiveRecorder;

/// One recording of the live run, from its making until it is handed to the board to be finished.
/// It goes on through resets and seeks, and ends when another scenario is opened.
class LiveRecording : public QObject {
    Q_OBJECT

public:
    LiveRecording(std::filesystem::path file, RecordSettings settings, RenderPlanner planner,
                  JobBoard& board, QObject* parent);

    /// Finishes the file, if the window goes without being closed.
    ~LiveRecording() override;

    const std::filesystem::path& file() const { return file_; }

    /// It deletes itself once the run has let go of it.
    void stop();

signals:
    void stopped();

private:
    void fetchRun();
    void refresh();
    void handOver();
    double fps() const;

    std::filesystem::path file_;
    RecordSettings settings_;
    RenderPlanner planner_;
    JobBoard& board_;
    QPointer<JobCard> card_;
    std::shared_ptr<LiveRecorder> recorder_;
    QTimer clock_;
    QElapsedTimer sinceStop_;
};

} // namespace volery
