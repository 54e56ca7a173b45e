#pragma once

#include <QElapsedTimer>
#include <QStatusBar>

class QLabel;

namespace volery {

class Editor;
class Playback;

/// A hint, the step, the number of agents, the collective state and the speed achieved.
class StatusLine : public QStatusBar {
public:
    StatusLine(const Editor& editor, const Playback& playback);

private:
    QLabel* addFigure(const QString& widest, const QString& tip);
    void refresh();
    void measureSpeed();
    void restartClock();

    const Playback& playback_;
    QLabel* step_;
    QLabel* agents_;
    QLabel* state_;
    QLabel* speed_;
    QString collectiveState_;
    QElapsedTimer clock_;
    qint64 stepAtClockStart_ = 0;
};

} // namespace volery
