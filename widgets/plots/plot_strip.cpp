#include "widgets/plots/plot_strip.h"

#include "widgets/document/playback.h"
#include "widgets/look/theme.h"
#include "widgets/plots/chart.h"

#include <QGridLayout>
#include <QTimer>

namespace volery {

namespace {

constexpr std::chrono::milliseconds paintInterval{40};
constexpr int chartsPerRow = 4;

} // namespace

PlotStrip::PlotStrip(const Playback& playback)
    : playback_(playback)
    , theme_(&Theme::dark())
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 3, 4, 4);

    connect(&playback, &Playback::started, this, &PlotStrip::startAfresh);
    connect(&playback, &Playback::sampled, this, [this](const Sample& sample) {
        for (Chart* chart : charts_)
            chart->add(sample);
    });
    connect(&playback, &Playback::switched, this, [this](const LiveRunner::Switch& change) {
        for (Chart* chart : charts_)
            chart->mark(change);
    });
    connect(&playback, &Playback::rewound, this, [this](const LiveRunner::Rewind& to) {
        for (Chart* chart : charts_)
            chart->rewind(to);
    });
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &PlotStrip::redraw);
    timer->start(paintInterval);
}

void PlotStrip::setTheme(const Theme& theme)
{
    theme_ = &theme;
    for (Chart* chart : charts_)
        chart->setTheme(theme);
}

void PlotStrip::redraw()
{
    for (Chart* chart : charts_) {
        if (chart->isVisible())
            chart->redraw();
    }
}

QList<QPointF> PlotStrip::curve(const std::string& metric) const
{
    for (const Chart* chart : charts_) {
        if (QList<QPointF> points = chart->curve(metric); !points.isEmpty())
            return points;
    }
    return {};
}

void PlotStrip::startAfresh()
{
    qDeleteAll(std::exchange(charts_, {}));
    auto* grid = static_cast<QGridLayout*>(layout());
    for (int column = 0; column < chartsPerRow; ++column)
        grid->setColumnStretch(column, 0);
    const PlotPlan& plan = playback_.plotPlan();
    for (const Plot& plot : plan.plots()) {
        const int place = int(charts_.size());
        Chart* chart = charts_.emplace_back(new Chart(plot, plan));
        chart->setTheme(*theme_);
        grid->addWidget(chart, place / chartsPerRow, place % chartsPerRow);
        // More curves have more captions, and often a second axis.
        grid->setColumnStretch(place % chartsPerRow, plot.y.size() > 1 ? 5 : 4);
        chart->show();
    }
}

} // namespace volery
