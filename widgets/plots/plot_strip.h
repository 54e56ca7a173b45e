#pragma once

#include "volery/scenario/schema.h"

#include <QWidget>

#include <optional>

class QAction;
class QBoxLayout;
class QGridLayout;
class QLabel;
class QToolButton;

namespace volery {

class Chart;
class Document;
class Playback;
class PlotLog;

/// The run's plots, side by side on one time axis. Samples come at the simulation's rate, and are
/// painted at a steady one.
class PlotStrip : public QWidget {
    Q_OBJECT

public:
    PlotStrip(Document& document, Playback& playback);

    /// Puts a button for `action` beside the plots.
    void addButton(QAction& action);

    /// Paints the samples so far, without waiting for the timer.
    void redraw();

    /// The part of the run that the plots against time show; nothing while they show it all.
    const std::optional<Range>& times() const { return times_; }
    void setTimes(std::optional<Range> times);

    PlotLog& log() { return *log_; }
    const std::vector<Chart*>& charts() const { return charts_; }

    QSize sizeHint() const override { return {600, 150}; }
    QSize minimumSizeHint() const override;

signals:
    void menuWanted(int plot, const QPoint& globalPlace);
    void timesChanged();

protected:
    void changeEvent(QEvent* event) override;

private:
    void makeCharts();
    void keepPresentInView();
    void showStatus();

    Playback& playback_;
    PlotLog* log_;
    QGridLayout* grid_;
    QBoxLayout* buttons_;
    QWidget* status_;
    QLabel* statusText_;
    QToolButton* statusButton_;
    std::vector<Chart*> charts_;
    std::optional<Range> times_;
    std::optional<double> pointedTime_;
    double presentTime_ = 0; ///< At the last painting.
    bool isStale_ = true;
};

} // namespace volery
