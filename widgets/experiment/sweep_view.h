#pragma once

#include "volery/sweep/chart.h"

#include <QWidget>

namespace volery {

class PlotCanvas;

/// Shows a sweep's chart, and lets the pointer or the arrow keys pick one of its points.
class SweepView : public QWidget {
    Q_OBJECT

public:
    struct Pick {
        std::int64_t combination = 0;
        std::optional<std::int64_t> run; ///< If it is the dot of one run, and not the mean.
        bool operator==(const Pick&) const = default;
    };

    SweepView();

    /// Without a chart, it says how to get one.
    void setChart(std::optional<SweepChart> chart);
    const std::optional<SweepChart>& chart() const { return chart_; }

    const std::optional<Pick>& pick() const { return pick_; }

    /// As last painted.
    QPointF placeOf(const SweepChart::Point& point) const;

signals:
    void pickChanged();
    void activated(); ///< The pick has been clicked.

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void redraw();
    QRectF cellOf(const SweepChart::Point& point) const;
    const SweepChart::Point* pickedPoint() const;
    std::optional<Pick> pickAt(const QPointF& place) const;
    void moveTowards(const QPointF& direction);
    void setPick(const std::optional<Pick>& pick);
    void paintPick(QPainter& painter) const;

    std::optional<SweepChart> chart_;
    std::optional<Pick> pick_;
    PlotCanvas* canvas_;
};

} // namespace volery
