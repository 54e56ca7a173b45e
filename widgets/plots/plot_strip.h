#pragma once

#include <QWidget>

#include <string>

namespace volery {

class Chart;
class Playback;
struct Theme;

/// The run's plots, side by side. Samples come at the simulation's rate, and are painted at a
/// steady one.
class PlotStrip : public QWidget {
public:
    explicit PlotStrip(const Playback& playback);

    void setTheme(const Theme& theme);

    /// Paints the samples so far, without waiting for the timer.
    void redraw();

    /// The points of the first curve of this metric, as last painted.
    QList<QPointF> curve(const std::string& metric) const;

    const std::vector<Chart*>& charts() const { return charts_; }

    QSize sizeHint() const override { return {600, 150}; }
    QSize minimumSizeHint() const override { return {240, 100}; }

private:
    void startAfresh();

    const Playback& playback_;
    const Theme* theme_;
    std::vector<Chart*> charts_;
};

} // namespace volery
