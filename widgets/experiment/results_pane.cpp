#include "widgets/experiment/results_pane.h"

#include "volery/base/error.h"
#include "volery/sweep/level_scale.h"
#include "widgets/controls/notice_board.h"
#include "widgets/controls/text.h"
#include "widgets/experiment/chart_chooser.h"
#include "widgets/experiment/sweep_view.h"
#include "widgets/recording/destinations.h"

#include <QBoxLayout>
#include <QLabel>

namespace volery {

namespace {

constexpr int turnMilliseconds = 250;

QLabel* lineOfText(const char* name, const char* role)
{
    QLabel* label = plainLabel({}, role);
    label->setObjectName(name);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return label;
}

QString pointText(const Summary& summary, std::size_t quantity, bool isMedian)
{
    const Estimate estimate = isMedian ? Estimate{} : summary.estimate(quantity);
    QString text = estimate.mean ? numberText(*estimate.mean, 4) : QObject::tr("no value");
    if (const auto median = isMedian ? summary.stopTimes.median() : std::nullopt)
        text = QObject::tr("median %1 of %2 runs")
                   .arg(numberText(*median, 4), countText(summary.stopTimes.count()));
    if (estimate.margin)
        text += QObject::tr(" ± %1 over %2 runs")
                    .arg(numberText(*estimate.margin, 2), countText(estimate.count));
    if (summary.timedOut > 0)
        text += QObject::tr(", %1 timed out").arg(countText(summary.timedOut));
    if (summary.failed > 0)
        text += QObject::tr(", %1 failed").arg(countText(summary.failed));
    return text;
}

} // namespace

ResultsPane::ResultsPane()
    : view_(new SweepView)
    , notices_(new NoticeBoard(view_))
    , readout_(lineOfText("readout", ""))
    , folder_(lineOfText("folder", "quiet"))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 12, 14, 10);
    column->addWidget(view_, 1);
    column->addWidget(readout_);
    column->addWidget(folder_);
    folder_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    turn_.setSingleShot(true);

    connect(&turn_, &QTimer::timeout, this, &ResultsPane::catchUp);
    connect(view_, &SweepView::pickChanged, this, &ResultsPane::describePick);
    connect(view_, &SweepView::activated, this, [this] {
        std::optional<std::int64_t> run;
        if (reading([&] { run = pickedRun(); }) && run)
            emit runChosen(*run);
    });
}

void ResultsPane::follow(std::unique_ptr<SweepResults> results)
{
    view_->setChart(std::nullopt);
    if (ChartChooser* old = std::exchange(chooser_, nullptr)) {
        old->disconnect(this);
        old->setParent(nullptr);
        old->deleteLater(); // Its signal may be what has led here.
    }
    results_ = std::move(results);
    drawn_ = {};
    hasWarned_ = false;
    folder_->clear();
    if (results_) {
        title_ = results_->experiment().sweep().title;
        chooser_ = new ChartChooser(results_->experiment());
        static_cast<QBoxLayout*>(layout())->insertWidget(0, chooser_);
        connect(chooser_, &ChartChooser::changed, this, &ResultsPane::redraw);
        folder_->setText(tr("Results in %1").arg(shortPathOf(results_->folder().path())));
    }
    redraw();
    catchUp();
}

void ResultsPane::catchUp()
{
    if (!results_)
        return;
    bool hasAll = true;
    if (!reading([&] { hasAll = results_->catchUp(); }))
        return;
    turn_.start(hasAll ? turnMilliseconds : 0);
    if (hasAll && !std::exchange(hasWarned_, true)) {
        for (const std::string& warning : results_->folder().warnings())
            notices_->warn(QString::fromStdString(warning));
    }
    if (std::exchange(drawn_, results_->counts()) == results_->counts())
        return;
    redraw();
    emit countsChanged();
}

void ResultsPane::setTitle(const std::string& title)
{
    if (std::exchange(title_, title) != title)
        redraw();
}

SweepChart ResultsPane::chart() const
{
    SweepChart chart = chartOf(*results_, chooser_->choice());
    chart.diagram.title = title_;
    return chart;
}

void ResultsPane::redraw()
{
    if (reading([this] { view_->setChart(results_ ? std::optional(chart()) : std::nullopt); }))
        describePick();
}

bool ResultsPane::reading(const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        follow(nullptr);
        notices_->reportFailure(QString::fromStdString(reasonOf(error)));
        emit countsChanged();
        return false;
    }
}

void ResultsPane::describePick()
{
    reading([this] { readout_->setText(pickText()); });
    view_->setAccessibleDescription(readout_->text());
}

QString ResultsPane::pickText() const
{
    const std::optional<std::int64_t> run = pickedRun();
    if (!run) {
        const bool hasPoints = view_->chart() && !view_->chart()->points.empty();
        return hasPoints ? tr("Click a point to open one of its runs in the main window.")
                         : QString();
    }
    const auto [combination, dot] = *view_->pick();
    const std::size_t quantity = chooser_->choice().quantity;
    const std::optional<double> value
        = dot ? quantityIn(results_->folder().journal().find(*dot).value(), quantity)
              : std::nullopt;
    return tr("%1:  %2.  Click to open run %3.")
        .arg(QString::fromStdString(levelsText(results_->experiment(), combination)).simplified(),
             value ? numberText(*value, 4)
                   : pointText(*results_->summaryOf(combination), quantity,
                               view_->chart()->showsMedians),
             QString::number(*run));
}

std::optional<std::int64_t> ResultsPane::pickedRun() const
{
    const std::optional<SweepView::Pick>& pick = view_->pick();
    if (!pick)
        return std::nullopt;
    return pick->run ? pick->run
                     : results_->typicalRun(pick->combination, chooser_->choice().quantity);
}

} // namespace volery
