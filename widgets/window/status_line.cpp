#include "widgets/window/status_line.h"

#include "volery/plots/plot_plan.h"
#include "widgets/controls/text.h"
#include "widgets/document/playback.h"
#include "widgets/editor/editor.h"

#include <QLabel>
#include <QTimer>

namespace volery {

namespace {

constexpr std::chrono::milliseconds refreshInterval{100};
constexpr double secondsPerMeasurement = 1.5;

} // namespace

StatusLine::StatusLine(const Editor& editor, const Playback& playback)
    : playback_(playback)
    , step_(addFigure("step 0,000,000", tr("Steps made since the start")))
    , agents_(addFigure("0,000,000 agents", tr("Agents alive")))
    , state_(addFigure("in transition", tr("The collective state, from polarisation and milling")))
    , speed_(addFigure("00,000 steps/s", tr("The speed achieved")))
{
    setSizeGripEnabled(false);
    setContentsMargins(4, 0, 8, 1);
    QLabel* hint = plainLabel(editor.hint(), "quiet");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(hint, 1);
    connect(&editor, &Editor::hintChanged, hint, [hint, &editor] { hint->setText(editor.hint()); });

    connect(&playback, &Playback::sampled, this, [this](const Sample& sample) {
        const Reading polarisation = playback_.plotPlan().reading(sample, "polarisation");
        const Reading milling = playback_.plotPlan().reading(sample, "milling");
        collectiveState_
            = polarisation
                ? QString::fromStdString(std::string(collectiveState(*polarisation, milling)))
                : QString();
    });
    connect(&playback, &Playback::started, this, &StatusLine::restartClock);
    connect(&playback, &Playback::rewound, this, &StatusLine::restartClock);
    connect(&playback, &Playback::aboutToSeek, this, [this] { clock_.invalidate(); });
    connect(&playback, &Playback::playingChanged, this, [this](bool playing) {
        speed_->setText(playing ? tr("playing") : tr("paused"));
        restartClock();
    });
    connect(&playback, &Playback::snapshotChanged, this, &StatusLine::measureSpeed);

    // Figures that changed with every frame could not be read.
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &StatusLine::refresh);
    timer->start(refreshInterval);
}

QLabel* StatusLine::addFigure(const QString& widest, const QString& tip)
{
    QLabel* label = plainLabel();
    label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    label->setMinimumWidth(fontMetrics().horizontalAdvance(widest) + 8);
    label->setToolTip(tip);
    addPermanentWidget(label);
    return label;
}

void StatusLine::refresh()
{
    const Snapshot& state = playback_.snapshot();
    if (playback_.isLoading())
        step_->setText(tr("starting…"));
    if (playback_.isLoading() || !state)
        return;
    step_->setText(tr("step %1").arg(countText(state->step)));
    const int count = state->agents.count;
    agents_->setText(count == 1 ? tr("1 agent") : tr("%1 agents").arg(countText(count)));
    state_->setText(collectiveState_);
}

void StatusLine::measureSpeed()
{
    // Steps that a seek passes over are not played.
    if (playback_.isSeeking())
        return;
    if (!clock_.isValid())
        restartClock();
    const double seconds = double(clock_.elapsed()) / 1000;
    const qint64 steps = playback_.snapshot()->step - stepAtClockStart_;
    if (!playback_.isPlaying() || seconds < secondsPerMeasurement || steps <= 0)
        return;
    const double speed = double(steps) / seconds;
    speed_->setText(
        tr("%1 steps/s").arg(speed < 10 ? numberText(speed, 2) : countText(qRound64(speed))));
    restartClock();
}

void StatusLine::restartClock()
{
    clock_.start();
    stepAtClockStart_ = playback_.snapshot() ? playback_.snapshot()->step : 0;
}

} // namespace volery
