#pragma once

#include "volery/plots/plotter.h"
#include "widgets/film/plot_look.h"

#include <QTimer>
#include <QWidget>

class QToolButton;

namespace volery {

class PlotCanvas;
class PlotLog;

/// One plot in the window, with its legend and the readout under the pointer.
class Chart : public QWidget {
    Q_OBJECT

public:
    Chart(const PlotDesign& design, const PlotLog& log);

    /// Works out the diagram for these times, or for all. Returns the rows that its legend needs.
    int prepare(std::optional<Range> times);

    /// Paints it, with a line at the time that the pointer is at on any plot.
    void present(int legendRows, std::optional<double> pointedTime);

    const PlotDesign& design() const { return plotter_.design(); }
    const Diagram& diagram() const { return diagram_; }
    PlotCanvas& canvas() const { return *canvas_; }

signals:
    void timesChosen(std::optional<volery::Range> times);
    void timePointedAt(std::optional<double> time);
    void stepClicked(std::int64_t step);
    void menuWanted(const QPoint& globalPlace);
    void stale();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void enterEvent(QEnterEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    PlotRequest request() const;
    bool awaitsChange() const; ///< Of the parameter that it is against.
    void paintPointer(QPainter& painter) const;
    void pointAt(const QPointF& pointer);
    void click(const QPointF& pointer);
    QString help() const;

    const PlotLog& log_;
    Plotter plotter_;
    Diagram diagram_;
    PlotLook look_;
    PlotCanvas* canvas_;
    QToolButton* menuButton_;
    std::optional<Range> times_;
    std::optional<double> pointedX_;
    std::optional<QPointF> spot_;
    std::optional<QPointF> pressed_; ///< Until the press has become a drag.
    bool isPresenting_ = false;      ///< So the axis is not being moved by the user.
    std::int64_t clickedStep_ = 0;
    QTimer clickDelay_; ///< A click counts once it is known not to be half of a double one.
};

} // namespace volery
