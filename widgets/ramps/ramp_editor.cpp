#include "widgets/ramps/ramp_editor.h"

#include "volery/metrics/meter.h"
#include "volery/plots/plot_plan.h"
#include "volery/scenario/paths.h"
#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/icons.h"
#include "widgets/controls/raising.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/document/markers.h"
#include "widgets/ramps/ramp_edits.h"
#include "widgets/ramps/ramp_form.h"
#include "widgets/ramps/ramp_preview.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace volery {

RampEditor::RampEditor(Document& document, Playback& playback, QWidget& window)
    : FormDialog(tr("Ramp"), tr("Start"), window)
    , document_(document)
    , playback_(playback)
    , numberList_(choiceList(tr("Number"), tr("What to ramp. Each number in the panels has a "
                                              "button of its own that leads here.")))
    , preview_(new RampPreview)
    , form_(new RampForm)
    , sprints_(tickBox(tr("Run at full &speed until it ends"),
                       tr("Play as fast as this computer can, and then as before")))
    , plots_(tickBox(tr("&Plot"), tr("Add a plot of a metric against the ramped number")))
    , metric_(choiceList(tr("Metric"), tr("What to plot")))
    , remove_(new QPushButton(tr("&Remove")))
{
    setObjectName("ramp editor");
    preview_->setMinimumWidth(fontMetrics().averageCharWidth() * 54);
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->setContentsMargins(14, 14, 14, 14);
    column->setSpacing(8);
    for (QWidget* part : std::initializer_list<QWidget*>{
             numberList_, preview_, form_,
             sideBySide({plots_, metric_, plainLabel(tr("against it"))}), sprints_, verdict()})
        column->addWidget(part);
    remove_->setToolTip(tr("End the ramp, and leave the value where it is"));
    buttons()->insertWidget(0, remove_);
    column->addLayout(buttons());

    connect(numberList_, &QComboBox::activated, this, &RampEditor::load);
    connect(form_, &RampForm::changed, this, &RampEditor::review);
    connect(form_, &RampForm::misread, this, &RampEditor::refuse);
    connect(sprints_, &QCheckBox::clicked, this, &RampEditor::review);
    connect(remove_, &QPushButton::clicked, this, [this] {
        reject();
        removeRamps(document_, {number().path});
    });
    connect(metric_, &QComboBox::activated, this, [this] { plots_->setChecked(true); });
    connect(&playback, &Playback::snapshotChanged, this, [this] {
        measureSpeed();
        if (playback_.isSprinting() && !rampOn(document_.inForce(), sprintPath_))
            playback_.sprintTo(std::nullopt);
        if (isVisible())
            followRun();
    });
    connect(&playback, &Playback::playingChanged, this, [this] { clock_.invalidate(); });
    connect(&playback, &Playback::sprintChanged, this, [this] { clock_.invalidate(); });
    connect(&document, &Document::viewChanged, this, [this] { clock_.invalidate(); });
    connect(&document, &Document::opened, this, [this] {
        playback_.sprintTo(std::nullopt);
        fullSpeed_.reset();
        reject();
    });
    connect(&document, &Document::inForceChanged, this, [this] {
        if (!isVisible())
            return;
        const Ramp* inForce = rampOn(document_.inForce(), number().path);
        if (!namesValue(document_.inForce(), document_.schemas(), number().path))
            reject();
        else if (inForce ? loaded_ != *inForce : loaded_.has_value())
            load();
    });
}

void RampEditor::offer(const std::optional<Rampable>& number)
{
    const std::string path = number ? number->path : numbers_.empty() ? "" : this->number().path;
    const Selection::Items& selected = document_.selection().items();
    numbers_ = rampablesIn(document_.inForce(), document_.schemas(),
                           selected.size() == 1 ? std::optional(*selected.begin()) : std::nullopt);
    auto chosen = std::ranges::find(numbers_, path, &Rampable::path);
    if (chosen == numbers_.end())
        chosen = number ? numbers_.insert(chosen, *number) : numbers_.begin();
    else if (number && chosen->caption.toStdString() == path)
        *chosen = *number;

    numberList_->clear();
    for (const Rampable& each : numbers_)
        numberList_->addItem(rampOn(document_.inForce(), each.path) ? icon("ramp") : QIcon(),
                             each.caption);
    numberList_->setCurrentIndex(int(chosen - numbers_.begin()));
    listMetrics();
    load();
    bringToFront(*this);
    (number ? static_cast<QWidget*>(proceedButton()) : numberList_)->setFocus();
}

