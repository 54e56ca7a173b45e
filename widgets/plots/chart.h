#pragma once

#include "volery/plots/plot_plan.h"
#include "volery/run/live_runner.h"
#include "widgets/plots/chart_marks.h"
#include "widgets/plots/trace.h"

#include <QWidget>

class QCPCurve;
class QCustomPlot;
class QLabel;

namespace volery {

struct Theme;

/// One plot: some metrics against time, the step, another metric or a value of the scenario.
/// Metrics that are not on the scale of the first get a second axis.
class Chart : public QWidget {
public:
    /// `plot` is one of the plan's.
    Chart(const Plot& plot, const PlotPlan& plan);

    void setTheme(const Theme& theme);
    void add(const Sample& sample);

    /// Only a chart against time or the step has a place for it.
    void mark(const LiveRunner::Switch& change);

    void rewind(const LiveRunner::Rewind& to);

    /// Paints what has been added. Charts against time all reach the same round number beyond the
    /// latest sample.
    void redraw();

    /// The points of a metric's curve as last painted; none if the chart does not show it.
    QList<QPointF> curve(const std::string& metric) const;
    const std::vector<ChartMarks::Mark>& marks() const { return marks_.all(); }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Series {
        std::string metric;
        bool isShare = false;
        Trace trace;
        QCPCurve* curve = nullptr;
        QCPCurve* head = nullptr; ///< A dot on the latest sample.
        QLabel* name = nullptr;
        QLabel* value = nullptr;
    };

    bool isOverTime() const { return x_ == "time" || x_ == "step"; }
    void addSeries(const MetricSchema& metric, bool onSecondAxis);
    void fitAxes();

    PlotPlan plan_;
    std::string x_;
    QCustomPlot* plot_;
    ChartMarks marks_;
    QWidget* header_;
    QLabel* abscissa_ = nullptr;
    std::vector<Series> series_;
    bool stale_ = true;
};

} // namespace volery
