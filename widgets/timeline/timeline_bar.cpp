#include "widgets/timeline/timeline_bar.h"

#include "volery/scenario/ranges.h"
#include "widgets/controls/command.h"
#include "widgets/controls/number_field.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/timeline/scrubber.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QTimer>
#include <QToolButton>

namespace volery {

namespace {

/// Figures that changed with every frame could not be read.
constexpr std::chrono::milliseconds refreshInterval{100};

} // namespace

TimelineBar::TimelineBar(Document& document, Playback& playback, QMenu& menu)
    : playback_(playback)
    , scrubber_(new Scrubber(playback))
    , step_(new NumberField(true))
    , end_(plainLabel({}, "quiet"))
{
    setObjectName("timeline");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 3, 10, 0);
    row->setSpacing(2);
    for (QAction* command : addCommands(menu)) {
        QToolButton* button = buttonFor(*command);
        button->setIconSize({14, 14});
        row->addWidget(button);
    }
    row->addWidget(scrubber_, 1);
    row->addWidget(step_);
    row->addSpacing(4);
    row->addWidget(end_);

    step_->setToolTip(tr("Type a step to go there, even beyond the end"));
    step_->setAccessibleName(tr("Step"));
    step_->setFocusPolicy(Qt::ClickFocus);
    step_->setFixedWidth(fontMetrics().horizontalAdvance("00000000") + 12);
    end_->setMinimumWidth(fontMetrics().horizontalAdvance(tr("of %1").arg("000,000")));
    connect(step_, &NumberField::misread, &document, &Document::refused);
    connect(step_, &NumberField::entered, this, [this, &document](double typed) {
        if (typed >= 0 && typed <= limits::wholeNumber.max)
            pauseAt(std::llround(typed));
        else
            emit document.refused(tr("A step is a whole number from 0 to %1.")
                                      .arg(countText(qint64(limits::wholeNumber.max))));
    });

    auto* due = new QTimer(this);
    due->setSingleShot(true);
    connect(due, &QTimer::timeout, this, &TimelineBar::refresh);
    connect(&playback, &Playback::aboutToSeek, this, [this] { sought_.reset(); });
    connect(&playback, &Playback::extentChanged, this, [this, due] {
        if (!playback_.isPlaying())
            refresh();
        else if (!due->isActive())
            due->start(refreshInterval);
    });
}

QList<QAction*> TimelineBar::addCommands(QMenu& menu)
{
    QAction* start
        = addCommand(menu,
                     {tr("Go to &Start"), tr("Go back to step 0, and keep all that follows"),
                      tr("Ctrl+Home"), "to-start"},
                     [this] { seek(0); });
    QAction* back = addCommand(
        menu, {tr("Step &Back"), tr("Pause and go back one step"), Qt::Key_Comma, "step-back"},
        [this] { pauseAt(std::max<std::int64_t>(step() - 1, 0)); });
    addCommand(menu,
               {tr("&Previous Change"), tr("Pause just before the last change"), tr("Ctrl+Left")},
               [this] { goToChange(false); });
    addCommand(menu,
               {tr("&Next Change"), tr("Pause just before the next change"), tr("Ctrl+Right")},
               [this] { goToChange(true); });
    QAction* end = addCommand(
        menu, {tr("Go to &End"), tr("Go to the furthest step so far"), Qt::Key_End, "to-end"},
        [this] {
            if (step() < playback_.extent().end.step
                || playback_.extent().now < playback_.extent().end)
                seek(playback_.extent().end.step);
        });
    addCommand(menu, {tr("&Go to Step…"), tr("Type the step to go to")}, [this] {
        show();
        step_->setFocus();
    });
    return {start, back, end};
}

/// Where the run is, or is going, so that keys in quick succession add up.
std::int64_t TimelineBar::step() const
{
    return playback_.isSeeking() && sought_ ? *sought_ : playback_.extent().now.step;
}

void TimelineBar::seek(std::int64_t step)
{
    playback_.seek(step);
    sought_ = step;
}

void TimelineBar::pauseAt(std::int64_t step)
{
    playback_.setPlaying(false);
    seek(step);
}

void TimelineBar::goToChange(bool next)
{
    const Extent& extent = playback_.extent();
    std::int64_t target = next ? extent.end.step : 0;
    for (const EventMark& mark : *extent.marks) {
        const std::int64_t before = std::max<std::int64_t>(mark.firstStep - 1, 0);
        if (next ? before > step() && before < target : before < step() && before > target)
            target = before;
    }
    pauseAt(target);
}

void TimelineBar::refresh()
{
    step_->display(double(playback_.extent().now.step));
    end_->setText(tr("of %1").arg(countText(playback_.extent().end.step)));
    scrubber_->update();
}

} // namespace volery