void RampEditor::listMetrics()
{
    const QString chosen
        = metric_->count() > 0 ? metric_->currentData().toString() : "polarisation";
    metric_->clear();
    for (const std::string& name : defaultMetrics(document_.inForce(), document_.schemas()))
        metric_->addItem(captionOf(name), QString::fromStdString(name));
    metric_->setCurrentIndex(std::max(metric_->findData(chosen), 0));
}

void RampEditor::load()
{
    const Scenario& scenario = document_.inForce();
    const ParameterSchema& schema = number().schema;
    const Ramp* inForce = rampOn(scenario, number().path);
    loaded_ = inForce ? std::optional(*inForce) : std::nullopt;
    if (inForce) {
        form_->display(RampPlan::of(*inForce), inForce->points.front().step, schema.unit);
    } else {
        const double value
            = numberAt(scenario, document_.schemas(), number().path).value_or(schema.initial);
        const double reach = shortestSide(scenario.world) / 4;
        form_->display(RampPlan::suggested(schema, value, reach), std::nullopt, schema.unit);
    }
    // Held levels are for measuring. What glides is for watching.
    const bool isExperiment = !inForce && form_->plan().between == Ramp::Between::Hold;
    plots_->setChecked(isExperiment);
    sprints_->setChecked(isExperiment || (inForce && playback_.isSprinting()));
    remove_->setVisible(inForce);
    proceedButton()->setText(inForce ? tr("Apply") : tr("Start"));
    review();
}

void RampEditor::review()
{
    const QString fault = faultOfRamp(document_, ramp());
    if (fault.isEmpty())
        approve(summary());
    else
        refuse(fault);
    followRun();
}

void RampEditor::measureSpeed()
{
    if (!playback_.isPlaying() || (document_.view().speed != 0 && !playback_.isSprinting())
        || (clock_.isValid() && !clock_.hasExpired(1000)))
        return;
    if (clock_.isValid() && now() > stepAtClockStart_)
        fullSpeed_ = double(now() - stepAtClockStart_) * 1000 / double(clock_.elapsed());
    clock_.start();
    stepAtClockStart_ = now();
}

void RampEditor::followRun()
{
    form_->follow(now());
    preview_->display(ramp(), form_->start(now()) + form_->plan().length(), now());
    if (proceedButton()->isEnabled())
        approve(summary());
}

void RampEditor::proceed()
{
    review(); // The run has moved on.
    if (!proceedButton()->isEnabled())
        return;
    const std::int64_t end = form_->start(now()) + form_->plan().length();
    const bool isNew = !loaded_;
    conclude();
    if (!putRamp(document_, ramp(), number().caption))
        return;
    if (plots_->isChecked())
        addPlot();
    if (sprints_->isChecked()) {
        sprintPath_ = number().path;
        playback_.sprintTo(end);
    } else if (!isNew) {
        playback_.sprintTo(std::nullopt);
    }
    if (sprints_->isChecked() && isNew)
        playback_.setPlaying(true);
}

void RampEditor::addPlot()
{
    const std::string metric = metric_->currentData().toString().toStdString();
    std::vector<Plot> plots = playback_.plotPlan().plots();
    const auto showsIt = [&](const Plot& plot) {
        return plot.x == number().path && std::ranges::count(plot.y, metric) > 0;
    };
    if (std::ranges::any_of(plots, showsIt))
        return;
    plots.push_back({.x = number().path, .y = {metric}});
    document_.presentation().setPlots(plots);
}

const Rampable& RampEditor::number() const
{
    return numbers_[numberList_->currentIndex()];
}

std::int64_t RampEditor::now() const
{
    return playback_.snapshot() ? playback_.snapshot()->step : 0;
}

Ramp RampEditor::ramp() const
{
    const RampPlan& plan = form_->plan();
    return {
        .path = number().path, .points = plan.points(form_->start(now())), .between = plan.between};
}

QString RampEditor::summary() const
{
    const std::int64_t steps = form_->plan().length();
    QStringList times;
    if (const double usual = document_.view().speed; usual > 0)
        times << tr("%1 at %2 steps/s").arg(spanText(double(steps) / usual), numberText(usual, 3));
    if (fullSpeed_)
        times << tr("about %1 at full speed").arg(spanText(double(steps) / *fullSpeed_));
    QString text = tr("%1 steps").arg(countText(steps));
    text += times.isEmpty() ? "." : ": " + times.join(tr(", or ")) + ".";
    if (needsRestart(number().path))
        text += tr(" This number shapes the start, so a ramp shows only in agents placed later.");
    else if (form_->start(now()) + steps < now())
        text += tr(" It is over. Tick Now to run it again.");
    return text;
}

} // namespace volery
