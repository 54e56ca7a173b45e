#include "widgets/plots/plot_strip.h"

#include "volery/plots/plot_plan.h"
#include "widgets/controls/command.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/plots/chart.h"
#include "widgets/plots/plot_keeper.h"
#include "widgets/plots/plot_log.h"

#include <QElapsedTimer>
#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace volery {

namespace {

constexpr std::chrono::milliseconds paintInterval{40};
constexpr std::chrono::milliseconds slowestPaintInterval{250};
constexpr std::size_t mostInOneRow = 4;

constexpr double fewestStepsInView = 4;

std::size_t columnsFor(std::size_t charts)
{
    return charts > mostInOneRow ? (charts + 1) / 2 : charts;
}

} // namespace

PlotStrip::PlotStrip(Document& document, Playback& playback)
    : playback_(playback)
    , log_(new PlotLog(document, playback))
    , grid_(new QGridLayout)
    , buttons_(new QVBoxLayout)
    , status_(new QWidget)
    , statusText_(plainLabel({}, "quiet"))
    , statusButton_(new QToolButton)
{
    log_->setParent(this);
    keepPlotsInStep(document, *this);

    auto* status = new QHBoxLayout(status_);
    status->setContentsMargins(4, 0, 0, 0);
    status->addWidget(statusText_);
    status->addWidget(statusButton_);
    status->addStretch();
    status_->hide();
    statusButton_->setFocusPolicy(Qt::NoFocus);
    statusButton_->setForegroundRole(QPalette::Link);
    grid_->setSpacing(4);
    buttons_->setSpacing(2);
    buttons_->addStretch();
    auto* whole = new QGridLayout(this);
    whole->setContentsMargins(8, 2, 4, 3);
    whole->setSpacing(0);
    whole->addLayout(grid_, 0, 0);
    whole->addWidget(status_, 1, 0);
    whole->addLayout(buttons_, 0, 1, 2, 1, Qt::AlignRight);
    whole->setColumnStretch(0, 1);
    whole->setRowStretch(0, 1);

    Backfill& backfill = log_->backfill();
    connect(statusButton_, &QToolButton::clicked, this,
            [&backfill] { backfill.progress() ? backfill.cancel() : backfill.start(); });
    connect(&backfill, &Backfill::failed, &document, &Document::warned);
    connect(&playback, &Playback::started, this, [this] {
        setTimes(std::nullopt);
        makeCharts();
    });
    connect(&playback, &Playback::plotPlanChanged, this, &PlotStrip::makeCharts);
    connect(log_, &PlotLog::changed, this, [this] { isStale_ = true; });
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this, timer] {
        if (!isVisible() || (!isStale_ && log_->areDistributionsFresh()))
            return;
        // However many or large they are, plots leave the picture most of the thread.
        QElapsedTimer clock;
        clock.start();
        redraw();
        timer->setInterval(std::clamp(4 * std::chrono::milliseconds(clock.elapsed()), paintInterval,
                                      slowestPaintInterval));
    });
    timer->start(paintInterval);
}

void PlotStrip::addButton(QAction& action)
{
    buttons_->insertWidget(buttons_->count() - 1, buttonFor(action));
}

void PlotStrip::redraw()
{
    isStale_ = false;
    log_->refreshDistributions();
    keepPresentInView();
    showStatus();
    // Charts side by side have legends of one height.
    std::vector<int> legendRows(2, 1);
    for (std::size_t index = 0; index < charts_.size(); ++index) {
        int& rows = legendRows[index / columnsFor(charts_.size())];
        rows = std::max(rows, charts_[index]->prepare(times_));
    }
    for (std::size_t index = 0; index < charts_.size(); ++index)
        charts_[index]->present(legendRows[index / columnsFor(charts_.size())], pointedTime_);
}

void PlotStrip::setTimes(std::optional<Range> times)
{
    if (times) {
        const MetricSeries& series = log_->run().series;
        double last = series.size() > 0 ? series.times().back() : 0;
        for (const PlottedRun& pinned : log_->pinned())
            last = std::max(last, pinned.series.size() > 0 ? pinned.series.times().back() : 0);

        // Some of the run stays in view, and zooming far out shows it all again.
        const double middle = (times->min + times->max) / 2;
        const double least = series.timeAt(series.stepAt(middle) + fewestStepsInView) - middle;
        const double length = std::max(times->max - times->min, least);
        const double margin = 0.02 * length;
        const double first = std::max(std::min(middle - length / 2, last - length / 4), -margin);
        const bool isWider = !times_ || length > 1.01 * (times_->max - times_->min);
        const bool isAll = isWider && length > std::max(1.25 * last, series.timeAt(400));
        times = isAll ? std::nullopt : std::optional(Range{first, first + length});
    }
    times_ = times;
    isStale_ = true;
    emit timesChanged();
}

QSize PlotStrip::minimumSizeHint() const
{
    return {240, charts_.size() > mostInOneRow ? 250 : 100};
}

void PlotStrip::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        isStale_ = true; // The theme may have changed.
    QWidget::changeEvent(event);
}

void PlotStrip::makeCharts()
{
    // One of them may be showing the menu that asked for this.
    for (Chart* chart : std::exchange(charts_, {})) {
        grid_->removeWidget(chart);
        chart->hide();
        chart->deleteLater();
    }
    for (int column = 0; column < grid_->columnCount(); ++column)
        grid_->setColumnStretch(column, 0);
    pointedTime_.reset();

    const std::vector<PlotDesign>& designs = playback_.plotPlan().designs();
    const int columns = int(columnsFor(designs.size()));
    for (const PlotDesign& design : designs) {
        const int place = int(charts_.size());
        Chart* chart = charts_.emplace_back(new Chart(design, *log_));
        grid_->addWidget(chart, place / columns, place % columns);
        // More curves have more captions, and often a second axis.
        const bool isFull
            = design.measures.size() > 1 || design.kind == Diagram::Kind::AgainstParameter;
        grid_->setColumnStretch(place % columns, isFull ? 5 : 4);
        chart->show();

        connect(chart, &Chart::stale, this, [this] { isStale_ = true; });
        connect(chart, &Chart::stepClicked, &playback_, &Playback::seek);
        connect(chart, &Chart::menuWanted, this,
                [this, place](const QPoint& where) { emit menuWanted(place, where); });
        connect(chart, &Chart::timesChosen, this, [this](std::optional<Range> times) {
            setTimes(times);
            redraw();
        });
        connect(chart, &Chart::timePointedAt, this, [this](std::optional<double> time) {
            pointedTime_ = time;
            isStale_ = true;
        });
    }
    grid_->setRowStretch(0, 1);
    grid_->setRowStretch(1, designs.size() > mostInOneRow ? 1 : 0);
    updateGeometry();
    layout()->activate();
    redraw();
}

void PlotStrip::keepPresentInView()
{
    const double now = log_->run().series.valueAt(log_->request().step, "time");
    const double before = std::exchange(presentTime_, now);
    if (!times_ || !playback_.isPlaying())
        return;
    const double edge = times_->max - 0.02 * (times_->max - times_->min);
    if (before >= times_->min && before <= times_->max && now > edge)
        times_ = Range{times_->min + now - edge, times_->max + now - edge};
}

void PlotStrip::showStatus()
{
    const Backfill& backfill = log_->backfill();
    const std::optional<double> progress = backfill.progress();
    // Work that is over before its first report is not worth a line.
    status_->setVisible(backfill.isLacking() && (progress != 0.0 || status_->isVisible()));
    statusText_->setText(progress ? tr("Measuring the earlier steps: %1%").arg(int(100 * *progress))
                                  : tr("Some earlier steps have not been measured."));
    statusButton_->setText(progress ? tr("Cancel") : tr("Measure Them"));
    statusButton_->setToolTip(progress ? tr("Stop, and keep what has been measured")
                                       : tr("Play the run again in the background"));
}

} // namespace volery
